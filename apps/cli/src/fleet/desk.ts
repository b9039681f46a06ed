import { AgentError } from "@agent/core"
import type { Desk } from "@agent/fleet"
import { type RemoteDesk, remoteDesk } from "@agent/fleet/client"
import { databaseUrlOf } from "@agent/sessions"
import { printError } from "../printable.ts"
import { reachServer } from "../reach-server.ts"

export async function deskAt(url: string): Promise<RemoteDesk> {
  const remote = await reachServer(url, (state) => {
    if (state === "reconnecting") printError("The connection is lost, and jobs go on without it. Reconnecting…")
  })
  return remoteDesk(remote)
}

/** Through a server, or else straight from the database. */
export async function openDesk(server: string | undefined): Promise<Desk & AsyncDisposable> {
  if (server !== undefined) return deskAt(server)
  const url = databaseUrlOf(process.env)
  if (!url) throw new AgentError("usage", "Name a server with --remote URL, or set AGENT_DATABASE_URL.")
  return (await import("@agent/fleet")).openDesk(url)
}

/** A call to a server that is down waits for it, and a signal must not. */
export function unlessStopped<Value>(work: Promise<Value>, stopped: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new AgentError("failed", "Interrupted."))
    if (stopped.aborted) stop()
    stopped.addEventListener("abort", stop)
    work.then(resolve, reject).finally(() => stopped.removeEventListener("abort", stop))
  })
}
