import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { createServer as createSecureServer } from "node:https"
import type { AddressInfo } from "node:net"
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises"
import { type Frame, framesOf, midway, type Reply } from "./frames.ts"
import { formatOf, ReceivedRequest } from "./request.ts"

export interface Answer extends Reply {
  /** Answers with this status and `body` instead of a stream. */
  readonly status?: number
  readonly headers?: Readonly<Record<string, string>>
  /** A string is sent as it is, anything else as JSON. */
  readonly body?: unknown
  /** Sent in place of the frames that the reply would make. A string is the frame's data as it is. */
  readonly frames?: readonly Frame[]
  /** The bytes of the stream, one write each. */
  readonly chunks?: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>
  /** Stops half-way through the reply's last part: `true` drops the connection, "end" closes it cleanly. */
  readonly cut?: boolean | "end"
  /** Stops at the same point, and keeps the connection open until the client leaves. */
  readonly hang?: boolean
  /** Drops the connection without answering. */
  readonly reset?: boolean
  readonly delayMs?: number
}

/** A string is a reply of that text. */
export type Step = string | Answer | ((request: ReceivedRequest) => string | Answer | Promise<string | Answer>)

export interface ModelServerOptions {
  /** The ids that `/models` lists. */
  readonly models?: readonly string[]
  readonly tls?: { readonly key: string; readonly cert: string }
}

export interface ModelServer {
  /** Without `/v1`. */
  readonly url: string
  /** Every request for a reply since the last `load`. */
  readonly requests: readonly ReceivedRequest[]
  /** Starts over with another script. */
  load(steps: readonly Step[]): void
  close(): Promise<void>
}

const outOfSteps: Answer = { status: 400, body: { error: { message: "The script has no step left." } } }

/**
 * A scripted model on loopback that speaks Chat Completions, Responses and Anthropic Messages.
 * Every request takes one step, retries included; past the last, the answer is a 400.
 */
export async function serveModel(
  steps: readonly Step[] = [],
  { models = [], tls }: ModelServerOptions = {},
): Promise<ModelServer> {
  let script = steps
  let requests: ReceivedRequest[] = []
  let serial = 0

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = Buffer.concat(await incoming.toArray())
    const format = formatOf(incoming.url ?? "")
    if (incoming.url?.match(/\/models(\?|$)/)) return send(response, { body: { data: models.map((id) => ({ id })) } })
    if (!format) return send(response, { status: 404, body: { error: { message: "Not found" } } })

    const request = new ReceivedRequest(format, incoming, raw, response)
    const step = script[requests.push(request) - 1] ?? outOfSteps
    const chosen = typeof step === "function" ? await step(request) : step
    const answer = typeof chosen === "string" ? { text: chosen } : chosen
    if (answer.delayMs) await sleep(answer.delayMs)
    if (answer.reset) return void incoming.socket.resetAndDestroy()
    if (answer.status !== undefined || answer.body !== undefined) return send(response, answer)
    await stream(response, answer, answer.frames ?? framesOf(request, answer, ++serial))
  }

  const server = tls ? createSecureServer({ ...tls, noDelay: true }) : createServer({ noDelay: true })
  server.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
    // A step that throws, such as on a failed assertion, must show up in the client's error and not be retried.
    handle(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy()
      else send(response, { status: 400, body: { error: { message: `The script failed: ${error}` } } })
    })
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const close = (): Promise<void> => new Promise((resolve) => server.close(() => resolve()).closeAllConnections())
  return {
    url: `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    get requests() {
      return requests
    },
    load(next) {
      script = next
      requests = []
    },
    close,
  }
}

/** One frame as server-sent event text. */
export function encodeFrame(frame: Frame): string {
  if (typeof frame === "string") return `data: ${frame}\n\n`
  return `${"type" in frame ? `event: ${frame.type}\n` : ""}data: ${JSON.stringify(frame)}\n\n`
}

function send(response: ServerResponse, { status = 200, headers, body }: Answer): void {
  const content = body ?? { type: "error", error: { message: "scripted failure" } }
  response.writeHead(status, { "content-type": "application/json", ...headers })
  response.end(typeof content === "string" ? content : JSON.stringify(content))
}

async function stream(response: ServerResponse, answer: Answer, frames: readonly Frame[]): Promise<void> {
  response.writeHead(200, { "content-type": "text/event-stream", ...answer.headers }).flushHeaders()
  const stopAt = answer.cut || answer.hang ? frames.indexOf(midway) : -1
  const sent = (stopAt < 0 ? frames : frames.slice(0, stopAt)).filter((frame) => frame !== midway)
  for await (const chunk of answer.chunks ?? sent.map(encodeFrame)) {
    if (response.destroyed) return
    await new Promise((resolve) => response.write(chunk, resolve))
    if (answer.chunks) await nextTurn()
  }
  if (answer.cut === true) response.socket?.end()
  else if (!answer.hang) response.end()
}
