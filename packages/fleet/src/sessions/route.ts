import { connect, type LinkState, type RemoteEngine } from "@agent/acp"
import {
  AgentError,
  type Client,
  hasCode,
  type OpenOptions,
  type SessionEvent,
  type SubscribeOptions,
} from "@agent/core"
import { dialSession, type Reach } from "./dial.ts"

type Listener = (event: SessionEvent) => void

/** How long a call waits for its session to be taken over. */
const TAKEOVER_MS = 45_000

/** What a worker sends to bring a new listener up to date, and the server's hub sends too. */
const isCatchUp = ({ type }: SessionEvent): boolean => type === "text" || type === "thinking" || type === "tool-start"

/** The way to one session. After a takeover its link dials the new holder, and its listeners catch up from the log. */
export class Route {
  readonly questions = new Set<string>()
  id = ""
  #remote: RemoteEngine | undefined
  #reconnecting: PromiseWithResolvers<void> | undefined
  readonly #listeners = new Map<Listener, () => void>()
  #isRejoining = false
  #hasListened = false
  #isClosing = false

  async open(reach: Reach, options: OpenOptions, onEnd: () => void): Promise<void> {
    const dial = async (): Promise<Awaited<ReturnType<typeof dialSession>>["end"]["stream"]> => {
      // The session's end cuts the connection, and dialling would open it again.
      if (this.#isClosing) throw new AgentError("no-session", `Session ${this.id} is closed.`)
      const again = this.id ? { resume: this.id, extras: options.extras } : undefined
      const { id, end } = await dialSession(reach, again ?? options).catch((error: unknown) => {
        // An `AgentError` ends the link, and these may pass.
        const mayPass = again && (hasCode(error, "busy") || hasCode(error, "storage"))
        throw mayPass ? new Error(error.message) : error
      })
      this.id = id
      return end.stream
    }
    const onState = (state: LinkState, problem?: string): void => {
      this.#reconnecting?.resolve()
      this.#reconnecting = state === "reconnecting" ? Promise.withResolvers() : undefined
      if (state !== "closed") return
      onEnd()
      for (const listener of this.#listeners.keys()) {
        listener({ type: "rejoined" })
        listener({
          type: "notice",
          level: "warning",
          text: `The session's worker is gone, and no other could open it. ${problem}`,
        })
      }
    }
    this.#remote = await connect(dial, { reconnect: true, onState })
  }

  /** A call that is made between two holders waits for the next, since it has certainly not run. */
  async client(): Promise<Client> {
    if (this.#reconnecting) {
      const { promise } = this.#reconnecting
      await new Promise((resolve, reject) => {
        const late = new AgentError("busy", `Session ${this.id} is waiting for a worker to take it over.`)
        const timer = setTimeout(reject, TAKEOVER_MS, late)
        void promise.then(resolve).then(() => clearTimeout(timer))
      })
    }
    if (!this.#remote) throw new AgentError("no-session", `Session ${this.id} is not open.`)
    return this.#remote.client
  }

  async subscribe(listener: Listener, options?: SubscribeOptions): Promise<() => void> {
    const isFirst = !this.#hasListened
    this.#hasListened = true
    let isSubscribed = false
    const own: Listener = (event) => listener(event)
    const receive: Listener = (event) => {
      if (event.type === "question") this.questions.add(event.question.id)
      if (event.type === "question-closed") this.questions.delete(event.id)
      if (isFirst) this.#shareOpeningNotices(event, own)
      if (isFirst || isSubscribed || !isCatchUp(event)) own(event)
    }
    const stop = await (await this.client()).subscribe(this.id, receive, options)
    isSubscribed = true
    this.#listeners.set(own, stop)
    return () => {
      this.#listeners.delete(own)
      stop()
    }
  }

  /** Ends the session too, unless a job or a client of another server is using it. */
  async close(): Promise<void> {
    this.#isClosing = true
    for (const stop of this.#listeners.values()) stop()
    this.#listeners.clear()
    if (!this.#reconnecting) await this.#remote?.service("leave", { id: this.id }).catch(() => undefined)
    await this.disconnect()
  }

  async disconnect(): Promise<void> {
    this.#listeners.clear()
    await this.#remote?.close()
  }

  /** A new holder tells only its first listener of such things as a folder that is not the one it was. */
  #shareOpeningNotices(event: SessionEvent, first: Listener): void {
    if (event.type === "rejoined" || event.type === "queue") this.#isRejoining = event.type === "rejoined"
    if (!this.#isRejoining || event.type !== "notice") return
    for (const listener of this.#listeners.keys()) if (listener !== first) listener(event)
  }
}
