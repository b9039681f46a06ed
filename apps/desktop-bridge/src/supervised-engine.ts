import { connect, type LinkState, type RemoteEngine } from "@agent/acp"
import { AgentError, type Client, inOrder, type SessionEvent } from "@agent/core"
import { type EngineOptions, Supervisor } from "./supervisor.ts"

export type EngineState =
  | { readonly state: "running"; readonly pid: number | undefined }
  | { readonly state: "restarting" | "failed"; readonly reason: string }

export interface SupervisedOptions extends EngineOptions {
  readonly onState?: ((state: EngineState) => void) | undefined
}

type Listener = (event: SessionEvent) => void

/** An engine in a child process, whose client stays usable when the process is replaced. */
export async function superviseEngine(
  options: SupervisedOptions,
): Promise<Omit<RemoteEngine, typeof Symbol.asyncDispose>> {
  const supervisor = new Supervisor(options)
  const listeners = new Map<Listener, string>()
  const running = new Set<string>()
  const inTurn = inOrder()
  let isClosed = false

  async function change(state: LinkState, problem: string): Promise<void> {
    if (state === "reconnecting") {
      const reason = await supervisor.stop()
      const cutOff = [...listeners].filter(([, id]) => running.has(id))
      for (const [listener] of cutOff) listener({ type: "turn-unsaved", error: reason })
      return options.onState?.({ state: "restarting", reason })
    }
    if (isClosed) return
    if (state === "connected") return options.onState?.({ state: "running", pid: supervisor.pid })
    for (const listener of listeners.keys()) listener({ type: "notice", level: "warning", text: problem })
    options.onState?.({ state: "failed", reason: problem })
  }

  // A listener that throws must not stop later restarts from being handled.
  const onState = (state: LinkState, problem = ""): void =>
    void inTurn(() => change(state, problem)).catch(() => undefined)

  const remote = await connect(supervisor.dial, { reconnect: true, onState }).catch(async () => {
    throw new AgentError("failed", await supervisor.close())
  })
  options.onState?.({ state: "running", pid: supervisor.pid })

  const subscribe: Client["subscribe"] = async (id, given, wanted) => {
    const listener: Listener = (event) => {
      // A replay holds the ends of earlier turns.
      if (wanted?.after === undefined && /^turn-(end|unsaved)$/.test(event.type)) running.delete(id)
      else if (wanted?.after === undefined && event.type === "turn-start") running.add(id)
      given(event)
    }
    const stop = await remote.client.subscribe(id, listener, wanted)
    listeners.set(listener, id)
    return () => {
      listeners.delete(listener)
      stop()
    }
  }
  return {
    client: { ...remote.client, subscribe },
    facts: remote.facts,
    service: remote.service,
    async close() {
      isClosed = true
      await Promise.all([remote.close(), supervisor.close()])
    },
  }
}
