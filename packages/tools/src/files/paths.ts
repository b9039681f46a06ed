import { dirname, relative } from "node:path"
import { pathFrom } from "@agent/config"
import { isInside, type SessionContext } from "@agent/core"

export function absolutePath(session: SessionContext, path: string): string {
  return pathFrom(path, { cwd: session.cwd, home: session.policy().home })
}

/** The shortest spelling that the tools take back. */
export function shownPath(session: SessionContext, path: string): string {
  return isInside(session.cwd, path) ? relative(session.cwd, path) || "." : path
}

/** `path` and each folder above it, nearest first. */
export function ancestry(path: string): string[] {
  const parent = dirname(path)
  return parent === path ? [path] : [path, ...ancestry(parent)]
}
