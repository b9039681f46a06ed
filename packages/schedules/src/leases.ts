import { randomUUID } from "node:crypto"
import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { tryFileLock } from "@agent/config"

export interface Lease extends AsyncDisposable {
  readonly id: string
}

/**
 * Tells whether the process behind a record is alive. Each lease has a file of its own, which nobody else knows of
 * until it is held, so asking about one can never stand in the way of taking one.
 */
export class Leases {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  take(): Lease {
    const id = randomUUID()
    const release = this.#lock(id)
    if (!release) throw new Error(`Could not take a lock in ${this.#folder}.`)
    return { id, [Symbol.asyncDispose]: async () => release() }
  }

  isHeld(id: string): boolean {
    if (!existsSync(join(this.#folder, id))) return false
    const release = this.#lock(id)
    release?.()
    return !release
  }

  #lock(id: string): (() => void) | undefined {
    const file = join(this.#folder, id)
    const release = tryFileLock(file)
    if (!release) return undefined
    return () => {
      release()
      rmSync(file, { force: true })
    }
  }
}
