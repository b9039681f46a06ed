import type { FeatureOptions } from "@agent/config"
import type { CommandContext, CommandInfo, CommandResult, Feature } from "@agent/core"

export type Handler = (
  args: string,
  context: CommandContext,
  options: FeatureOptions,
) => Promise<CommandResult | string>

const commands = [
  { name: "new", description: "Start another session, and keep this one" },
  { name: "clear", usage: "[--yes]", description: "Empty the conversation; /rewind undo brings it back" },
  {
    name: "resume",
    aliases: ["sessions"],
    usage: "[id or title] [--yes]",
    description: "Switch to a saved session",
    duringTurn: true,
  },
  { name: "rename", usage: "[title|--suggest]", description: "Name this session", duringTurn: true },
  { name: "delete", usage: "[--yes]", description: "Delete this session for good" },
  {
    name: "export",
    usage: "[path] [--yes]",
    description: "Save the conversation as .md, .json or .yaml",
    duringTurn: true,
  },
  { name: "recap", description: "Say in one line what has been done so far", duringTurn: true },
  {
    name: "btw",
    usage: "<question>",
    description: "Ask a side question that stays out of the history",
    duringTurn: true,
  },
  { name: "status", description: "Show the session, model, mode, context and cost", duringTurn: true },
  { name: "good", usage: "[comment]", description: "Rate the last reply as good", duringTurn: true },
  { name: "bad", usage: "[comment]", description: "Rate the last reply as bad", duringTurn: true },
  {
    name: "feedback",
    usage: "[text] [--conversation] [--yes]",
    description: "Preview a redacted report, then save or send it",
    duringTurn: true,
  },
  { name: "version", description: "Show the version", duringTurn: true },
  { name: "release-notes", usage: "[version|all]", description: "Show what changed in this version", duringTurn: true },
] as const satisfies readonly CommandInfo[]

export type CommandName = (typeof commands)[number]["name"]

export function sessionCommands(options: FeatureOptions): Feature {
  return {
    name: "sessions",
    commands: commands.map((info) => ({
      ...info,
      run: async (args, context) => (await import("./handlers.ts")).handlers[info.name](args, context, options),
    })),
  }
}
