import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { AgentError } from "../errors.ts"
import type { Entry } from "../schema/entry.ts"
import type { Json } from "../schema/message.ts"
import { noUsage, type SessionInfo, SessionKind } from "../schema/session-info.ts"
import type { Records } from "../session/context.ts"

export interface SessionQuery {
  readonly id?: string | undefined
  readonly name?: string | undefined
  readonly cwd?: string | undefined
  readonly folderId?: string | undefined
  readonly formerId?: string | undefined
  /** Left out, the unlisted kinds are found by `id` alone. */
  readonly kind?: SessionKind | "any" | undefined
  readonly limit?: number | undefined
}

/** The fields of a query that must equal those of the session. */
export const queryFields = ["id", "name", "cwd", "folderId", "formerId"] as const

export function kindsFor({ id, kind }: SessionQuery): readonly SessionKind[] {
  if (kind === "any" || (kind === undefined && id !== undefined)) return SessionKind.literals
  return kind ? [kind] : ["user", "scheduled", "gateway", "acp"]
}

export type NewSession = Pick<SessionInfo, "cwd" | "folderId" | "kind" | "name" | "forkedFrom" | "formerId">

/** Both ends are included. */
export interface KeyRange {
  readonly from?: string | undefined
  readonly to?: string | undefined
}

export interface StoredRecord {
  readonly key: string
  readonly value: Json
}

export type RecordChange = (value: Json | undefined) => Json | undefined

export class SessionStore extends Context.Service<
  SessionStore,
  {
    /** In a store that several machines share, the name under which this user of it holds leases. */
    readonly holder?: string
    /** Gives the session an id that has never been used in this store. */
    create(session: NewSession): Effect.Effect<SessionInfo, AgentError>
    /** The most recently active first. Reads no log. */
    list(query: SessionQuery): Effect.Effect<readonly SessionInfo[], AgentError>
    /** Makes the caller the session's one writer until the scope closes or the process dies. Fails with `busy`. */
    lease(id: string): Effect.Effect<void, AgentError, Scope.Scope>
    /** The entries from `fromSeq` on, in order. */
    read(id: string, fromSeq: number): Effect.Effect<readonly Entry[], AgentError>
    /** Stores all of the entries or none. */
    append(id: string, entries: readonly Entry[]): Effect.Effect<void, AgentError>
    saveInfo(info: SessionInfo): Effect.Effect<void, AgentError>
    remove(id: string): Effect.Effect<void, AgentError>
    /** Gives back the space that removed sessions took, and leaves no trace of their text. May be slow. */
    readonly reclaim: Effect.Effect<void, AgentError>
    records(collection: string, range: KeyRange): Effect.Effect<readonly StoredRecord[], AgentError>
    updateRecord(collection: string, key: string, change: RecordChange): Effect.Effect<Json | undefined, AgentError>
  }
>()("@agent/core/SessionStore") {}

export const recordsOf = (store: SessionStore["Service"]): Records => ({
  list: (collection, range = {}) => Effect.runPromise(store.records(collection, range)),
  update: (collection, key, change) => Effect.runPromise(store.updateRecord(collection, key, change)),
})

/** The value of one record, whose type the caller knows. */
export const recordAt = async <Value = Json>(
  records: Records,
  collection: string,
  key: string,
): Promise<Value | undefined> => (await records.list(collection, { from: key, to: key }))[0]?.value as Value | undefined

/** Where sessions are kept, as a value to pass to `createAgent`. */
export interface Store {
  readonly layer: Layer.Layer<SessionStore, AgentError>
}

/** The first part of a session id. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10).replaceAll("-", "")

export function emptyInfo(session: NewSession, time: number, counter: number): SessionInfo {
  const id = `${dayOf(time)}_${counter}`
  return {
    ...session,
    id,
    createdAt: time,
    updatedAt: time,
    messageCount: 0,
    usage: noUsage,
    settings: {},
    seq: 0,
    contextStart: 0,
  }
}
