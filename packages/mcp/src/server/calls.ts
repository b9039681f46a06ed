import { type Client, type Feature, inOrder, type JsonObject, type SessionEvent, type ToolMessage } from "@agent/core"
import type { Server } from "@modelcontextprotocol/sdk/server/index.js"
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js"
import type { ServerNotification, ServerRequest } from "@modelcontextprotocol/sdk/types.js"
import { canElicit, elicit } from "./questions.ts"

export interface HostSession {
  readonly client: Client
  readonly id: string
}

/** Opens the session whose gate judges the calls, with this feature in it. */
export type OpenSession = (feature: Feature) => Promise<HostSession>

export type Call = RequestHandlerExtra<ServerRequest, ServerNotification>

export type CallRunner = (tool: string, input: JsonObject, call: Call) => Promise<ToolMessage>

/** Runs a client's calls one at a time: two edits of a file must not race, and a cancel stops all that a session runs. */
export function callRunner(server: Server, { client, id }: HostSession): CallRunner {
  const cancel = (): void => void client.cancel(id).catch(() => undefined)
  const run: CallRunner = async (tool, input, call) => {
    const unsubscribe = await client.subscribe(id, relay(server, client, call), { answers: canElicit(server) })
    try {
      call.signal.throwIfAborted()
      call.signal.addEventListener("abort", cancel)
      return await client.callTool(id, tool, input)
    } finally {
      call.signal.removeEventListener("abort", cancel)
      unsubscribe()
    }
  }
  const inTurn = inOrder()
  return (...args) => inTurn(() => run(...args))
}

/** Does nothing for a call that asked for no progress. */
export function sendProgress(
  call: Call,
  progress: { readonly progress: number; readonly message?: string | undefined },
): void {
  const progressToken = call._meta?.progressToken
  if (progressToken === undefined) return
  call
    .sendNotification({ method: "notifications/progress", params: { ...progress, progressToken } })
    .catch(() => undefined)
}

/** Passes one call's output and questions on to the client. */
function relay(server: Server, client: Client, call: Call): (event: SessionEvent) => void {
  const waiting = new Map<string, AbortController>()
  let progress = 0
  return (event) => {
    if (event.type === "tool-progress") sendProgress(call, { progress: ++progress, message: event.text })
    if (event.type === "question-closed") waiting.get(event.id)?.abort()
    if (event.type !== "question") return
    const { id } = event.question
    const withdrawal = new AbortController()
    waiting.set(id, withdrawal)
    void elicit(server, event.question, withdrawal.signal).then((answer) => {
      waiting.delete(id)
      return client.answer(id, answer)
    })
  }
}
