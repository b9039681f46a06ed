import { chmodSync, renameSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { AgentError, messageOf, realPath } from "@agent/core"
import { withLock } from "./lock.ts"

/**
 * Replaces a file with what `produce` returns, or leaves it if that is undefined. `produce` runs under a lock that
 * other processes respect, so it may read the file first. A link stays a link, and a new file is private.
 */
export async function updateFile(
  path: string,
  produce: () => Promise<string | undefined>,
  options: { readonly mode?: number } = {},
): Promise<void> {
  const target = realPath(path)
  const lock = `${target}.lock`
  try {
    await withLock(lock, async () => {
      const text = await produce()
      if (text === undefined) return
      const mode = options.mode ?? statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600
      writeFileSync(join(lock, "new"), text, { mode, flush: true })
      // The umask has narrowed it.
      chmodSync(join(lock, "new"), mode)
      renameSync(join(lock, "new"), target)
    })
  } catch (error) {
    throw error instanceof AgentError
      ? error
      : new AgentError("failed", `Could not save ${path}: ${messageOf(error)}.`, { cause: error })
  }
}
