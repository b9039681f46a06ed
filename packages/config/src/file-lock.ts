import { mkdirSync } from "node:fs"
import { dirname } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"

const SQLITE_BUSY = 5
const RETRY_MS = 25

/**
 * Takes a lock that the system drops when its holder dies, so there is no stale lock to wait out and no process id to
 * guess about. An open transaction on an empty database is Node's one portable way to that. The file stays behind.
 * Returns a way to release it, or undefined when someone else holds it.
 */
export function tryFileLock(file: string): (() => void) | undefined {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(file)
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE")
    return () => database.close()
  } catch (error) {
    database.close()
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined
    throw error
  }
}

/** Resolves with a way to release the lock. `onWait` is called once, if someone else holds it. */
export async function waitForFileLock(
  file: string,
  { signal, onWait }: { readonly signal?: AbortSignal; onWait?(): void } = {},
): Promise<() => void> {
  let release = tryFileLock(file)
  if (!release) onWait?.()
  for (; !release; release = tryFileLock(file)) await sleep(RETRY_MS, undefined, { signal })
  return release
}
