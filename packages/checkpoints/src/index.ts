import type { Command, CommandInfo, Feature } from "@agent/core"
import { Hooks } from "./hooks.ts"
import type { CheckpointOptions } from "./options.ts"

export type { CheckpointOptions }

const commands = {
  rewind: {
    aliases: ["checkpoint"],
    description: "Take the conversation, the files or both back to before a message",
    usage: "[N|undo|free] [--conversation] [--code] [--both] [--all] [--yes] [--dry-run]",
  },
  undo: { description: "Take back the last turn", usage: "[--conversation] [--code] [--all] [--yes]" },
  retry: { description: "Drop the last reply and send the message again" },
  fork: { description: "Copy the conversation, or its part before a message, into a new session", usage: "[N|all]" },
  diff: { description: "Show all that differs from git's HEAD" },
} satisfies Record<string, Omit<CommandInfo, "name">>

/** Snapshots the working tree before every message, and adds the commands that go back. */
export function checkpoints(options: CheckpointOptions): Feature {
  return (session) => {
    const hooks = new Hooks(session, options)
    const command = (name: keyof typeof commands): Command => ({
      name,
      ...commands[name],
      async run(args, context) {
        if (name === "diff") return (await import("./commands/diff.ts")).diff(args, context, options.env ?? process.env)
        return (await import("./commands/history.ts"))[name](args, { ...context, recorder: await hooks.settled() })
      },
    })
    return {
      name: "checkpoints",
      commands: (Object.keys(commands) as (keyof typeof commands)[]).map(command),
      prompt: () => hooks.prompt(),
      onInput: (seq) => hooks.onInput(seq),
      onEvent: (event) => hooks.onEvent(event),
      review: (call) => hooks.review(call),
      beforeTool: (call) => hooks.beforeTool(call),
      afterTool: (call) => hooks.afterTool(call),
      afterTurn: () => hooks.afterTurn(),
      close: () => hooks.close(),
    }
  }
}
