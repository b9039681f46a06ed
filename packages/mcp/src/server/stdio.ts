import type { Readable, Writable } from "node:stream"
import { finished } from "node:stream/promises"
import type { Server } from "@modelcontextprotocol/sdk/server/index.js"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js"

export interface Stdio {
  readonly input: Readable
  readonly output: Writable
  readonly signal: AbortSignal
}

/** Resolves when the input ends, the signal aborts or the server closes. Requests that are running are cancelled. */
export async function serve(server: Server, { input, output, signal }: Stdio): Promise<void> {
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve
  })
  await server.connect(new StdioServerTransport(input, output))
  await Promise.race([closed, finished(input, { signal, writable: false }).catch(() => undefined)])
  await server.close()
}
