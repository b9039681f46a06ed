import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { lstatSync, mkdirSync, renameSync } from "node:fs"
import { join } from "node:path"
import type { Environment } from "@agent/config"
import { AgentError } from "@agent/core"
import { COPIES, worktreePath } from "./folder.ts"

/** Ends the name of a folder that is only waiting to be deleted. */
export const DISCARDED = ".discarded"

const PATIENCE_MS = 1000
/** Some tools, such as Go, leave folders that cannot be written. */
const DELETE = 'rm -rf "$0" || { chmod -R u+rwX "$0"; rm -rf "$0"; }'

const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

/** Frees a worktree's place at once, whatever its size. Returns where it is now, or undefined if there was none. */
export function setAside(checkout: string, path: string): string | undefined {
  if (!exists(path)) return undefined
  const folder = worktreePath(checkout, COPIES)
  const aside = join(folder, randomUUID() + DISCARDED)
  mkdirSync(folder, { recursive: true })
  renameSync(path, aside)
  return aside
}

/**
 * Deletes what was set aside. Dependencies can take a minute, so after a moment `rm` is left to finish by itself.
 * Should it be killed, the next session in the repository finds the rest.
 */
export async function discard(env: Environment, aside: string): Promise<void> {
  const child = spawn("/bin/sh", ["-c", DELETE, aside], {
    cwd: "/",
    env: { PATH: env.PATH },
    detached: true,
    stdio: "ignore",
  })
  const signal = AbortSignal.timeout(PATIENCE_MS)
  await once(child, "exit", { signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error
  })
  child.unref()
  if (!signal.aborted && exists(aside)) throw new AgentError("failed", `${aside} could not be deleted.`)
}
