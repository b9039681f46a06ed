import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { SessionInfo } from "@agent/core"
import { writeWhole } from "./generation.ts"
import { type IsNeeded, neededBy } from "./needed.ts"
import { textIfFile } from "./project.ts"
import { ABANDONED_AFTER_MS, ageOf, trim } from "./trim.ts"

/** Copies of single files are small and all that is left of a rewind by then, so they go on a little past the cap. */
const CAP_FOR_FILES = 1.25

export type StoredSessions = () => Promise<readonly SessionInfo[]>

/** Keeps the store within its cap, without deleting what a stored session may rewind to. */
export class Room {
  readonly #folder: string
  readonly #maxBytes: number
  readonly #sessions: StoredSessions
  /** Exists while the store is over its cap, and tells every process its size. */
  readonly #fullFile: string
  #untrimmedBytes = 0

  constructor(folder: string, maxBytes: number, sessions: StoredSessions) {
    this.#folder = folder
    this.#maxBytes = maxBytes
    this.#sessions = sessions
    this.#fullFile = join(folder, "full")
  }

  add(bytes: number): void {
    this.#untrimmedBytes += bytes
  }

  /** Enforces the cap, once much was added or nobody has for a while. */
  async tidy(inUse: readonly string[]): Promise<void> {
    const stamp = join(this.#folder, "trimmed")
    if (this.#untrimmedBytes < this.#maxBytes / 100 && ageOf(stamp) < ABANDONED_AFTER_MS) return
    writeFileSync(stamp, "")
    await this.#trim(this.#maxBytes, inUse)
  }

  /** Throws if the store is full. It looks again first, since sessions may have been removed. */
  async requireForSnapshot(inUse: readonly string[]): Promise<void> {
    if (this.#bytesWhenFull > 0 && (await this.#trim(this.#maxBytes, inUse)) > this.#maxBytes) throw this.#full()
  }

  requireForFile(): void {
    if (this.#bytesWhenFull > this.#maxBytes * CAP_FOR_FILES) throw this.#full()
  }

  /** Deletes the least recently used down to half of the cap, needed or not. Resolves with the bytes that remain. */
  free(inUse: readonly string[]): Promise<number> {
    return this.#trim(this.#maxBytes / 2, inUse, async () => () => false)
  }

  get #bytesWhenFull(): number {
    return Number(textIfFile(this.#fullFile))
  }

  #full(): Error {
    return new Error(
      `the store's ${this.#maxBytes / 1e6} MB are full of snapshots that stored sessions need (remove old sessions, or drop the oldest snapshots with /rewind free)`,
    )
  }

  async #trim(
    maxBytes: number,
    inUse: readonly string[],
    needed = async (): Promise<IsNeeded> => neededBy(await this.#sessions()),
  ): Promise<number> {
    this.#untrimmedBytes = 0
    const bytes = await trim(this.#folder, { maxBytes, inUse, needed })
    if (bytes > this.#maxBytes) writeWhole(this.#fullFile, String(bytes))
    else rmSync(this.#fullFile, { force: true })
    return bytes
  }
}
