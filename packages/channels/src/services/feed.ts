import { inOrder } from "@agent/core"

/** The work of one connection, done in order. The first failure ends it, so that nothing is skipped. */
export class Feed {
  readonly #outcome = Promise.withResolvers<void>()
  readonly #inOrder = inOrder()
  readonly ended: Promise<void> = this.#outcome.promise
  isOver = false

  constructor(signal: AbortSignal) {
    if (signal.aborted) this.end()
    signal.addEventListener("abort", () => this.end(), { once: true })
  }

  add(work: () => Promise<unknown>): void {
    void this.#inOrder(async () => {
      if (!this.isOver) await work().catch((error: unknown) => this.end(error))
    })
  }

  end(error?: unknown): void {
    this.isOver = true
    if (error) this.#outcome.reject(error)
    else this.#outcome.resolve()
  }
}
