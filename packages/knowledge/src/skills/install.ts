import { lstatSync } from "node:fs"
import { dirname, join } from "node:path"
import { AgentError, type CommandContext, messageOf, realPath, shorten } from "@agent/core"
import type { Agrees } from "../agreement.ts"
import { archiveFolder, requireWithin, userSkillFolder } from "../places.ts"
import { notASource, readOrigin, Staging, shownSource, sourceOf, writeOrigin } from "../source.ts"
import { sameFiles } from "../tree.ts"
import { section } from "../words.ts"
import { findSkills } from "./find.ts"
import { folderOf } from "./invoke.ts"
import { type Library, skillNamed } from "./library.ts"
import { search } from "./listing.ts"
import { powersOfSkill, type Skill } from "./skill.ts"

interface Job extends CommandContext {
  readonly library: Library
  readonly agrees: Agrees
}

type Offer = Skill & { readonly source: string }

const DESCRIPTION_LENGTH = 100

async function offersOf(source: string, staging: Staging, { session, signal }: Job): Promise<Offer[]> {
  const folder = await staging.fetch(source, signal)
  const { skills, problems } = await findSkills([{ folder, boundary: folder, ofProject: false }])
  for (const problem of problems) session.notify("warning", problem.replaceAll(folder, shownSource(source)))
  return skills.map((skill) => ({ ...skill, source }))
}

/** One index that cannot be reached leaves the others in use. */
async function offersOfIndexes(staging: Staging, job: Job): Promise<Offer[]> {
  const { skill_indexes = [] } = job.library.options.settings
  const lists = skill_indexes.map((index) =>
    offersOf(index, staging, job).catch((error: unknown) => {
      job.session.notify("warning", `A skill index is left out: ${messageOf(error)}`)
      return []
    }),
  )
  return (await Promise.all(lists)).flat()
}

/** Exact names are taken as they are. Anything else is a search, and the user picks from what it finds. */
async function choose(offers: readonly Offer[], words: readonly string[], job: Job): Promise<readonly Offer[]> {
  const named = [...new Set(words)].map((word) => offers.find(({ name }) => name === word))
  if (words.length > 0 && named.every((offer) => offer !== undefined)) return named
  const found = words.length > 0 ? search(offers, words.join(" ")) : offers
  if (found.length === 0) throw new AgentError("failed", `No skill there matches "${words.join(" ")}".`)
  const choices = found.map(({ name, description, file }) => ({
    value: file,
    label: name,
    detail: shorten(description, DESCRIPTION_LENGTH),
  }))
  if (!job.capabilities.includes("terminal"))
    job.show({ kind: "list", items: choices.map(({ label, detail }) => ({ text: `${label}: ${detail}` })) })
  const chosen = await job.select("Which skill?", choices)
  return offers.filter(({ file }) => file === chosen)
}

function copyOf(offer: Offer, staging: Staging): string {
  try {
    const copy = staging.copy(folderOf(offer))
    writeOrigin(copy, { source: offer.source.replace(/^(https?:\/\/)[^/@]*@/, "$1") })
    return copy
  } catch (error) {
    throw new AgentError("failed", `The skill ${offer.name} cannot be installed: ${messageOf(error)}.`)
  }
}

