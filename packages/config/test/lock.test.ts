import { mkdirSync, rmSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test, vi } from "vitest"
import { tryFileLock, waitForFileLock } from "../src/file-lock.ts"
import { withLock } from "../src/lock.ts"

vi.mock("node:fs", async (original) => {
  const fs = await original()
  return { ...fs, statSync: vi.fn(fs.statSync) }
})

function staleLock() {
  const lock = join(temporaryFolder(), "file.lock")
  mkdirSync(lock)
  utimesSync(lock, 1, 1)
  return lock
}

test("the lock of a holder that died is taken over", async () => {
  expect(await withLock(staleLock(), async () => "done")).toBe("done")
})

test("a waiter that found a lock stale leaves it to another that has taken it since", async () => {
  const lock = staleLock()
  const stale = statSync(lock)
  statSync.mockClear().mockImplementationOnce(() => {
    rmSync(lock, { recursive: true })
    mkdirSync(lock)
    return stale
  })
  const work = vi.fn(async () => undefined)
  const waiting = withLock(lock, work)
  await vi.waitUntil(() => work.mock.calls.length > 0 || statSync.mock.calls.length > 4, { timeout: 20_000 })
  expect(work).not.toHaveBeenCalled()
  rmSync(lock, { recursive: true })
  await waiting
  expect(work).toHaveBeenCalledOnce()
})

test("a wait for a file lock is announced once, and ends with the lock or with its signal", async () => {
  const file = join(temporaryFolder(), "lock")
  const [onWait, stop] = [vi.fn(), new AbortController()]
  const release = await waitForFileLock(file, { onWait })
  const [stopped, next] = [waitForFileLock(file, { signal: stop.signal }), waitForFileLock(file, { onWait })]
  stop.abort()
  await expect(stopped).rejects.toThrow(/aborted/)
  release()
  const releaseNext = await next
  expect([tryFileLock(file), onWait.mock.calls.length]).toEqual([undefined, 1])
  releaseNext()
})
