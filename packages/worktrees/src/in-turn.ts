import { hash } from "node:crypto"
import { join } from "node:path"
import { type Environment, pathsOf, waitForFileLock } from "@agent/config"

/** All processes take turns: git trips over a worktree that is half added or removed, and two merges would race. */
export async function inTurn<Value>(env: Environment, checkout: string, work: () => Promise<Value>): Promise<Value> {
  const release = await waitForFileLock(join(pathsOf(env).state, "worktree-locks", hash("sha1", checkout)))
  return work().finally(release)
}
