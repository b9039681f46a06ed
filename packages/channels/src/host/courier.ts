import { inOrder } from "@agent/core"
import { type Adapter, ServiceError } from "../service.ts"
import type { Letter, Outbox } from "../store/outbox.ts"
import { backoff, DAY } from "../time.ts"

export interface CourierOptions {
  readonly outbox: Outbox
  readonly retryMs: number
  adapter(): Adapter | undefined
  complain(what: string, error: unknown): void
}

const PATIENCE_MS = 3 * DAY

/** Sends what is in the outbox. Each chat's letters keep their order, and a chat that fails holds up no other. */
export class Courier {
  readonly #options: CourierOptions
  readonly #setbacks = new Map<string, { readonly failures: number; readonly until: number }>()
  readonly #inOrder = inOrder()
  #next: Promise<void> | undefined

  constructor(options: CourierOptions) {
    this.#options = options
  }

  /** Resolves when all that was posted before the call has been tried. */
  deliver(): Promise<void> {
    this.#next ??= this.#inOrder(() => {
      this.#next = undefined
      return this.#round().catch((error: unknown) => this.#options.complain("The outbox failed", error))
    })
    return this.#next
  }

  async #round(): Promise<void> {
    const { outbox, retryMs, complain } = this.#options
    const held = new Set([...this.#setbacks].flatMap(([chat, { until }]) => (until > Date.now() ? chat : [])))
    for (const [key, letter] of await outbox.letters.all()) {
      const { chat } = letter.place
      if (held.has(chat)) continue
      try {
        if (!(await this.#send(key, letter))) return
      } catch (error) {
        const known = error instanceof ServiceError ? error : undefined
        if (known?.kind !== "refused" && Date.now() < letter.postedAt + PATIENCE_MS) {
          const failures = (this.#setbacks.get(chat)?.failures ?? 0) + 1
          this.#setbacks.set(chat, { failures, until: Date.now() + (known?.waitMs || backoff(retryMs, failures)) })
          held.add(chat)
          if (failures > 2) complain(`A message to ${chat} is waiting to be sent`, error)
          continue
        }
        complain(`A message to ${chat} was given up`, error)
      }
      this.#setbacks.delete(chat)
      await outbox.letters.update(key, () => undefined)
    }
  }

  /** False when there is nothing to send it with. */
  async #send(key: string, { place, markdown, buttons, sent }: Letter): Promise<boolean> {
    const { outbox, adapter } = this.#options
    const parts = adapter()?.format(markdown)
    for (const [index, text] of parts?.entries() ?? []) {
      if (index < sent) continue
      const sender = adapter()
      if (!sender) return false
      const isLast = index + 1 === parts?.length
      await sender.send(place, { text, buttons: isLast ? buttons : [], key: `${key}${index}` })
      if (!isLast) await outbox.letters.update(key, (letter) => letter && { ...letter, sent: index + 1 })
    }
    return parts !== undefined
  }
}
