import { Entry, SessionInfo, type SessionKind } from "@agent/core"
import { emptyInfo } from "@agent/core/effect"
import * as Schema from "effect/Schema"

export interface SessionRow {
  readonly id: string
  readonly cwd: string
  readonly folder_id: string | null
  readonly kind: SessionKind
  readonly name: string | null
  readonly former_id: string | null
  readonly updated_at: number
  readonly info: string
}

export interface EntryRow {
  readonly seq: number
  readonly parent: number
  readonly time: number
  readonly body: string
}

const isInfo = Schema.is(SessionInfo)
const isEntry = Schema.is(Entry)

function parse<Value>(is: (value: unknown) => value is Value, json: string, more: object = {}): Value | undefined {
  try {
    const value: unknown = Object.assign(JSON.parse(json), more)
    return is(value) ? value : undefined
  } catch {
    return undefined
  }
}

export function toSessionRow(info: SessionInfo, encode: (text: string) => string): SessionRow {
  return {
    id: info.id,
    cwd: encode(info.cwd),
    folder_id: info.folderId ?? null,
    kind: info.kind ?? "user",
    name: info.name === undefined ? null : encode(info.name),
    former_id: info.formerId === undefined ? null : encode(info.formerId),
    updated_at: info.updatedAt,
    info: JSON.stringify(info),
  }
}

/** An unreadable summary comes back empty. Opening the session then rebuilds it from the log. */
export function fromSessionRow({ id, cwd, kind, name, updated_at, info }: SessionRow): SessionInfo {
  return parse(isInfo, info) ?? { ...emptyInfo({ cwd, kind, ...(name && { name }) }, updated_at, 0), id }
}

export function toEntryRow({ seq, parent, time, ...body }: Entry): EntryRow {
  return { seq, parent, time, body: JSON.stringify(body) }
}

export function fromEntryRow({ seq, parent, time, body }: EntryRow): Entry {
  return parse(isEntry, body, { seq, parent, time }) ?? { seq, parent, time, type: "damaged" }
}
