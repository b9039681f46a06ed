import { hash } from "node:crypto"
import { existsSync } from "node:fs"
import { mkdir, rm, writeFile } from "node:fs/promises"
import { dirname, join } from "node:path"
import type { Paths } from "@agent/config"
import type { Declared } from "./entries/gather.ts"

/** How long a server gets to start before a turn goes ahead without it, and how long a search or a listing waits. */
export const patienceMs = 5000

/** Remembers, across processes, that a server kept a turn waiting in vain. A changed entry starts with a clean slate. */
export class SilenceNote {
  /** It gave no answer at its last start. */
  readonly wasSilent: boolean
  readonly #file: string
  readonly #limitMs: number

  constructor(paths: Paths, { entry, origin }: Declared) {
    this.#file = join(paths.state, "silent-servers", hash("sha1", JSON.stringify([entry, origin])))
    this.#limitMs = Math.min(patienceMs, (entry.timeout ?? Number.POSITIVE_INFINITY) * 1000)
    this.wasSilent = existsSync(this.#file)
  }

  /** Resolves when the start is over, however it went. A note that cannot be kept only costs another wait. */
  async watch(starting: Promise<unknown>): Promise<void> {
    let noting: Promise<unknown> | undefined
    const timer = setTimeout(() => {
      noting = mkdir(dirname(this.#file), { recursive: true })
        .then(() => writeFile(this.#file, ""))
        .catch(() => {})
    }, this.#limitMs).unref()
    const [{ status }] = await Promise.allSettled([starting])
    clearTimeout(timer)
    await noting
    if (status === "fulfilled" && (noting || this.wasSilent)) await rm(this.#file, { force: true }).catch(() => {})
  }
}
