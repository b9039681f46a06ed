import { AgentError, findMode, type Mode, messageOf, modeNames, parseRule } from "@agent/core"
import * as Schema from "effect/Schema"
import { browserFields } from "./fields/browser.ts"
import { channelFields } from "./fields/channel.ts"
import { codexFields } from "./fields/codex.ts"
import { computerFields } from "./fields/computer.ts"
import { desktopFields } from "./fields/desktop.ts"
import { engineFields } from "./fields/engine.ts"
import { extensionFields, mergeExtensions } from "./fields/extension.ts"
import { goalFields } from "./fields/goal.ts"
import { integrationFields } from "./fields/integration.ts"
import { knowledgeFields } from "./fields/knowledge.ts"
import { memoryFields } from "./fields/memory.ts"
import { modelFields } from "./fields/model.ts"
import { planFields } from "./fields/plan.ts"
import { recipeFields } from "./fields/recipe.ts"
import { sessionFields } from "./fields/session.ts"
import { subagentFields } from "./fields/subagent.ts"
import { terminalFields } from "./fields/terminal.ts"
import { updateFields } from "./fields/update.ts"
import { webFields } from "./fields/web.ts"

export { ExtensionEntry, type Extensions, extensionKey, mergeExtensions, readExtensions } from "./fields/extension.ts"

/** The one schema of the config files, the environment and the flags. */
export const Settings = Schema.Struct({
  ...modelFields,
  ...engineFields,
  ...recipeFields,
  ...subagentFields,
  ...extensionFields,
  ...knowledgeFields,
  ...memoryFields,
  ...webFields,
  ...terminalFields,
  ...sessionFields,
  ...goalFields,
  ...planFields,
  ...codexFields,
  ...computerFields,
  ...desktopFields,
  ...browserFields,
  ...channelFields,
  ...integrationFields,
  ...updateFields,
})
export type Settings = typeof Settings.Type
export type SettingName = keyof Settings

export const settingNames = Object.keys(Settings.fields) as SettingName[]

/** They choose whose money is spent, what gets installed and where tokens go, so neither a project nor a profile may set them. */
export const userOnlySettings: readonly SettingName[] = [
  "profile",
  "update_package",
  "update_registry",
  "integration_urls",
  "channels",
]

export function parseMode(name: string): Mode {
  const mode = findMode(name)
  if (mode) return mode
  throw new AgentError("usage", `There is no mode "${name}". The modes are: ${modeNames.join(", ")}.`)
}

/** What else a word may mean. goose says `off` for no thinking. */
const WORDS = new Map<string, unknown[]>([
  ...["true", "yes", "on", "1"].map((word): [string, unknown[]] => [word, [true]]),
  ...["false", "no", "0"].map((word): [string, unknown[]] => [word, [false]]),
  ["off", [false, "none"]],
])

/** The ways to read a value, since the environment has only strings and YAML makes a number of `model: 4`. */
function readings(value: unknown): unknown[] {
  if (typeof value !== "string" && typeof value !== "number") return [value]
  const text = String(value).trim()
  const found: unknown[] = [text, text.toLowerCase(), ...(WORDS.get(text.toLowerCase()) ?? [])]
  try {
    return [...found, JSON.parse(text)]
  } catch {
    return [...found, text]
  }
}

/** A key with nothing after it counts as absent, and one item as a list of it. */
function tidyLists(value: unknown): unknown {
  if (value?.constructor !== Object) return value
  const given = Object.entries(value).filter(([, items]) => items !== null)
  return Object.fromEntries(given.map(([key, items]) => [key, typeof items === "string" ? [items] : items]))
}

/** Checks one value. `where` names its place for the error. */
export function parseSetting(name: SettingName, value: unknown, where: string): Settings {
  try {
    const candidates =
      name === "mode" ? [parseMode(String(value))] : readings(name === "permissions" ? tidyLists(value) : value)
    const fitting = candidates.find((candidate) => Schema.is(Settings)({ [name]: candidate })) ?? candidates.at(-1)
    const parsed = Schema.decodeUnknownSync(Settings, { onExcessProperty: "error" })({ [name]: fitting })
    const { allow = [], ask = [], deny = [] } = parsed.permissions ?? {}
    for (const rule of [...allow, ...ask, ...deny]) parseRule(rule)
    return parsed
  } catch (error) {
    const problem = messageOf(error).replace(/\s+/g, " ")
    const place = ` at ["${name}"]`
    const [subject, given] = [where.includes(name) ? "" : ` for ${name}`, JSON.stringify(value)?.slice(0, 80)]
    throw new AgentError(
      "usage",
      `${where}: ${problem.endsWith(place) ? `${problem.slice(0, -place.length)}${subject}, not ${given}.` : problem}`,
    )
  }
}

/**
 * Later layers win, except that the lists of `permissions` add up and `extensions` merge by key.
 * A change of provider leaves the model behind.
 */
export function mergeSettings(...layers: readonly Settings[]): Settings {
  const merged = (key: "allow" | "ask" | "deny" | "directories"): string[] => [
    ...new Set(layers.flatMap(({ permissions }) => permissions?.[key] ?? [])),
  ]
  const permissions = {
    allow: merged("allow"),
    ask: merged("ask"),
    deny: merged("deny"),
    directories: merged("directories"),
  }
  const scalars = layers.reduce(({ model, ...below }, layer) => {
    const switches = layer.provider !== undefined && below.provider !== undefined && layer.provider !== below.provider
    const models = layer.provider_models && { provider_models: { ...below.provider_models, ...layer.provider_models } }
    const extensions = layer.extensions && { extensions: mergeExtensions(below.extensions, layer.extensions) }
    return Object.assign(below, model === undefined || switches ? {} : { model }, layer, models, extensions)
  }, {})
  const model =
    scalars.model ?? Object.entries(scalars.provider_models ?? {}).find(([id]) => id === scalars.provider)?.[1]
  return { ...scalars, ...(model !== undefined && { model }), permissions }
}
