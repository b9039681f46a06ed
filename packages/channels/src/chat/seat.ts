import { hasCode, type SessionEvent, type SessionSnapshot } from "@agent/core"
import type { ChatRecord } from "../store/chats.ts"
import type { Desk } from "./desk.ts"

/** A chat's place in its session: which one that is, and the subscription to it. */
export class Seat {
  session: string | undefined
  readonly #desk: Desk
  readonly #chat: string
  readonly #hear: (event: SessionEvent) => void
  #stopListening: (() => void) | undefined

  constructor(desk: Desk, chat: string, hear: (event: SessionEvent) => void) {
    this.#desk = desk
    this.#chat = chat
    this.#hear = hear
  }

  /** Undefined with no open session. */
  async snapshot(): Promise<SessionSnapshot | undefined> {
    return this.session ? this.#desk.client.snapshot(this.session).catch(() => undefined) : undefined
  }

  /**
   * Joins the chat's session, or a new one if it has none. What was said there meanwhile, as in a terminal, is not for
   * the chat. Only a turn of its own that was cut short is replayed, from entry `replayAfter`.
   */
  async take(replayAfter?: number): Promise<SessionSnapshot> {
    const { client, chats } = this.#desk
    const seated = await this.snapshot()
    if (seated) return seated
    this.#stopListening?.()
    const record = await chats.get(this.#chat)
    const { info } = await this.#open(record)
    const replays = replayAfter !== undefined && info.id === record?.session
    const after = replays ? Math.max(replayAfter, record.relayed ?? 0) : info.seq
    await this.#note({ session: info.id, relayed: after, isOpen: true })
    // It was the last server's end that stopped the turn, and not a person.
    const isOldStop = (event: SessionEvent): boolean =>
      event.type === "turn-end" && event.status === "interrupted" && event.seq <= info.seq
    const hear = (event: SessionEvent): void => (isOldStop(event) ? undefined : this.#hear(event))
    this.#stopListening = await client.subscribe(info.id, hear, { after, answers: true })
    this.session = info.id
    return client.snapshot(info.id)
  }

  /** With no session, the next message starts one. So it does in place of a blank one, which is not of a chat's kind. */
  async moveTo(wanted: string | undefined): Promise<void> {
    const { client } = this.#desk
    // The engine finds the folder for the next session through the one that switched, so that has to be open still.
    const info = wanted ? (await client.open({ resume: wanted })).info : undefined
    const session = info && (info.seq || info.name || info.kind || info.forkedFrom) ? info.id : undefined
    if (wanted && !session) await client.leave(wanted)
    await this.leave()
    await this.#note({ session, relayed: undefined, isOpen: false })
    if (session) await this.take()
  }

  /** Leaves the record as it is, so that the next server comes back to the session. */
  async leave(): Promise<void> {
    const { session } = this
    this.#stopListening?.()
    this.session = undefined
    if (session) await this.#desk.client.leave(session)
  }

  async retire(): Promise<void> {
    await this.leave()
    await this.#note({ isOpen: false })
  }

  async #note(change: Partial<ChatRecord>): Promise<void> {
    await this.#desk.chats.update(this.#chat, (record) => record && { ...record, ...change })
  }

  async #open(record: ChatRecord | undefined): Promise<SessionSnapshot> {
    const { client, service, folder } = this.#desk
    try {
      if (record?.session) return await client.open({ resume: record.session })
    } catch (error) {
      if (!hasCode(error, "no-session")) throw error
    }
    const name = `${service.label}: ${record?.isGroup ? this.#chat : record?.owner.name}`
    return client.open({ kind: "gateway", cwd: folder(), name })
  }
}
