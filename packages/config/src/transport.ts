import type { Agent, IncomingMessage } from "node:http"
import { ModelError } from "@agent/core"
import type { Environment } from "./provider-keys.ts"

export interface HttpRequest {
  readonly method?: string | undefined
  readonly headers?: Readonly<Record<string, string>> | undefined
  readonly body?: string | Uint8Array | undefined
  /** Also ends the reading of the response. */
  readonly signal?: AbortSignal | undefined
  /** For a request that must not arrive twice. It gets a connection of its own, and so is never sent again. */
  readonly once?: boolean | undefined
}

/** Sends one request, and resolves when its headers arrive. Only connecting has a time limit. It follows no redirect. */
export type Transport = (url: URL, request?: HttpRequest) => Promise<IncomingMessage>

/**
 * HTTP and HTTPS over kept-alive connections, which do not hold the process while idle. It honours the proxy
 * variables and `NODE_EXTRA_CA_CERTS` of `env`. A request is sent again if a kept connection closes before its answer.
 */
export function createTransport(env: Environment, connectTimeoutMs = 10_000): Transport {
  const agents = new Map<string, Agent>()
  return function send(url: URL, options: HttpRequest = {}): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const { method, headers, body, signal, once = false } = options
      signal?.throwIfAborted()
      const pool = `${url.protocol}${once}`
      const agent = agents.get(pool) ?? createAgent(url.protocol, env, !once)
      agents.set(pool, agent)

      let isAnswered = false
      const request = moduleFor(url.protocol).request(url, { method, headers, agent }, (response) => {
        isAnswered = true
        resolve(response)
      })
      function giveUp(reason: unknown): void {
        clearTimeout(connecting)
        // A request that is still waiting for its proxy tunnel reports nothing when destroyed.
        reject(reason)
        request.destroy()
      }
      const abort = (): void => giveUp(signal?.reason)
      // The SDKs drop the cause of an error whose message says "timeout".
      const connecting = setTimeout(
        () => giveUp(new Error(`no connection within ${connectTimeoutMs / 1000} s`)),
        connectTimeoutMs,
      )
      request.once("socket", (socket) => {
        const connected = (): void => clearTimeout(connecting)
        if (socket.connecting) socket.once(url.protocol === "https:" ? "secureConnect" : "connect", connected)
        else connected()
      })
      signal?.addEventListener("abort", abort)
      request.on("close", () => signal?.removeEventListener("abort", abort))
      request.on("error", (error: NodeJS.ErrnoException) => {
        clearTimeout(connecting)
        if (isAnswered || signal?.aborted) return
        // The server closed an idle connection just as we took it. Each repeat uses one up, so this ends.
        const wasStale = request.reusedSocket && (error.code === "ECONNRESET" || error.code === "EPIPE")
        if (wasStale) resolve(send(url, options))
        else reject(error)
      })
      request.end(body)
    })
  }
}

/** For code that expects what `fetch` gives. */
export function toResponse(incoming: IncomingMessage): Response {
  const { statusCode: status = 500, headersDistinct } = incoming
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  )
  const { Readable } = process.getBuiltinModule("node:stream")
  const isEmpty = [204, 205, 304].includes(status)
  if (isEmpty) incoming.resume()
  return new Response(isEmpty ? null : (Readable.toWeb(incoming) as ReadableStream), { status, headers })
}

type Http = typeof import("node:http")

/** An `import` of these modules would evaluate all their lazy exports. */
const moduleFor = (protocol: string): Http =>
  process.getBuiltinModule(protocol === "https:" ? "node:https" : "node:http") as Http

export function createAgent(protocol: string, env: Environment, keepAlive = true): Agent {
  const extraCertificates = protocol === "https:" && env.NODE_EXTRA_CA_CERTS
  return new (moduleFor(protocol).Agent)({
    keepAlive,
    proxyEnv: proxyVariables(protocol === "https:" ? "https_proxy" : "http_proxy", env),
    // With no read-ahead, pausing a response stops the process from waking for it.
    ...{ highWaterMark: 1 },
    ...(extraCertificates && { secureContext: trusting(extraCertificates) }),
  })
}

/** Makes Node read the variables as curl does: the scheme is optional, and a host covers its subdomains. */
export function proxyVariables(name: string, env: Environment): Record<string, string> | undefined {
  const value = (env[name] || env[name.toUpperCase()])?.trim()
  if (!value) return undefined
  const proxy = URL.parse(value.includes("://") ? value : `http://${value}`)
  if (proxy?.protocol !== "http:" && proxy?.protocol !== "https:") {
    throw new ModelError("setup", `${name.toUpperCase()} must be the URL of an http:// or https:// proxy.`)
  }
  const direct = (env.no_proxy || env.NO_PROXY)?.match(/[^\s,]+/g) ?? []
  return { [name]: proxy.href, no_proxy: direct.flatMap((host) => [host, `.${host}`]).join(",") }
}

function trusting(file: string): import("node:tls").SecureContext {
  const tls = process.getBuiltinModule("node:tls")
  try {
    const extra = process.getBuiltinModule("node:fs").readFileSync(file, "utf8")
    return tls.createSecureContext({ ca: [...tls.getCACertificates(), extra] })
  } catch (cause) {
    throw new ModelError("setup", `Cannot read NODE_EXTRA_CA_CERTS: ${(cause as Error).message}`, { cause })
  }
}

/** Whether a host name or address, with or without brackets, is this machine's own. */
export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(host)
