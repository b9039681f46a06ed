import type { Fault, Pairing } from "@agent/browser/protocol"
import { readChoices, saveStatus } from "../stored.ts"
import { Session } from "./session.ts"
import type { Tab } from "./tab.ts"

const EVERY_MS = 1_000
/** Other sessions may be waiting for the port that this one has just given up. */
const AFTER_ANSWER_MS = 250
const PATIENCE_MS = 5_000

/** Undefined when nothing listens. Chrome logs each WebSocket that fails and delays the next, so this knocks first. */
async function connect(port: number): Promise<WebSocket | undefined> {
  const signal = AbortSignal.timeout(PATIENCE_MS)
  const knock = fetch(`http://127.0.0.1:${port}/`, { method: "HEAD", credentials: "omit", redirect: "error", signal })
  if (!(await knock.catch(() => undefined))) return undefined
  const socket = new WebSocket(`ws://127.0.0.1:${port}/`)
  const deadline = setTimeout(() => socket.close(), PATIENCE_MS)
  const opened = await new Promise((resolve) => {
    socket.onopen = () => resolve(true)
    socket.onclose = () => resolve(false)
  })
  clearTimeout(deadline)
  return opened ? socket : undefined
}

/** Dials the paired port for as long as there is one. Each session that answers gets a connection of its own. */
export class Dialer {
  readonly sessions = new Set<Session>()
  #fault: Fault | undefined
  #running = false
  /** Counts pairings, so that a handshake under an old one comes to nothing. */
  #epoch = 0
  #endPause: (() => void) | undefined

  tabs(id: number | undefined): Tab[] {
    return [...this.sessions].flatMap(({ attached }) => (id !== undefined && attached.get(id)) || [])
  }

  start(): void {
    if (this.#running) return
    this.#running = true
    this.#publish()
    void this.#run().finally(() => {
      this.#running = false
    })
  }

  hangUp(): void {
    this.#epoch += 1
    this.#endPause?.()
    this.#fault = undefined
    for (const { channel } of this.sessions) channel.close()
    this.#publish()
  }

  async #run(): Promise<void> {
    // Reading the storage each time also keeps Chrome from stopping the worker as idle.
    for (let { pairing } = await readChoices(); pairing; { pairing } = await readChoices()) {
      const pauseMs = (await this.#dial(pairing)) ? AFTER_ANSWER_MS : EVERY_MS
      await new Promise<void>((resolve) => {
        this.#endPause = resolve
        setTimeout(resolve, pauseMs)
      })
    }
  }

  async #dial({ port, token }: Pairing): Promise<boolean> {
    const epoch = this.#epoch
    const socket = await connect(port)
    if (!socket) return false
    const session = new Session(socket, token, () => this.#publish())
    if (epoch !== this.#epoch) session.channel.close()
    this.sessions.add(session)
    void session.channel.closed.then((fault) => {
      session.release()
      this.sessions.delete(session)
      if (epoch === this.#epoch) this.#fault = fault
      this.#publish()
    })
    if (!(await session.channel.opened)) return false
    this.#fault = undefined
    this.#publish()
    return true
  }

  #publish(): void {
    const sessions = [...this.sessions].flatMap(({ status }) => status ?? [])
    void saveStatus({ sessions, fault: this.#fault ?? null })
    void chrome.action.setBadgeText({ text: sessions.length > 0 ? String(sessions.length) : "" })
  }
}
