import { createTransport, type Environment, isLoopback, toResponse } from "@agent/config"
import { MAX_FILE_BYTES, ServiceError, tooLarge } from "./service.ts"
import { MINUTE } from "./time.ts"

interface Init {
  readonly method?: string | undefined
  readonly headers?: unknown
  readonly body?: unknown
  readonly signal?: AbortSignal | null | undefined
}

export type Fetch = (url: string | URL, init?: Init) => Promise<Response>

/** As much of `fetch` as the services' libraries use, over the transport that honours proxies. */
export function fetchFor(env: Environment): Fetch {
  const transport = createTransport(env)
  return async (url, { method, headers, body, signal } = {}) => {
    const incoming = await transport(new URL(url), {
      method,
      headers: Object.fromEntries(new Headers(headers as Record<string, string>)),
      body: body ? String(body) : undefined,
      signal: signal ?? undefined,
    })
    return toResponse(incoming)
  }
}

/** With no slash at its end. A token travels in the clear only on this machine. */
export function apiAddress(address: string): string {
  const url = URL.parse(address)
  if (url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname)))
    return url.href.replace(/\/$/, "")
  throw new ServiceError("setup", "its url must start with https://")
}

export async function download(fetch: Fetch, url: string, headers: Record<string, string> = {}): Promise<Uint8Array> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(2 * MINUTE) })
  if (!response.ok) {
    await response.body?.cancel()
    const problem = `the download was answered with status ${response.status}`
    throw response.status >= 500 || response.status === 429 ? new Error(problem) : new ServiceError("refused", problem)
  }
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > MAX_FILE_BYTES) throw tooLarge()
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
