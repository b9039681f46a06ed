import { type LoadedSettings, type LoadOptions, loadSettings } from "@agent/config"
import type { Feature } from "@agent/core"
import { addDirCommand, directoriesPrompt, restoreDirectories } from "./add-dir-command.ts"
import type { ApprovalsElsewhere } from "./approvals-command.ts"
import { modeCommand } from "./mode-command.ts"

export { auditLog } from "./audit/index.ts"
export type { ApprovalsElsewhere }

/** The commands that show and change what the gate lets through. */
export function permissionCommands(options: Omit<LoadOptions, "cwd">, elsewhere?: ApprovalsElsewhere): Feature {
  return (session) => {
    const load = (): Promise<LoadedSettings> => loadSettings({ ...options, cwd: session.cwd })
    restoreDirectories(session)
    return {
      name: "workspace folders",
      prompt: () => directoriesPrompt(session),
      commands: [
        modeCommand,
        addDirCommand,
        {
          name: "approvals",
          usage: "[list | <id> once|session|always|deny]",
          description: "List the calls that wait for approval, or answer one",
          duringTurn: true,
          run: async (args, context) => (await import("./approvals-command.ts")).approvals(args, context, elsewhere),
        },
        {
          name: "permissions",
          aliases: ["policy"],
          usage:
            "[list | allow|ask|deny|remove <rule> | security <level> | ask <level> | allowlist add|remove <program>] [--session|--user] [--yes]",
          description: "Show or change the allow, ask and deny rules",
          duringTurn: true,
          run: async (args, context) => (await import("./permissions-command.ts")).permissions(args, context, load),
        },
        {
          name: "trust",
          usage: "[--yes|off]",
          description: "See what this project's own settings ask for, and trust them",
          run: async (args, context) => (await import("./trust-command.ts")).trust(args, context, load),
        },
      ],
    }
  }
}
