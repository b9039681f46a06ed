import { createHash } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import { type Entry, foldInfo, type Json, type SessionInfo } from "@agent/core"
import * as Effect from "effect/Effect"
import type { Database } from "../database.ts"
import { toSessionRow } from "../rows.ts"
import type { SessionLibrary } from "./library.ts"
import { recordIn } from "./record.ts"

/** From a session's id and time of birth in its file, to its id here. */
const COPIED_SESSIONS = "copied-sessions"
/** What each record of a file was when it was last copied. */
const COPIED_RECORDS = "copied-records"

export interface CopyReport {
  readonly sessions: { added: number; extended: number; unchanged: number }
  /** Sessions whose id was taken, or that have gone on differently on the two sides. */
  readonly renumbered: { readonly from: string; readonly to: string }[]
  readonly records: { copied: number; unchanged: number }
  /** Records, as `collection/key`, that both sides have changed. The target keeps its own. */
  readonly conflicts: string[]
}

const digestOf = (value: Json | undefined): string =>
  createHash("sha256")
    .update(JSON.stringify(value) ?? "")
    .digest("base64url")

const copySession = Effect.fnUntraced(function* (
  { sql, store }: Database,
  summary: SessionInfo,
  entries: readonly Entry[],
) {
  // After a crash the log is ahead of the summary.
  const info = entries.filter(({ seq }) => seq > summary.seq).reduce(foldInfo, summary)
  const origin = `${info.id}/${info.createdAt}`
  const placed = (id: string): SessionInfo =>
    id === info.id ? info : { ...info, id, formerId: info.formerId ?? info.id }

  const known = yield* recordIn(store, COPIED_SESSIONS, origin)
  const [copy] = known ? yield* store.list({ id: String(known) }) : []
  const there = copy ? yield* store.read(copy.id, 0) : []
  if (copy && there.slice(0, entries.length).every((entry, at) => isDeepStrictEqual(entry, entries[at]))) {
    if (there.length >= entries.length) return { how: "unchanged", id: copy.id } as const
    yield* store.lease(copy.id)
    yield* store.append(copy.id, entries.slice(there.length))
    yield* store.saveInfo(placed(copy.id))
    return { how: "extended", id: copy.id } as const
  }
  const stub = { ...toSessionRow(info, () => "") }
  const add = Effect.gen(function* () {
    const kept = yield* sql`INSERT INTO sessions ${sql.insert(stub)} ON CONFLICT DO NOTHING RETURNING id`
    const { id } = kept.length > 0 ? info : yield* store.create({ cwd: info.cwd })
    yield* store.append(id, entries)
    yield* store.saveInfo(placed(id))
    yield* store.updateRecord(COPIED_SESSIONS, origin, () => id)
    return { how: "added", id } as const
  })
  return yield* sql.withTransaction(add)
})

const copyRecord = Effect.fnUntraced(function* (
  { store }: Database,
  origin: string,
  [collection, key, value]: readonly [string, string, Json],
) {
  const [mark, digest] = [digestOf([origin, collection, key]), digestOf(value)]
  const last = yield* recordIn(store, COPIED_RECORDS, mark)
  // What the target has changed or deleted since then, such as a device that was revoked, stays so.
  if (last === digest) return "unchanged"
  const isUntouched = (stored: Json | undefined): boolean => digestOf(stored) === (last ?? digestOf(undefined))
  const result = yield* store.updateRecord(collection, key, (stored) => (isUntouched(stored) ? value : stored))
  if (digestOf(result) !== digest) return "conflict"
  yield* store.updateRecord(COPIED_RECORDS, mark, () => digest)
  return "copied"
})

/**
 * Copies every session and record, each whole or not at all, and only reads the source. A second run brings what is
 * new. `origin` tells this source from others that go into the same target.
 */
export async function copyStore(
  source: SessionLibrary,
  target: SessionLibrary,
  origin: string,
  signal?: AbortSignal,
): Promise<CopyReport> {
  const report: CopyReport = {
    sessions: { added: 0, extended: 0, unchanged: 0 },
    renumbered: [],
    records: { copied: 0, unchanged: 0 },
    conflicts: [],
  }
  // The counters go first, so that no new session gets an id that is still to be copied.
  const counters = await source.run(
    "read the store",
    ({ sql }) => sql<{ day: string; last: number }>`SELECT day, last FROM id_counters`,
  )
  for (const { day, last } of counters) {
    await target.run(
      "copy the counters",
      ({ sql }) => sql`
        INSERT INTO id_counters VALUES (${day}, ${last})
        ON CONFLICT (day) DO UPDATE SET last = excluded.last WHERE id_counters.last < excluded.last`,
    )
  }
  for (const info of (await source.list({ kind: "any" })).toReversed()) {
    signal?.throwIfAborted()
    const entries = await source.run(`read session ${info.id}`, ({ store }) => store.read(info.id, 0))
    const { how, id } = await target.run(`copy session ${info.id}`, (database) => copySession(database, info, entries))
    report.sessions[how]++
    if (how === "added" && id !== info.id) report.renumbered.push({ from: info.id, to: id })
  }
  const collections = await source.run(
    "read the records",
    ({ sql }) => sql<{ collection: string }>`SELECT DISTINCT collection FROM records`,
  )
  for (const { collection } of collections) {
    for (const { key, value } of await source.run("read the records", ({ store }) => store.records(collection, {}))) {
      signal?.throwIfAborted()
      const how = await target.run("copy the records", (database) =>
        database.sql.withTransaction(copyRecord(database, origin, [collection, key, value])),
      )
      if (how === "conflict") report.conflicts.push(`${collection}/${key}`)
      else report.records[how]++
    }
  }
  return report
}
