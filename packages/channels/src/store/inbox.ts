import { randomUUID } from "node:crypto"
import type { Records } from "@agent/core"
import type { Incoming } from "../service.ts"
import { MEMORY_MS } from "../time.ts"
import { table } from "./table.ts"

/** Written before a message goes to its session, so that the session's log can tell whether it arrived. */
export interface Attempt {
  readonly session: string
  /** The session's last entry at the time. */
  readonly after: number
  /** What the session was sent. */
  readonly text: string
  readonly kind: "message" | "command" | "continuation"
}

export interface Pending {
  readonly message: Incoming
  readonly receivedAt: number
  readonly attempt?: Attempt | undefined
}

/** Of a message that has been dealt with, only the time is left, by which a repeat is known. */
type Stored = Partial<Pending> & { readonly receivedAt: number; readonly receipt?: string }

export class Inbox {
  readonly #table
  #lastTime = 0

  constructor(records: Records, service: string) {
    this.#table = table<Stored>(records, `channel-inbox:${service}`)
  }

  /** Undefined for a repeat. Unless it `isKept`, only the message's id is stored. */
  async add(message: Incoming, isKept: boolean): Promise<Pending | undefined> {
    // The times also give the order.
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1)
    const [receivedAt, receipt] = [this.#lastTime, randomUUID()]
    const fresh = { receivedAt, receipt, ...(isKept && { message }) }
    const stored = await this.#table.update(message.id, (known) => known ?? fresh)
    return stored?.receipt === receipt ? { message, receivedAt } : undefined
  }

  async begin({ message }: Pending, attempt: Attempt): Promise<void> {
    await this.#table.update(message.id, (stored) => stored && { ...stored, attempt })
  }

  async finish({ message, receivedAt }: Pending): Promise<void> {
    await this.#table.update(message.id, () => ({ receivedAt }))
  }

  /** The oldest first. */
  async pending(): Promise<Pending[]> {
    const stored = (await this.#table.all()).map(([, value]) => value)
    return stored.filter((each): each is Pending => "message" in each).sort((a, b) => a.receivedAt - b.receivedAt)
  }

  async prune(): Promise<void> {
    for (const [key, { message, receivedAt }] of await this.#table.all())
      if (!message && receivedAt < Date.now() - MEMORY_MS) await this.#table.update(key, () => undefined)
  }
}
