import { flagOf, parseSetting, type SettingName, type Settings } from "@agent/config"
import { entriesFromFlags } from "@agent/mcp"
import type * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"

function described<Value>(flag: Flag.Flag<Value>, description: string, alias?: string): Flag.Flag<Value> {
  return Flag.withDescription(alias ? Flag.withAlias(flag, alias) : flag, description)
}

export function textFlag(
  name: string,
  value: string,
  description: string,
  alias?: string,
): Flag.Flag<string | undefined> {
  return Flag.withDefault(described(Flag.withMetavar(Flag.String(name), value), description, alias), undefined)
}

export function switchFlag(name: string, description: string, alias?: string): Flag.Flag<boolean> {
  return Flag.withDefault(described(Flag.withoutNegation(Flag.Boolean(name)), description, alias), false)
}

const settingFlag = (name: SettingName, value: string, description: string): Flag.Flag<string | undefined> =>
  textFlag(flagOf(name), value, description)

export const repeatedFlag = (name: string, value: string, description: string): Flag.Flag<readonly string[]> =>
  described(Flag.atLeast(Flag.withMetavar(Flag.String(name), value), 0), description)

/** The flags that are the strongest layer of the settings. */
export const settingFlags = {
  profile: settingFlag("profile", "NAME", "The profile of keys, defaults, rules and caps"),
  provider: settingFlag("provider", "NAME", "The model provider"),
  model: settingFlag("model", "ID", "The model"),
  mode: settingFlag("mode", "MODE", "What runs unasked: auto, supervise, accept-edits, plan, unsupervised and more"),
  max_turns: settingFlag("max_turns", "N", "Stop after this many model calls (default: 1000)"),
  max_tool_repetitions: settingFlag("max_tool_repetitions", "N", "Stop when one call is repeated more often than this"),
  max_cost: settingFlag("max_cost", "USD", "Stop once the session has cost this much"),
  commands: repeatedFlag("with-extension", "COMMAND", "Start an MCP server: [NAME=value] command args. Repeatable"),
  addresses: repeatedFlag("with-streamable-http-extension", "URL", "Connect to an MCP server. Repeatable"),
  builtins: repeatedFlag("with-builtin", "NAMES", "Enable built-in extensions, separated by commas. Repeatable"),
  container: settingFlag("container", "ID", "Run the shell and stdio extensions in this Docker container"),
}

/** The flags that were given, each read as the setting of its name. */
export function parseSettingFlags(values: Partial<Record<SettingName, string | undefined>>): Settings {
  const given = Object.entries(values).filter(([, value]) => value !== undefined)
  return Object.assign(
    {},
    ...given.map(([name, value]) => parseSetting(name as SettingName, value, `--${flagOf(name)}`)),
  )
}

export function settingsFromFlags(values: Partial<Command.Command.Config.Infer<typeof settingFlags>>): Settings {
  const { commands = [], addresses = [], builtins = [], ...plain } = values
  const extensions = entriesFromFlags({ commands, addresses, builtins })
  return { ...(Object.keys(extensions).length > 0 && { extensions }), ...parseSettingFlags(plain) }
}

export const trustFlag: Flag.Flag<boolean> = switchFlag("trust", "Trust this project's own settings, for this run only")

export const worktreeFlags = {
  name: textFlag("worktree", "[NAME]", "Work in a git worktree: a new one, or the one of that name", "w"),
  remove: switchFlag("remove-worktree", "Remove the worktree on exit, unless that would lose work"),
  tmux: switchFlag("tmux", "Run inside tmux"),
}
