import {
  type DescribedSetting,
  type FeatureOptions,
  findSetting,
  parseSetting,
  type SettingName,
  settingSchemas,
} from "@agent/config"
import {
  AgentError,
  type CommandContext,
  type CommandResult,
  ifAnswered,
  type Mode,
  modes,
  type View,
} from "@agent/core"
import { changeSetting, currentSettings, type Scope } from "./change.ts"

const UNSET = "--unset"
const FLAG = /^--(user|project|unset)(?:\s+|$)|(?<=\s)--(user|project|unset)$/

/** These are more than a value to type. */
const OWN_COMMAND: Partial<Record<SettingName, string>> = { permissions: "/permissions", profile: "/org" }

/** Flags stand before or after the rest, so that a value such as `code --wait` needs no quotes. */
function parse(args: string): { key: string; value: string; flags: Set<string> } {
  const flags = new Set<string>()
  const strip = (text: string): string => {
    const match = FLAG.exec(text)
    if (!match) return text
    flags.add(match[1] ?? match[2] ?? "")
    return strip(text.replace(FLAG, "").trim())
  }
  const [, key = "", rest = ""] = /^([^\s=]*)[\s=]*(.*)$/s.exec(strip(args)) ?? []
  const value = strip(rest).replace(/^(["'])((?:(?!\1).)*)\1$/s, "$2")
  if (flags.has("user") && flags.has("project")) throw new AgentError("usage", "Give --user or --project, not both.")
  if (flags.has("unset") && (value || !key))
    throw new AgentError("usage", "Use /settings <key> --unset, with no value.")
  return { key, value, flags }
}

/** `/settings <key>` shows the whole of a long value. */
const brief = (value: string): string => value.replace(/^(.{39}).{2,}$/su, "$1…")

function table(settings: readonly DescribedSetting[]): View {
  const rows = settings
    .toSorted((a, b) => Number(a.value === undefined) - Number(b.value === undefined))
    .map(({ name, value, sources }) => [name, brief(value ?? ""), sources.join(", ") || "default"])
  return { kind: "table", title: "Settings", columns: ["Setting", "Value", "From"], rows }
}

function explain({ name, value, sources }: DescribedSetting): string {
  const { description, enum: choices } = settingSchemas()[name]
  const state = value === undefined ? `${name} is not set.` : `${name} is ${value}, from ${sources.join(" and ")}.`
  return [state, description, choices && `One of: ${choices.join(", ")}.`].filter(Boolean).join("\n")
}

async function askValue({ name, value }: DescribedSetting, context: CommandContext): Promise<string> {
  const schema = settingSchemas()[name]
  const values = schema.type === "boolean" ? ["true", "false"] : schema.enum
  const message = `${name} (now ${value ?? "not set"})`
  if (!values) {
    context.show({ kind: "text", text: `${schema.description} ${UNSET} removes it.` })
    return (await context.input(message)).trim()
  }
  const choices = values.map((each) => ({
    value: each,
    label: each,
    ...(name === "mode" && { detail: modes[each as Mode].description }),
  }))
  return context.select(message, [...choices, { value: UNSET, label: "Unset", detail: "Use the default" }])
}

async function askScope({ select }: CommandContext): Promise<Scope> {
  const choices = [
    { value: "user", label: "Everywhere" },
    { value: "project", label: "In this project" },
  ]
  return (await select("Where should it hold?", choices)) as Scope
}

export async function settings(
  args: string,
  context: CommandContext,
  options: FeatureOptions,
): Promise<CommandResult | string> {
  const { key, value, flags } = parse(args)
  const current = await currentSettings(context.session.cwd, options)
  const schemas = settingSchemas()
  const choices = current.described.map(({ name, value }) => ({
    value: name,
    label: value === undefined ? name : `${name}: ${brief(value)}`,
    detail: schemas[name].description ?? "",
  }))
  const chosen = key || (await ifAnswered(context.select("Settings", choices, { topic: "settings" })))
  if (chosen === undefined || chosen === "list") return { view: table(current.described) }

  const name = findSetting(chosen)
  const setting = current.described.find((each) => each.name === name) as DescribedSetting
  if (key && !value && flags.size === 0) return explain(setting)
  const ownCommand = OWN_COMMAND[name]
  if (ownCommand && !key) return { next: ownCommand }
  if (ownCommand) throw new AgentError("usage", `Change ${name} with ${ownCommand}.`)

  const text = flags.has("unset") ? UNSET : value || (await askValue(setting, context))
  if (text === "") return "Nothing changed."
  const parsed = text === UNSET ? undefined : parseSetting(name, text, name)[name]
  const scope = flags.has("project") ? "project" : key || flags.has("user") ? "user" : await askScope(context)
  const report = await changeSetting({ name, value: parsed, scope }, current.loaded, context.session.cwd, options)
  return { view: { kind: "text", text: report }, action: { type: "settings-changed" } }
}
