import { setTimeout as sleep } from "node:timers/promises"
import type { RemoteEngine } from "@agent/acp/client"
import { AgentError, hasCode, type JsonObject } from "@agent/core"
import type { Desk } from "../desk.ts"
import type { Submission } from "../jobs/job.ts"

export interface RemoteDesk extends Desk, AsyncDisposable {
  submit(submission: Submission): Promise<void>
}

const TRIES = 3
const RETRY_MS = 500

/** Each of these services can be repeated, so one that a restart of the server cut off is. */
async function call(remote: RemoteEngine, name: string, input: object = {}): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    try {
      return await remote.service(`fleet.${name}`, input as JsonObject)
    } catch (error) {
      if (hasCode(error, "unsupported"))
        throw new AgentError("failed", "That server is not part of a fleet. Start it with AGENT_DATABASE_URL set.")
      if (!hasCode(error, "disconnected") || tries >= TRIES) throw error
      await sleep(RETRY_MS)
    }
  }
}

/** The desk of the fleet behind a server. Disposing of it disconnects. */
export function remoteDesk(remote: RemoteEngine): RemoteDesk {
  const names = ["submit", "status", "progress", "reports", "patch", "cancel"] satisfies (keyof RemoteDesk)[]
  const methods = names.map((name) => [name, (input?: object) => call(remote, name, input)])
  return { ...Object.fromEntries(methods), [Symbol.asyncDispose]: remote.close }
}
