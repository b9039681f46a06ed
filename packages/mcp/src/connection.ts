import { basename } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { pathToFileURL } from "node:url"
import { type FeatureOptions, openSecrets } from "@agent/config"
import { HIDDEN_KEY, hideSecrets, type JsonObject, messageOf, type SessionContext } from "@agent/core"
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js"
import * as mcp from "@modelcontextprotocol/sdk/types.js"
import { elicit } from "./elicitation.ts"
import { resolveEntry, type ServerEntry } from "./entries/resolve.ts"
import { LONGEST_TIMER_MS, timeoutMsOf } from "./entries/terms.ts"
import { NetworkError, SessionExpired, SignInNeeded } from "./failure.ts"
import type { Account } from "./oauth/account.ts"
import { localServer } from "./transport/local.ts"

/** The surroundings of a server. */
export interface Host {
  readonly options: FeatureOptions
  readonly cwd: string
  /** The folders that it is told it may work in. */
  roots(): readonly string[]
  /** Left out, the server is told that nobody can be asked. */
  readonly ask?: SessionContext["ask"]
}

export interface Listeners {
  onNoise(text: string): void
  onListChanged(): void
}

const longestStartSeconds = 120
const mostPages = 1000

/** One life of one server. Nothing that was sent on it is sent again. */
export class Connection {
  readonly client: Client
  /** Set for an HTTP server that may use OAuth. */
  account: Account | undefined
  /** Why it ended, once it has. */
  lost: string | undefined
  readonly #key: string
  readonly #entry: ServerEntry
  readonly #host: Host
  readonly #listeners: Listeners
  readonly #ended = Promise.withResolvers<void>()
  #transport: (Transport & { terminateSession?(): Promise<void> }) | undefined
  #secrets: readonly string[] = []
  #isResumable = false

