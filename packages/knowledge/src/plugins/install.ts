import { lstatSync } from "node:fs"
import { join } from "node:path"
import type { FeatureOptions } from "@agent/config"
import { AgentError, messageOf } from "@agent/core"
import * as Schema from "effect/Schema"
import type { Agrees } from "../agreement.ts"
import { readJson } from "../json-file.ts"
import { userPluginFolder } from "../places.ts"
import { findSkills } from "../skills/find.ts"
import { type Origin, readOrigin, Staging, shownSource, writeOrigin } from "../source.ts"
import { Digests, sameFiles } from "../tree.ts"
import { section } from "../words.ts"
import { type Plugin, readPlugin } from "./plugin.ts"
import { changesBetween, powersOf } from "./powers.ts"
import type { ShelvedPlugin } from "./shelf.ts"

export interface Job {
  readonly options: FeatureOptions
  readonly signal?: AbortSignal
  /** For the clone. */
  readonly seconds?: number
  readonly agrees: Agrees
}

const DAY_MS = 24 * 60 * 60 * 1000
/** The first message of the day waits for this. */
const AUTO_UPDATE_SECONDS = 10

const titleOf = ({ name, version }: Plugin): string => `${name} ${version}`.trim()

async function fetchPlugin(staging: Staging, source: string, { signal, seconds }: Job): Promise<Plugin> {
  const fetched = await staging.fetch(source, signal, seconds)
  try {
    return await readPlugin(staging.copy(fetched), false)
  } catch (error) {
    const reason = messageOf(error).replace(/\S*\/\.staging-\w+\/part-\w+\/[^/]*\//, "")
    throw new AgentError("failed", `${shownSource(source)} cannot be installed as a plugin: ${reason}`)
  }
}

async function describe(plugin: Plugin, source: string): Promise<string> {
  const { skills, problems } = await findSkills(plugin.skillPlaces)
  const { runs } = await powersOf(plugin, new Digests())
  const broken = [...plugin.problems, ...problems.map((problem) => problem.replaceAll(`${plugin.folder}/`, ""))]
  return [
    `${titleOf(plugin)}, from ${shownSource(source)}`,
    ...(plugin.description ? [plugin.description] : []),
    ...section("Skills and commands:", skills.length > 0 ? [skills.map(({ name }) => name).join(", ")] : []),
    ...(runs.length + broken.length === 0 ? ["It runs nothing."] : []),
    ...section("It will run these. Hooks and servers run as you, outside the sandbox:", runs),
    ...section("Warning, these parts are broken and left out:", broken),
    ...section("Not used:", plugin.unused),
  ].join("\n")
}

export async function install(source: string, autoUpdate: boolean, job: Job): Promise<string> {
  using staging = new Staging(job.options)
  const plugin = await fetchPlugin(staging, source, job)
  const target = join(userPluginFolder(job.options.paths), plugin.name)
  if (lstatSync(target, { throwIfNoEntry: false }))
    throw new AgentError("failed", `${plugin.name} is already installed in ${target}. Update or remove it.`)
  if (!(await job.agrees(`Install ${plugin.name}?`, await describe(plugin, source)))) return "Nothing was installed."
  writeOrigin(plugin.folder, { source, autoUpdate, checkedAt: Date.now() })
  staging.putInPlace(plugin.folder, target)
  return `Installed ${titleOf(plugin)} in ${target}.`
}

/** A plugin that goose installed can be updated too, but only when the user asks. */
export async function originOf({ folder }: Plugin): Promise<Origin> {
  const ofGoose = await readJson(join(folder, ".goose-plugin-install.json"), Schema.Struct({ source: Schema.String }))
  return { ...ofGoose, ...(await readOrigin(folder)) }
}

/** Asks only if what the plugin runs has changed. Until the user agrees, the old version stays. */
export async function update(old: ShelvedPlugin, job: Job): Promise<{ changed: boolean; text: string }> {
  const { source, autoUpdate = false } = await originOf(old)
  if (old.ofProject || !source || lstatSync(old.place).isSymbolicLink())
    throw new AgentError(
      "failed",
      `${old.name} was not installed from a source, so there is nothing to update it from.`,
    )
  using staging = new Staging(job.options)
  const plugin = await fetchPlugin(staging, source, job)
  if (plugin.name !== old.name)
    throw new AgentError(
      "failed",
      `${shownSource(source)} now calls itself ${plugin.name}, so ${old.name} is left as it is.`,
    )
  const origin = { source, autoUpdate, checkedAt: Date.now() }
  const digests = new Digests()
  if (sameFiles(old.folder, plugin.folder, digests)) {
    writeOrigin(old.folder, origin)
    return { changed: false, text: `${titleOf(old)} is up to date.` }
  }
  const changes = changesBetween(await powersOf(old, digests), await powersOf(plugin, digests))
  const details = [await describe(plugin, source), ...section(`Changed since ${titleOf(old)}:`, changes)].join("\n")
  if (changes.length > 0 && !(await job.agrees(`Update ${old.name}?`, details)))
    return { changed: false, text: `${titleOf(old)} is left as it is.` }
  writeOrigin(plugin.folder, origin)
  staging.putInPlace(plugin.folder, old.place)
  return { changed: true, text: `Updated ${old.name}${plugin.version && ` to ${plugin.version}`}.` }
}

/** Looks once a day, and never asks: an update that needs an answer is marked as `waiting`. */
export async function autoUpdate(
  plugin: ShelvedPlugin,
  options: FeatureOptions,
  signal: AbortSignal,
): Promise<{ text?: string; waiting?: boolean | undefined }> {
  const origin = plugin.ofProject ? {} : await readOrigin(plugin.folder)
  if (!origin.autoUpdate || Math.abs(Date.now() - (origin.checkedAt ?? 0)) < DAY_MS) return { waiting: origin.waiting }
  // A source that cannot be reached holds up one session a day, and not every one.
  const checked = { ...origin, checkedAt: Date.now() }
  writeOrigin(plugin.folder, checked)
  let waiting = false
  async function agrees(): Promise<boolean> {
    waiting = true
    writeOrigin(plugin.folder, { ...checked, waiting })
    return false
  }
  const { changed, text } = await update(plugin, { options, signal, seconds: AUTO_UPDATE_SECONDS, agrees })
  return changed ? { text } : { waiting }
}
