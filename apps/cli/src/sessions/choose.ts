import { AgentError, type Client, type OpenOptions } from "@agent/core"
import { findSession } from "@agent/standard"
import type * as Command from "effect/cli/Command"
import { switchFlag, textFlag } from "../commands/flags.ts"

/** How `run` and `session` pick their session. */
export const sessionChoiceFlags = {
  name: textFlag("name", "NAME", "Name the session, or with --resume pick it", "n"),
  resume: switchFlag("resume", "Carry on this folder's latest session, or the one named", "r"),
  sessionId: textFlag("session-id", "ID", "With --resume, the session to carry on"),
  path: textFlag("path", "FILE", "Carry on the session in an export or .jsonl file, or keep a new one there"),
  fork: switchFlag("fork", "With --resume, carry on in a copy"),
  edit: switchFlag("edit", "With --resume, first edit the messages as YAML"),
  noSession: switchFlag("no-session", "Do not store the conversation"),
}

export type SessionChoice = Command.Command.Config.Infer<typeof sessionChoiceFlags>

export function checkSessionChoice({ noSession, resume, name, sessionId, path, fork, edit }: SessionChoice): void {
  if (noSession && (resume || name || path))
    throw new AgentError("usage", "--no-session cannot be used with --resume, --name or --path.")
  for (const [flag, given] of Object.entries({ "--session-id": sessionId, "--fork": fork, "--edit": edit }))
    if (given && !resume) throw new AgentError("usage", `${flag} needs --resume.`)
  checkOneOf({ "--session-id": sessionId, "--name": name, "--path": path })
}

export function checkOneOf(flags: Readonly<Record<string, string | undefined>>): void {
  const given = Object.keys(flags).filter((flag) => flags[flag] !== undefined)
  if (given.length > 1) throw new AgentError("usage", `Give only one of ${given.join(" and ")}.`)
}

/** Disposing of it writes the session to its `--path`. */
export interface ChosenSession extends AsyncDisposable {
  readonly open: OpenOptions
}

export async function chooseSession(client: Client, cwd: string, choice: SessionChoice): Promise<ChosenSession> {
  const { resume, name, sessionId, path, fork, edit } = choice
  if (path !== undefined || fork || edit) return (await import("./prepare.ts")).prepareSession(cwd, choice)
  const open = resume ? { cwd, resume: (await findSession(client, { cwd, name, id: sessionId })).id } : { cwd, name }
  return { open, [Symbol.asyncDispose]: async () => {} }
}
