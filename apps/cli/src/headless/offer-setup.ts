import type { Client } from "@agent/core"
import { printError } from "../printable.ts"

/**
 * Someone at a terminal who has no model is helped to one, and with `agreed` so is a script. Any other script is never
 * asked, and pays nothing for this.
 */
export async function offerSetup(
  client: Client,
  sessionId: string,
  task: string,
  agreed: boolean,
  signal: AbortSignal,
): Promise<void> {
  const attended = process.stderr.isTTY && process.stdin.isTTY
  if (!(attended || agreed) || /^\s*\/[\w?:.-]+(\s|$)/.test(task)) return
  const { problem = "", unconfigured } = await client.status(sessionId)
  if (!unconfigured) return
  if (!agreed) printError(problem)
  const { runCommandInTerminal } = await import("@agent/terminal")
  await runCommandInTerminal(client, sessionId, agreed ? "/setup local --yes" : "/setup", {
    signal,
    output: process.stderr,
  })
}
