import { AgentError, messageOf, type SessionEvent } from "@agent/core/front-end"
import { type ClientConnection, client, PROTOCOL_VERSION, type Stream } from "@agentclientprotocol/sdk"
import {
  type Attached,
  type Call,
  type CallName,
  type LinkMessage,
  linkMethods,
  maxMessageBytes,
  type ServerFacts,
} from "./protocol.ts"

export type LinkState = "connected" | "reconnecting" | "closed"

/** Opens a connection. If it throws an `AgentError`, as for a revoked token, no other is tried. */
export type Dial = () => Stream | Promise<Stream>

export interface LinkListener {
  event(subscription: number, event: SessionEvent): void
  /** The server no longer had the link, so its subscriptions are gone. Other calls wait for this to resolve. */
  replaced(): Promise<unknown>
  state(state: LinkState, problem?: string): void
}

interface Pending extends Call {
  resolve(value: unknown): void
  reject(error: Error): void
}

const [firstRetryMs, longestRetryMs] = [100, 5000]
/** The server answers well within this, with news or without. A network that vanishes closes no socket. */
const silenceMs = 60_000
const quietly = (): void => undefined

/** The client's end of a link. With `redials`, it outlives its connections. */
export class ClientLink {
  facts: ServerFacts = { version: "", cwd: "" }
  readonly #dial: Dial
  readonly #redials: boolean
  readonly #listener: LinkListener
  readonly #pending = new Map<number, Pending>()
  #connection: ClientConnection | undefined
  #id: string | undefined
  #lastCall = 0
  #received = 0
  #ended: AgentError | undefined
  #outage: PromiseWithResolvers<void> | undefined
  #rejoining: Promise<unknown> | undefined

  constructor(dial: Dial, redials: boolean, listener: LinkListener) {
    this.#dial = dial
    this.#redials = redials
    this.#listener = listener
  }

  async open(): Promise<void> {
    void this.#keepUp(await this.#connect())
  }

  /** Present during an outage, until the sessions are open again. */
  get recovery(): Promise<void> | undefined {
    return this.#outage?.promise
  }

  /** `onNumber` hears the call's number before any event that it causes. */
  async call(name: CallName, given: readonly unknown[], onNumber?: (number: number) => void): Promise<unknown> {
    if (this.#ended) throw this.#ended
    const json = JSON.stringify(given.slice(0, given.findLastIndex((each) => each !== undefined) + 1))
    // The server would hang up, and the call be sent again for ever.
    if (new Blob([json]).size > maxMessageBytes - 1000)
      throw new AgentError("usage", `The message is larger than ${maxMessageBytes / 2 ** 20} MB.`)
    const call = { number: ++this.#lastCall, name, args: JSON.parse(json) }
    onNumber?.(call.number)
    return new Promise((resolve, reject) => {
      this.#pending.set(call.number, { ...call, resolve, reject })
      this.#send(call)
    })
  }

  async close(): Promise<void> {
    const connection = this.#connection
    this.#end(new AgentError("failed", "The connection is closed."))
    const farewell = connection?.agent.request(linkMethods.call, { number: ++this.#lastCall, name: "detach", args: [] })
    const timer = setTimeout(() => connection?.close(), 1000)
    await farewell?.catch(quietly)
    clearTimeout(timer)
    connection?.close()
  }

  #send({ number, name, args }: Call): void {
    const connection = this.#connection
    connection?.agent.request(linkMethods.call, { number, name, args }).catch((error) => connection.close(error))
  }

  async #connect(): Promise<ClientConnection> {
    const connection = client({ name: "agent" }).connect(await this.#dial())
    const timer = setTimeout(() => connection.close(new Error("The server did not answer.")), silenceMs)
    try {
      await connection.agent.request("initialize", { protocolVersion: PROTOCOL_VERSION })
      const { link, lastCall, ...facts } = await connection.agent.request<Attached>(linkMethods.attach, {
        ...(this.#id && { link: this.#id }),
      })
      if (this.#ended) throw this.#ended
      const isReplaced = this.#id !== undefined && this.#id !== link
      if (isReplaced) {
        this.#received = 0
        // Whether they ran is unknown, so they are not sent again.
        this.#fail(
          new AgentError("disconnected", "The connection was lost. What the session shows is what the server has."),
        )
      }
      ;[this.#id, this.facts, this.#connection] = [link, facts, connection]
      for (const call of this.#pending.values()) if (call.number > lastCall) this.#send(call)
      if (isReplaced) this.#rejoining = this.#listener.replaced()
      return connection
    } catch (error) {
      connection.close()
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  async #keepUp(first: ClientConnection): Promise<void> {
    for (let connection: ClientConnection | undefined = first; connection; connection = await this.#reconnect()) {
      const problem = await this.#receive(connection).catch(messageOf)
      this.#connection = undefined
      if (this.#ended) return
      connection.close()
      if (!this.#redials) return this.#end(new AgentError("disconnected", `The connection was lost: ${problem}`))
      this.#outage ??= Promise.withResolvers()
      this.#listener.state("reconnecting", problem)
    }
  }

  async #reconnect(): Promise<ClientConnection | undefined> {
    for (let wait = firstRetryMs; !this.#ended; wait = Math.min(wait * 2, longestRetryMs)) {
      // The spread keeps a server's clients from all coming back at once.
      await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random() / 2)))
      try {
        if (this.#ended) break
        const connection = await this.#connect()
        void this.#recover(connection)
        return connection
      } catch (error) {
        if (error instanceof AgentError) this.#end(error)
      }
    }
    return undefined
  }

  async #recover(connection: ClientConnection): Promise<void> {
    await this.#rejoining
    if (this.#connection !== connection || this.#ended) return
    this.#outage?.resolve()
    this.#outage = undefined
    this.#listener.state("connected")
  }

  async #receive(connection: ClientConnection): Promise<never> {
    for (;;) {
      const timer = setTimeout(() => connection.close(new Error("The server went silent.")), silenceMs)
      const { messages } = await connection.agent
        .request<{ messages: LinkMessage[] }>(linkMethods.receive, { received: this.#received })
        .finally(() => clearTimeout(timer))
      for (const message of messages) {
        this.#received++
        if ("event" in message) this.#listener.event(message.to, message.event)
        else this.#settle(message)
      }
    }
  }

  #settle(message: Exclude<LinkMessage, { event: unknown }>): void {
    const pending = this.#pending.get(message.call)
    this.#pending.delete(message.call)
    if ("error" in message) pending?.reject(new AgentError(message.error.code, message.error.message))
    else pending?.resolve(message.value)
  }

  #fail(error: AgentError): void {
    for (const { reject } of this.#pending.values()) reject(error)
    this.#pending.clear()
  }

  #end(error: AgentError): void {
    if (this.#ended) return
    this.#ended = error
    this.#fail(error)
    this.#outage?.resolve()
    this.#listener.state("closed", error.message)
  }
}