  constructor(key: string, entry: ServerEntry, host: Host, listeners: Listeners) {
    this.#key = key
    this.#entry = entry
    this.#host = host
    this.#listeners = listeners
    const { ask, options } = host
    const capabilities = { roots: { listChanged: true }, ...(ask && { elicitation: { form: {}, url: {} } }) }
    const client = new Client({ name: "agent", version: options.release.version }, { capabilities })
    client.setRequestHandler(mcp.ListRootsRequestSchema, () => ({
      roots: host.roots().map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) })),
    }))
    if (ask) {
      client.setRequestHandler(mcp.ElicitRequestSchema, ({ params }, { signal }) =>
        elicit(key, params, (asking) => ask(asking, signal)),
      )
    }
    client.setNotificationHandler(mcp.ToolListChangedNotificationSchema, listeners.onListChanged)
    client.setNotificationHandler(mcp.LoggingMessageNotificationSchema, ({ params: { level, data } }) =>
      listeners.onNoise(`${level}: ${typeof data === "string" ? data : JSON.stringify(data)}\n`),
    )
    client.onerror = ({ message }) => {
      // The SDK leaves requests waiting when their stream is gone for good. It may also be the stream of notifications.
      if (message.startsWith("Maximum reconnection")) this.request("ping", {}).catch(() => {})
      if (message.startsWith("SSE error") && client.getServerVersion()) this.#lose("the connection was lost")
    }
    this.client = client
  }

  async open(): Promise<void> {
    const { env, loaded } = this.#host.options
    const store = openSecrets({ env, profile: loaded.profile })
    const { entry, clientSecret, unset } = await resolveEntry(this.#key, this.#entry, env, store)
    for (const name of unset) this.#listeners.onNoise(`\${${name}} is not set, and was left as it is.\n`)
    this.#secrets = Object.values({ ...entry.envs, ...("uri" in entry && entry.headers) })
    const onCut = (): unknown => this.#isResumable || this.#lose("the connection was lost")
    const onLost = (cause: string): void => {
      this.lost ??= cause
    }
    const { transport, account } =
      "uri" in entry
        ? await (await import("./transport/http.ts")).remoteServer(entry, { env, store, clientSecret, onCut })
        : { transport: localServer(entry, this.#host, { onNoise: this.#listeners.onNoise, onLost }) }
    this.account = account
    if (this.lost) throw new Error(this.lost)
    this.#transport = transport
    const timeout = Math.min(timeoutMsOf(this.#entry), longestStartSeconds * 1000)
    const deadline = setTimeout(() => this.#lose(`it did not answer within ${timeout / 1000} s`), timeout)
    // The SDK waits for ever for a transport that never finishes starting, even once that is closed.
    const ended = this.#ended.promise.then(() => Promise.reject(new Error(this.lost)))
    await Promise.race([this.client.connect(transport, { timeout: LONGEST_TIMER_MS }), ended])
      .catch((error: unknown) => {
        throw this.#explained(error)
      })
      .finally(() => clearTimeout(deadline))
  }

  /** The result is not checked against the protocol, so that one odd item does not cost the rest. */
  async request(method: string, params: JsonObject, given: RequestOptions = {}): Promise<JsonObject> {
    // The SDK keeps listening to a signal, and would cancel a request that has long been answered.
    const pending = new AbortController()
    const cancel = (): void => pending.abort()
    given.signal?.throwIfAborted()
    given.signal?.addEventListener("abort", cancel)
    const options: RequestOptions = {
      ...given,
      signal: pending.signal,
      timeout: timeoutMsOf(this.#entry),
      resetTimeoutOnProgress: true,
      onresumptiontoken: () => {
        this.#isResumable = true
      },
    }
    try {
      const request = { method, params }
      if (!options.task) return (await this.client.request(request, mcp.ResultSchema, options)) as JsonObject
      for await (const step of this.client.experimental.tasks.requestStream(request, mcp.ResultSchema, options)) {
        if (step.type === "result") return step.result as JsonObject
        if (step.type === "error") throw step.error
      }
      throw new Error("its task ended without a result")
    } catch (error) {
      throw given.signal?.aborted ? new Error("the call was cancelled") : this.#explained(error)
    } finally {
      given.signal?.removeEventListener("abort", cancel)
    }
  }

  /** Every page of a list, such as the `tools` of `tools/list`. */
  async list(method: string, field: string, options?: RequestOptions): Promise<JsonObject[]> {
    const items: JsonObject[][] = []
    const cursors = new Set<string>()
    for (let params: JsonObject = {}; cursors.size < mostPages; ) {
      const { [field]: page, nextCursor: cursor } = await this.request(method, params, options)
      if (Array.isArray(page)) items.push(page.filter((item) => item?.constructor === Object))
      if (typeof cursor !== "string" || cursor === "" || cursors.has(cursor)) return items.flat()
      cursors.add(cursor)
      params = { cursor }
    }
    throw new Error(`its list of ${field} has more than ${mostPages} pages`)
  }

  /** Masks the values that the server was given. */
  hide(text: string): string {
    return hideSecrets(text, this.#secrets).replaceAll(HIDDEN_KEY, "[redacted]")
  }

  async close(): Promise<void> {
    const wasWell = !this.lost
    this.lost ??= "it was stopped"
    this.#ended.resolve()
    const farewell = wasWell && this.#transport?.terminateSession?.().catch(() => {})
    if (farewell) await Promise.race([farewell, sleep(500, undefined, { ref: false })])
    await this.#transport?.close()
  }

  #lose(cause: string): void {
    this.lost ??= cause
    this.#ended.resolve()
    void this.#transport?.close()
  }

  #explained(error: unknown): Error {
    if (error instanceof SignInNeeded) return error
    if (this.lost) return new Error(this.lost)
    const message = this.hide(messageOf(error)).slice(0, 2000)
    const { code, data } = error as { code?: number; data?: unknown }
    if (code === mcp.ErrorCode.RequestTimeout)
      return new Error(`it did not answer within ${timeoutMsOf(this.#entry) / 1000} s`)
    if (error instanceof mcp.McpError) return new Error(data ? `${message} ${JSON.stringify(data)}` : message)
    const hasSession = this.#transport?.sessionId !== undefined
    // Many servers answer 400 for a session that they do not know, where the protocol says 404.
    if (error instanceof NetworkError || (hasSession && (code === 404 || code === 400))) this.#lose(message)
    if (hasSession && code === 404) return new SessionExpired(message)
    return new Error(
      typeof code === "number" && code > 0 ? `HTTP ${code}: ${message.replace(/^.*?endpoint: /, "")}` : message,
    )
  }
}
