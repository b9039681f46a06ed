import { shorten } from "@agent/core"
import type { Skill } from "./skill.ts"

const BUDGET_BYTES = 7000
/** Descriptions are cut to the first of these at which all fit. */
const LENGTHS = [1024, 400, 200, 100]
const SHORTEST = 100
const HEADING = "Skills. When one fits the task, load it first: use_tool load_skill {name}."
const SEARCH = "use_tool load_skill {search} finds any by keyword."

export const lineOf = ({ name, description }: Skill, length: number): string =>
  `- ${name}: ${shorten(description, length)}`

/** As many of the first as fit, with what each costs taken out of `room`. */
function fitting(texts: readonly string[], room: { bytes: number }): string[] {
  const kept: string[] = []
  for (const text of texts) {
    const cost = Buffer.byteLength(text) + 2
    if (cost > room.bytes) break
    room.bytes -= cost
    kept.push(text)
  }
  return kept
}

/** `skills` come the strongest first, and the last are the first to lose their description, and then their name. */
export function promptListing(skills: readonly Skill[]): string | undefined {
  if (skills.length === 0) return undefined
  const whole = BUDGET_BYTES - HEADING.length - SEARCH.length - "Also: , and 10000 more.".length
  for (const length of LENGTHS) {
    const lines = fitting(
      skills.map((skill) => lineOf(skill, length)),
      { bytes: whole },
    )
    if (lines.length === skills.length) return [HEADING, ...lines].join("\n")
  }
  const room = { bytes: whole }
  const names = fitting(
    skills.map(({ name }) => name),
    room,
  )
  const described = fitting(
    skills.slice(0, names.length).map(({ description }) => `- ${shorten(description, SHORTEST)} `),
    room,
  )
  const lines = skills.slice(0, described.length).map((skill) => lineOf(skill, SHORTEST))
  const unnamed = names.length < skills.length ? [`and ${skills.length - names.length} more`] : []
  return [HEADING, ...lines, `Also: ${[...names.slice(lines.length), ...unnamed].join(", ")}. ${SEARCH}`].join("\n")
}

/** Those with any of the words, the best first. A word in the name counts double. */
export function search(skills: readonly Skill[], query: string): Skill[] {
  const words = query
    .normalize()
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
  const count = (text: string): number => words.filter((word) => text.normalize().toLowerCase().includes(word)).length
  const scored = skills.map((skill) => ({ skill, score: 2 * count(skill.name) + count(skill.description) }))
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ skill }) => skill)
}
