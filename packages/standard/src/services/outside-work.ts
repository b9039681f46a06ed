import { once } from "node:events"
import { AgentError } from "@agent/core"

/** What a host runs outside its sessions, such as a schedule. At shutdown it gets the same time to end as a turn. */
export class OutsideWork {
  readonly #running = new Set<Promise<unknown>>()
  readonly #draining = new AbortController()
  readonly #stopping = new AbortController()

  /** Aborts when nothing new should start. */
  get draining(): AbortSignal {
    return this.#draining.signal
  }

  get stopped(): AbortSignal {
    return this.#stopping.signal
  }

  async run<Value>(work: (stopped: AbortSignal) => Promise<Value>): Promise<Value> {
    if (this.draining.aborted) throw new AgentError("busy", "The server is shutting down.")
    const running = work(this.stopped)
    this.#running.add(running)
    return running.finally(() => this.#running.delete(running))
  }

  /** Takes no more work, and resolves when what runs has ended or the signal aborts. */
  async drain(impatience: AbortSignal): Promise<void> {
    this.#draining.abort()
    await Promise.race([Promise.allSettled(this.#running), impatience.aborted || once(impatience, "abort")])
  }

  /** Interrupts what runs, and resolves when that has recorded its end. */
  async stop(): Promise<void> {
    this.#draining.abort()
    this.#stopping.abort()
    await Promise.allSettled(this.#running)
  }
}