export async function addSkills(words: readonly string[], global: boolean, job: Job): Promise<string> {
  const { options, session } = job.library
  const [first = "", ...names] = words
  const hasIndex = Boolean(options.settings.skill_indexes?.length)
  // With an index, a bare word is a name even where a folder happens to have it too.
  const source = hasIndex && !/[/:~]|^\./.test(first) ? undefined : sourceOf(first, session.cwd, options.paths.home)
  if (!source && /[/:]/.test(first)) throw notASource(first)
  if (!source && !hasIndex)
    throw new AgentError(
      "usage",
      "Give a folder or a git URL. To add by name, list git repositories in the setting skill_indexes.",
    )
  using staging = new Staging(options)
  const offers = source ? await offersOf(source, staging, job) : await offersOfIndexes(staging, job)
  if (offers.length === 0)
    throw new AgentError("failed", `There is no SKILL.md in ${source ? shownSource(source) : "the indexes"}.`)
  const chosen = source && names.length === 0 ? offers : await choose(offers, source ? names : words, job)

  const { root } = options.loaded.project
  const parent = global ? userSkillFolder(options.paths) : join(root, ".agents", "skills")
  if (!global && root !== options.paths.home) {
    try {
      requireWithin(root, realPath(parent))
    } catch {
      throw new AgentError("failed", `${parent} is a link that leads out of the project.`)
    }
  }
  const taken = chosen.filter(({ name }) => lstatSync(join(parent, name), { throwIfNoEntry: false }))
  const left = taken.length > 0 ? `Already there, and left alone: ${taken.map(({ name }) => name).join(", ")}.` : ""
  const fresh = chosen.filter((offer) => !taken.includes(offer))
  if (fresh.length === 0) return left
  const copies = fresh.map((offer) => ({ copy: copyOf(offer, staging), target: join(parent, offer.name) }))
  const details = [
    ...section(
      "Skills:",
      fresh.map(({ name, description }) => `${name}: ${shorten(description, DESCRIPTION_LENGTH)}`),
    ),
    ...section("When invoked:", fresh.flatMap(powersOfSkill)),
  ]
  if (!(await job.agrees(`Add to ${parent}?`, details.join("\n")))) return "Nothing was added."
  for (const { copy, target } of copies) staging.putInPlace(copy, target)
  return `Added ${fresh.map(({ name }) => name).join(", ")} to ${parent}. ${left}`.trim()
}

async function updateOne(old: Skill, offers: readonly Offer[], staging: Staging, job: Job): Promise<string> {
  const offer = offers.find(({ name }) => name === old.name)
  if (!offer) return "its source no longer has it."
  const copy = copyOf(offer, staging)
  if (sameFiles(folderOf(old), copy)) return "up to date."
  const gained = powersOfSkill(offer).filter((line) => !powersOfSkill(old).includes(line))
  if (
    gained.length > 0 &&
    !(await job.agrees(`Update ${old.name}?`, section("New in this version:", gained).join("\n")))
  )
    return "left as it is."
  // The user may have edited it.
  const kept = join(archiveFolder(job.library.options.paths), `${old.name}.${Date.now()}`)
  staging.putInPlace(copy, folderOf(old), kept)
  return `updated. The old version is in ${kept}.`
}

export async function updateSkills(names: readonly string[], job: Job): Promise<string> {
  const all = (await job.library.skills()).filter(({ place }) => !place.plugin && !place.commands)
  const wanted = names.map((name) => {
    const skill = skillNamed(all, name)
    if (!skill) throw new AgentError("usage", `There is no skill ${name}.`)
    return skill
  })
  using staging = new Staging(job.library.options)
  const fetched = new Map<string, Promise<Offer[]>>()
  const lines: string[] = []
  let failed = false
  for (const skill of names.length > 0 ? wanted : all) {
    job.signal.throwIfAborted()
    try {
      const { source } = await readOrigin(dirname(skill.file))
      if (!source && names.length > 0) lines.push(`${skill.name}: it was not added from a source.`)
      if (!source) continue
      // In a project, whoever committed the skill chose its source.
      const question = `Fetch ${shownSource(source)}, as the project's skill ${skill.name} says?`
      if (skill.place.ofProject && !fetched.has(source) && !(await job.agrees(question, ""))) continue
      const offers = fetched.get(source) ?? offersOf(source, staging, job)
      fetched.set(source, offers)
      lines.push(`${skill.name}: ${await updateOne(skill, await offers, staging, job)}`)
    } catch (error) {
      failed = true
      lines.push(`${skill.name}: ${messageOf(error)}`)
    }
  }
  if (failed) throw new AgentError("failed", lines.join("\n"))
  return lines.join("\n") || "There is nothing to update."
}
