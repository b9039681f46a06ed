import type { Entry } from "../schema/entry.ts"
import type { Json } from "../schema/message.ts"

/** The entries that lead to `head`, root first. `entries` is in log order, and may lack the start of the log. */
export function pathTo(entries: readonly Entry[], head: number): Entry[] {
  const path: Entry[] = []
  let wanted = head
  for (let index = entries.length - 1; index >= 0 && wanted > 0; index--) {
    const entry = entries[index] as Entry
    // A row that is missing altogether is stepped over, so that the history before it is not lost with it.
    if (entry.seq > wanted) continue
    path.push(entry)
    wanted = Math.min(entry.parent, entry.seq - 1)
  }
  return path.reverse()
}

/** The part of a path that the model's context is built from. */
export function sinceCompaction(path: readonly Entry[]): Entry[] {
  const start = path.findLast((entry) => entry.type === "compaction")?.firstKept ?? 0
  return path.filter(({ seq }) => seq >= start)
}

export function applyToState(state: Map<string, Json>, entry: Entry): void {
  if (entry.type === "compaction") {
    state.clear()
    for (const [key, value] of Object.entries(entry.state)) state.set(key, value)
  } else if (entry.type === "state") {
    if (entry.value === null) state.delete(entry.key)
    else state.set(entry.key, entry.value)
  }
}

export function stateAfter(path: readonly Entry[]): Map<string, Json> {
  const state = new Map<string, Json>()
  for (const entry of path) applyToState(state, entry)
  return state
}
