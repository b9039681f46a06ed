import { AgentError, type Client, type JsonObject, messageOf } from "@agent/core"
import { argumentsOf } from "./arguments.ts"
import { Outbox } from "./outbox.ts"
import type { Call, LinkMessage } from "./protocol.ts"

/** Who is on the other end of a connection. */
export interface Caller {
  /** The paired device's id. Absent for one who has the server's secret, or needs none. */
  readonly device?: string | undefined
}

/** Something that a host offers its clients beside sessions. `input` is unchecked, and the result is sent as JSON. */
export type Service = (input: JsonObject, caller: Caller) => unknown
export type Services = Readonly<Record<string, Service>>

export interface LinkOptions {
  readonly client: Client
  readonly services: Services
  readonly caller: Caller
  /** The link ends when its client has not been heard from for this long. */
  readonly lingerMs: number
  readonly onEnd: () => void
}

/** The server's end of a link: runs each call once, and queues results and events for the client to fetch. */
export class ServerLink {
  readonly caller: Caller
  lastCall = 0
  readonly #options: LinkOptions
  readonly #outbox = new Outbox()
  readonly #subscriptions = new Map<number, Promise<() => void>>()
  readonly #timer: NodeJS.Timeout
  #isEnded = false

  constructor(options: LinkOptions) {
    this.#options = options
    this.caller = options.caller
    this.#timer = setTimeout(() => this.end(), options.lingerMs).unref()
  }

  call(call: Call): void {
    if (call.number <= this.lastCall) return
    this.lastCall = call.number
    this.#run(call).then(
      (value) => this.#send({ call: call.number, value }),
      (error: unknown) => {
        const code = error instanceof AgentError ? error.code : "failed"
        this.#send({ call: call.number, error: { code, message: messageOf(error) } })
      },
    )
  }

  receive(received: number): Promise<LinkMessage[]> {
    this.#timer.refresh()
    return this.#outbox.take(received)
  }

  /** Its turns go on. */
  end(): void {
    if (this.#isEnded) return
    this.#isEnded = true
    clearTimeout(this.#timer)
    this.#outbox.close()
    for (const number of this.#subscriptions.keys()) void this.#unsubscribe(number)
    this.#options.onEnd()
  }

  async #run({ number, name, args }: Call): Promise<unknown> {
    const { client, services, caller } = this.#options
    switch (name) {
      case "subscribe": {
        const [id, options] = argumentsOf(name, args)
        const before = options?.after ?? client.snapshot(id).then(({ info }) => info.seq)
        const subscribed = client.subscribe(id, (event) => this.#send({ to: number, event }), options)
        this.#subscriptions.set(number, subscribed)
        // The client needs a place in the log to catch up from, even if no entry ever reaches it.
        return { seq: (await Promise.all([before, subscribed]))[0] }
      }
      case "unsubscribe":
        return this.#unsubscribe(argumentsOf(name, args)[0])
      case "detach":
        return this.end()
      case "service": {
        const [service, input = {}] = argumentsOf(name, args)
        if (!Object.hasOwn(services, service)) throw new AgentError("unsupported", `This server has no "${service}".`)
        return services[service]?.(input, caller)
      }
      default:
        return (client[name] as (...given: readonly unknown[]) => Promise<unknown>)(...argumentsOf(name, args))
    }
  }

  async #unsubscribe(number: number): Promise<void> {
    const subscribed = this.#subscriptions.get(number)
    this.#subscriptions.delete(number)
    ;(await subscribed?.catch(() => undefined))?.()
  }

  #send(message: LinkMessage): void {
    if (!this.#isEnded && !this.#outbox.add(message)) this.end()
  }
}
