import { setTimeout as sleep } from "node:timers/promises"
import { createTransport, type FeatureOptions, type Transport } from "@agent/config"
import { AgentError, hideSecrets, messageOf, type SessionContext } from "@agent/core"
import type { Authorization, Credentials, Service } from "../service.ts"
import { exchange, faultOf, TooLarge } from "./exchange.ts"
import { type Party, ServiceFailure } from "./failure.ts"
import { type Api, type Fault, isPlainAddress, type Reply, type Request, urlOf } from "./request.ts"

const READ_ATTEMPTS = 3
const FIRST_PAUSE_MS = 250
/** For a rate limit that names no end. Two of these outlast a window of ten seconds. */
const USUAL_WAIT_MS = 5000
const LONGEST_WAIT_MS = 30_000
const MAY_BE_DONE = "The change may have been made, and was not sent again. Check before repeating it."
/** These system calls come before any of the request has left. */
const CONNECTING = ["getaddrinfo", "connect"]

export interface Caller {
  readonly session: SessionContext
  readonly signal: AbortSignal
}

type Outcome = { readonly reply: Reply } | { readonly fault: Fault; readonly unsent?: boolean }

/** Credentials follow the address, so no project has a say in it, however trusted. */
function addressSetFor(id: string, { loaded }: FeatureOptions): string | undefined {
  const own = loaded.layers.filter(({ scope }) => scope === "user" || scope === "environment")
  const address = own.map(({ settings }) => settings.integration_urls?.[id]).findLast(Boolean)
  if (address === undefined || isPlainAddress(address)) return address
  throw new AgentError("usage", `integration_urls.${id} must be an http or https address with no password or query.`)
}

/** The way to one service with one set of credentials. Every request goes through it. */
export class Link {
  readonly #party: Party
  readonly #service: Service
  readonly #credentials: Credentials
  readonly #options: FeatureOptions
  readonly #authorization: Authorization
  readonly #transport: Transport
  readonly #secrets: Set<string>
  /** When each origin's rate limit ends. Every request waits for it, not only the one that met it. */
  readonly #limits = new Map<string | undefined, number>()

  constructor(id: string, service: Service, credentials: Credentials, options: FeatureOptions) {
    this.#party = { id, label: service.label }
    this.#service = service
    this.#credentials = credentials
    this.#options = options
    this.#authorization = service.authorization(credentials)
    this.#transport = createTransport(options.env)
    const open = service.fields.filter(({ kind }) => kind !== "secret").map(({ name }) => name)
    this.#secrets = new Set(Object.entries(credentials).flatMap(([name, value]) => (open.includes(name) ? [] : value)))
  }

  hide(text: string): string {
    return hideSecrets(text, [...this.#secrets])
  }

  url(request: Request): URL {
    const own = addressSetFor(this.#party.id, this.#options)
    return urlOf(own ?? request.origin ?? this.#service.address(this.#credentials), request)
  }

  api(caller: Caller, { authorized = true, attempts = READ_ATTEMPTS } = {}): Api {
    const read = async (request: Request): Promise<Reply> => {
      for (let attempt = 1; ; attempt++) {
        const outcome = await this.#send(request, caller, this.#transport, authorized)
        if (caller.signal.aborted) throw new AgentError("failed", "Cancelled.")
        if ("reply" in outcome) return outcome.reply
        const { kind } = outcome.fault
        const renews = kind === "credentials" && authorized && attempt === 1 && this.#authorization.expire
        if (renews) this.#authorization.expire?.()
        else if (attempt >= attempts || kind === "credentials" || kind === "refused")
          throw this.#failure(request, outcome.fault)
        else if (kind === "down") await pause(FIRST_PAUSE_MS * attempt, caller.signal)
      }
    }
    return {
      url: (request) => this.url(request),
      bytes: async (request) => (await read(request)).bytes,
      json: async <Answer>(request: Request) => {
        const { json } = await read(request)
        if (typeof json === "object" && json !== null) return json as Answer
        throw this.#failure(request, { kind: "down", message: "what answers there is not its API" })
      },
    }
  }

  /** Sends the request once, whatever becomes of it. */
  async write(request: Request, caller: Caller): Promise<unknown> {
    // A token that turned out to be stale would call for a second try.
    this.#authorization.expire?.()
    const once: Transport = (url, sent) => this.#transport(url, { ...sent, once: true })
    const outcome = await this.#send(request, caller, once, true)
    if ("reply" in outcome) {
      const { json, bytes } = outcome.reply
      if (json !== undefined || bytes.length === 0) return json
      throw this.#failure(request, { kind: "down", message: "what answers there is not its API" }, MAY_BE_DONE)
    }
    if (caller.signal.aborted) throw new AgentError("failed", `Cancelled. ${MAY_BE_DONE}`)
    const isInDoubt = outcome.fault.kind === "down" && !outcome.unsent
    throw this.#failure(request, outcome.fault, isInDoubt ? MAY_BE_DONE : undefined)
  }

  async #send(request: Request, caller: Caller, transport: Transport, authorized: boolean): Promise<Outcome> {
    const url = this.url(request)
    const { action, guarded, reason } = caller.session.judge({ kind: "network", host: url.hostname })
    if (action === "deny" && guarded) throw new AgentError("failed", `Refused: ${reason}.`)
    const until = this.#limits.get(request.origin) ?? 0
    const wait = until - Date.now()
    if (wait > LONGEST_WAIT_MS) return { fault: { kind: "rate", until } }
    if (wait > 0) await pause(wait, caller.signal)

    const headers: Record<string, string> = { "user-agent": `agent/${this.#options.release.version}` }
    if (authorized) {
      headers.authorization = await this.#authorization.header(this.api(caller, { authorized: false }))
      this.#secrets.add(headers.authorization.replace(/^Bearer /, ""))
    }
    let reply: Reply
    try {
      reply = await exchange(transport, { url, request, headers }, caller.signal)
    } catch (error) {
      const unsent = CONNECTING.includes((error as NodeJS.ErrnoException | undefined)?.syscall ?? "")
      return { fault: { kind: error instanceof TooLarge ? "refused" : "down", message: messageOf(error) }, unsent }
    }
    const [usual, particular] = [faultOf(reply), this.#service.diagnose?.(reply)]
    const fault = particular ? { ...particular, until: usual?.until ?? particular.until } : usual
    if (fault?.kind === "rate") this.#limits.set(request.origin, fault.until ?? Date.now() + USUAL_WAIT_MS)
    return fault ? { fault } : { reply }
  }

  #failure(request: Request, fault: Fault, advice?: string): ServiceFailure {
    const hidden = { ...fault, message: this.hide(fault.message ?? "") }
    return new ServiceFailure(this.#party, this.url(request).host, hidden, advice)
  }
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return sleep(milliseconds, undefined, { signal }).catch(() => {
    throw new AgentError("failed", "Cancelled.")
  })
}
