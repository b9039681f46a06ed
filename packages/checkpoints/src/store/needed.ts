import type { SessionInfo } from "@agent/core"
import { sha1 } from "./version.ts"

/** A summary row is saved when a turn starts and ends, so it lags behind a turn that is running or was killed. */
const LONGEST_TURN_MS = 24 * 3_600_000

/** Starts the name of every generation of the tree at `cwd`. */
export const prefixOf = (cwd: string): string => `${sha1(cwd).slice(0, 16)}-`

export type IsNeeded = (generation: { readonly name: string; readonly lastUsed: number }) => boolean

/**
 * A session can refer only to generations of its own folder that were in use during its life. Judging by that reads
 * no log, and errs toward keeping.
 */
export function neededBy(sessions: readonly SessionInfo[]): IsNeeded {
  const byId = new Map(sessions.map((session) => [session.id, session]))
  /** A fork has the checkpoints of its origin, which may be of any age if that is gone. */
  function startOf(session: SessionInfo): number {
    const line = new Set([session])
    for (const { forkedFrom, createdAt } of line) {
      if (forkedFrom === undefined) return createdAt
      const origin = byId.get(forkedFrom)
      if (origin) line.add(origin)
    }
    return 0
  }
  const byTree = Map.groupBy(sessions, ({ cwd }) => prefixOf(cwd))
  return ({ name, lastUsed }) => {
    const [tree, created] = name.split("-")
    return (byTree.get(`${tree}-`) ?? []).some(
      (session) => Number(created) <= session.updatedAt + LONGEST_TURN_MS && startOf(session) <= lastUsed,
    )
  }
}
