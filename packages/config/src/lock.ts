import { mkdirSync, rmSync, statSync, utimes } from "node:fs"
import { dirname } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { tryFileLock } from "./file-lock.ts"

const HEARTBEAT_MS = 2000
/** A holder that has given no sign of life for longer than this has died. */
const STALE_MS = 20_000

function isStale(lock: string): boolean {
  const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
  return Math.abs(Date.now() - since) > STALE_MS
}

/** One waiter at a time, who looks again: another may have removed the stale lock and taken a new one. */
function removeStale(lock: string): void {
  const release = tryFileLock(`${lock}-stale`)
  try {
    if (release && isStale(lock)) rmSync(lock, { recursive: true, force: true })
  } finally {
    release?.()
  }
}

function tryLock(lock: string): boolean {
  try {
    mkdirSync(lock)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error
    if (isStale(lock)) removeStale(lock)
    return false
  }
}

/** Runs `work` while no other process holds `lock`, a folder that exists for that long. */
export async function withLock<Result>(lock: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(dirname(lock), { recursive: true, mode: 0o700 })
  while (!tryLock(lock)) await sleep(10)
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date(), () => undefined), HEARTBEAT_MS).unref()
  try {
    return await work()
  } finally {
    clearInterval(heartbeat)
    rmSync(lock, { recursive: true, force: true })
  }
}
