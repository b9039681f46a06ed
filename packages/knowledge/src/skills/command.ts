import { relative } from "node:path"
import { type CommandContext, type CommandResult, estimateText, isInside, shorten, splitWords } from "@agent/core"
import { agreement, YES_FLAGS } from "../agreement.ts"
import { splitFlags } from "../words.ts"
import { addSkills, updateSkills } from "./install.ts"
import { render } from "./invoke.ts"
import { type Library, skillNamed } from "./library.ts"
import type { Skill } from "./skill.ts"

const DESCRIPTION_LENGTH = 60
const COLUMNS = ["Name", "Description", "Description tokens", "Content tokens", "Location"]

function table(skills: readonly Skill[], filter: string, { session, options }: Library): CommandResult | string {
  const folded = (text: string): string => text.normalize().toLowerCase()
  const shown = skills.filter(({ name, description }) => folded(`${name} ${description}`).includes(folded(filter)))
  if (shown.length === 0)
    return filter
      ? `No skill matches "${filter}".`
      : "There are no skills. /skills add <source> installs some, and /learn writes one."
  function location(file: string): string {
    if (isInside(session.cwd, file)) return relative(session.cwd, file)
    return isInside(options.paths.home, file) ? `~/${relative(options.paths.home, file)}` : file
  }
  const rows = shown
    .sort((one, other) => (folded(one.name) < folded(other.name) ? -1 : 1))
    .map(({ name, description, body, file }) => [
      name,
      shorten(description, DESCRIPTION_LENGTH),
      String(estimateText(description)),
      String(estimateText(body)),
      location(file).replace(/\/SKILL\.md$/, ""),
    ])
  return { view: { kind: "table", columns: COLUMNS, rows } }
}

/** Subcommands first. Then exact names load, and anything else is a filter. */
export async function skillsCommand(
  args: string,
  context: CommandContext,
  library: Library,
): Promise<CommandResult | string> {
  const words = splitWords(args)
  const [action = "list", ...rest] = words
  if (["add", "add-global", "update"].includes(action)) {
    const { words: given, flags } = splitFlags(args, YES_FLAGS)
    const job = { ...context, library, agrees: agreement(context, flags) }
    return action === "update"
      ? updateSkills(given.slice(1), job)
      : addSkills(given.slice(1), action === "add-global", job)
  }
  const skills = await library.skills()
  if (action === "list") return table(skills, rest.join(" "), library)
  const named = [...new Set(words)].map((word) => skillNamed(skills, word))
  if (!named.every((skill) => skill !== undefined)) return table(skills, words.join(" "), library)
  const texts: string[] = []
  for (const skill of named) texts.push(await render(skill, "", library, context.signal))
  context.session.tell(`The user loaded this for what follows.\n${texts.join("\n\n")}`)
  return `Loaded ${named.map(({ name }) => name).join(", ")}. The model gets it with your next message.`
}
