import { existsSync, rmdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { pathFrom } from "@agent/config"
import { realPath } from "@agent/core"

/** Codex's sandbox makes these to mount over, and leaves them if it ends while a command runs. */
const MOUNT_POINTS = [".git", ".codex", ".agents", ".aws"]

export function existingFolder(given: string, cwd: string, home: string): string {
  const path = pathFrom(given, { cwd, home })
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${path} is not a folder.`)
  return realPath(path)
}

/** Returns what removes the mount points that appear from now on, if they are empty. */
export function watchMountPoints(folder: string): () => void {
  const absent = MOUNT_POINTS.map((name) => join(folder, name)).filter((path) => !existsSync(path))
  return () => {
    for (const path of absent) {
      try {
        rmdirSync(path)
      } catch {
        // It never appeared, or it holds somebody's work.
      }
    }
  }
}
