import { createTransport, type Environment, toResponse } from "@agent/config"
import { messageOf } from "@agent/core"
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js"
import { NetworkError } from "../failure.ts"

/** `fetch` for the SDK, which honours proxies and extra certificates. `onCut` hears of a reply that breaks off. */
export function createFetch(env: Environment, onCut?: () => void): FetchLike {
  const send = createTransport(env)
  return async (address, { method, headers, body, signal } = {}) => {
    const url = new URL(address)
    const request = { method, headers: Object.fromEntries(new Headers(headers)), body: body?.toString() }
    // The server may have run a tool whose answer never came. All other requests can be repeated.
    const once = request.body?.includes('"tools/call"')
    const incoming = await send(url, { ...request, once, signal: signal ?? undefined }).catch((cause: unknown) => {
      if (signal?.aborted && signal.reason?.name !== "TimeoutError") throw cause
      const why = messageOf(cause) || (cause as NodeJS.ErrnoException).code
      throw new NetworkError(`${url.host} could not be reached: ${why}`, { cause })
    })
    if (method === "POST") incoming.on("error", ({ message }) => message === "aborted" && !signal?.aborted && onCut?.())
    return toResponse(incoming)
  }
}
