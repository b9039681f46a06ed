import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import type { SessionInfo } from "@agent/core"
import { type Fields, fieldsOf, tryJson } from "../import/fields.ts"

const LOG_FILES = 3
const LOG_LINES = 400
/** A record is written a moment after the entry that it is about. */
const LATE_MS = 60_000

export interface LogExcerpt {
  readonly path: string
  readonly content: string
  readonly truncated: boolean
}

export interface Activity {
  /** Tool calls and approval decisions. */
  readonly cli: LogExcerpt[]
  /** Model calls. */
  readonly llm: LogExcerpt[]
}

/** The session's records in the audit log, which has a file for each day. Its id may once have been another's. */
export async function activityOf(
  { id, createdAt, updatedAt }: SessionInfo,
  folder: string,
  read: (path: string) => Promise<string | undefined>,
  redact: (record: Fields) => Fields,
): Promise<Activity> {
  const [from, to] = [new Date(createdAt).toISOString(), new Date(updatedAt + LATE_MS).toISOString()]
  const days = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => name >= from.slice(0, 10) && name.slice(0, 10) <= to,
  )
  const activity: Activity = { cli: [], llm: [] }
  let filesUsed = 0
  for (const day of days.sort().reverse()) {
    const path = join(folder, day)
    const records = ((await read(path)) ?? "")
      .split("\n")
      .filter((line) => line.includes(id))
      .map((line) => fieldsOf(tryJson(line)))
      .filter(({ session, ts }) => session === id && String(ts) >= from && String(ts) <= to)
    const kinds = Map.groupBy(records, ({ type }) => (type === "llm_call" ? "llm" : "cli"))
    for (const [kind, all] of kinds) {
      const lines = all.slice(-LOG_LINES).map((record) => JSON.stringify(redact(record)))
      activity[kind].push({ path, content: lines.join("\n"), truncated: all.length > LOG_LINES })
    }
    if (kinds.size > 0 && ++filesUsed === LOG_FILES) break
  }
  return activity
}
