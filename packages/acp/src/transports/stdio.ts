import { addAbortListener } from "node:events"
import { Readable, Writable } from "node:stream"
import { ndJsonStream, RequestError, type Stream } from "@agentclientprotocol/sdk/unstable"
import type { AcpHost } from "../host.ts"
import { maxMessageBytes, maxReplyBytes } from "../link/protocol.ts"

/** One line of JSON for each message. */
export function lineStream(input: Readable, output: Writable): Stream {
  const bytes = Readable.toWeb(input) as ReadableStream<Uint8Array>
  return ndJsonStream(Writable.toWeb(output), bytes, { maxMessageBytes: maxReplyBytes })
}

/** Serves one client until it hangs up, or the signal aborts. */
export async function serveLines(host: AcpHost, input: Readable, output: Writable, signal: AbortSignal): Promise<void> {
  const tooLarge = RequestError.invalidRequest(undefined, `a message may have ${maxMessageBytes} bytes`)
  const refuse = (): void =>
    void output.write(`${JSON.stringify({ jsonrpc: "2.0", id: null, error: tooLarge.toErrorResponse() })}\n`)
  const lines = Readable.from(withoutLongLines(input, refuse), { objectMode: false })
  const connection = host.app().connect(lineStream(lines, output))
  using _stopping = addAbortListener(signal, () => connection.close())
  await connection.closed
}

const NEWLINE = 10

/** The SDK would end the connection at a line that is too long, and with it every session of the editor. */
async function* withoutLongLines(input: AsyncIterable<Buffer>, refuse: () => void): AsyncGenerator<Buffer> {
  let [pieces, length] = [[] as Buffer[], 0]
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length
      length += end - start
      if (length <= maxMessageBytes) pieces.push(chunk.subarray(start, end))
      start = end
      if (chunk[end - 1] !== NEWLINE) continue
      if (length > maxMessageBytes) refuse()
      else yield* pieces
      ;[pieces, length] = [[], 0]
    }
  }
  if (length <= maxMessageBytes) yield* pieces
}
