import { existsSync, rmSync } from "node:fs"
import { rm } from "node:fs/promises"
import { join } from "node:path"
import { tryFileLock } from "@agent/config"
import { DISCARDED, discard, setAside } from "../discard.ts"
import { COPIES, copyEntries, makeRoom, worktreePath } from "../folder.ts"
import { gitText, succeeds } from "../git.ts"
import { inTurn } from "../in-turn.ts"
import type { Repository } from "./repository.ts"

/** The right to one copy's place, which ends with the process that holds it. */
export interface Lease {
  readonly path: string
  /** An index of our own, which the subagent's git cannot change. */
  readonly index: string
  /** Removes the copy and all that belongs to it. */
  end(): Promise<void>
}

const LOCK = ".lock"

/** Undefined when a live process holds it. Call it in turn, since the lock's file is deleted at the end. */
export function leaseCopy(repository: Repository, name: string): Lease | undefined {
  const { env, checkout } = repository
  makeRoom(checkout)
  // The last part is not resolved: if it is a link, the link is what gets removed.
  const path = join(worktreePath(checkout, COPIES), name)
  const [lock, index] = [`${path}${LOCK}`, `${path}.index`]
  const release = tryFileLock(lock)
  if (!release) return undefined
  async function end(): Promise<void> {
    let aside: string | undefined
    try {
      aside = setAside(checkout, path)
      await Promise.all([index, `${index}.lock`].map((file) => rm(file, { force: true })))
      await inTurn(env, checkout, async () => {
        // Git does not know of a copy that was never finished.
        await succeeds(gitText(repository, ["worktree", "remove", "--force", "--force", path]))
        rmSync(lock, { force: true })
      })
    } finally {
      release?.()
    }
    if (aside) await discard(env, aside)
  }
  return { path, index, end }
}

/** Removes the copies of processes that were killed, and what a deletion that was cut short has left. */
export async function removeAbandonedCopies(repository: Repository): Promise<void> {
  const { env, checkout } = repository
  const folder = worktreePath(checkout, COPIES)
  const entries = copyEntries(checkout)
  for (const entry of entries.filter((name) => /^[\w-]+\.lock$/.test(name))) {
    const lease = await inTurn(env, checkout, async () =>
      existsSync(join(folder, entry)) ? leaseCopy(repository, entry.slice(0, -LOCK.length)) : undefined,
    )
    await lease?.end()
  }
  await Promise.all(entries.filter((name) => name.endsWith(DISCARDED)).map((name) => discard(env, join(folder, name))))
}
