import { resolve } from "node:path"
import { AgentError, folderIdOf, type Records, realPath, type SessionInfo, type SessionQuery } from "@agent/core"
import { readLog, recordsOf } from "@agent/core/effect"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Database } from "../database.ts"
import type { WholeSession } from "../export/session.ts"
import { type SearchHit, type SearchOptions, search } from "../search/search.ts"
import { openDatabase, placeOf, type StorePlace } from "../stores.ts"

export interface Listing {
  /** Part of the folder's path in any case, or the path of a folder that may have had another. */
  readonly folder?: string | undefined
  readonly ascending?: boolean | undefined
  readonly limit?: number | undefined
  /** Unlisted kinds too. */
  readonly all?: boolean | undefined
}

function inFolder(folder: string): (info: SessionInfo) => boolean {
  const id = folderIdOf(folder)
  // A dot would be part of nearly any path.
  const parts = [realPath(resolve(folder)), ...(/^\.\.?(?:[\\/]|$)/.test(folder) ? [] : [folder])]
  const wanted = parts.map((part) => part.normalize().toLowerCase())
  return ({ cwd, folderId }) =>
    (id !== undefined && folderId === id) || wanted.some((part) => cwd.normalize().toLowerCase().includes(part))
}

/** The stored sessions, for work on them that needs no engine. */
export class SessionLibrary implements AsyncDisposable {
  readonly file: string
  readonly records: Records
  readonly #database: Database
  readonly #scope: Scope.Closeable

  private constructor(file: string, database: Database, scope: Scope.Closeable) {
    this.file = file
    this.records = recordsOf(database.store)
    this.#database = database
    this.#scope = scope
  }

  static async open(given: string | StorePlace): Promise<SessionLibrary> {
    const [place, scope] = [placeOf(given), Scope.makeUnsafe()]
    const opening = Effect.onError(Scope.provide(openDatabase(place), scope), () => Scope.close(scope, Exit.void))
    return new SessionLibrary(place.file, await Effect.runPromise(opening), scope)
  }

  /** Leases that `work` takes last until it ends. `doing` completes "Could not …". */
  run<Value>(
    doing: string,
    work: (database: Database) => Effect.Effect<Value, unknown, Scope.Scope>,
    signal?: AbortSignal,
  ): Promise<Value> {
    return Effect.runPromise(
      Effect.mapError(Effect.scoped(work(this.#database)), (error) => this.#database.explain(doing, error)),
      { signal },
    )
  }

  list(query: SessionQuery = {}): Promise<readonly SessionInfo[]> {
    return this.run("list the sessions", ({ store }) => store.list(query))
  }

  async listing({ folder, ascending, limit, all }: Listing): Promise<readonly SessionInfo[]> {
    const listed = await this.list({ kind: all ? "any" : undefined, limit: folder || ascending ? undefined : limit })
    const found = folder ? listed.filter(inFolder(folder)) : listed
    return (ascending ? found.toReversed() : found).slice(0, limit)
  }

  /** Works while the session is open elsewhere, and so does `fork`. */
  read(id: string): Promise<WholeSession> {
    return this.run(`read session ${id}`, ({ store }) =>
      Effect.flatMap(readLog(store, id), (log) => Effect.map(log.history, (path) => ({ info: log.info, path }))),
    )
  }

  fork(id: string): Promise<string> {
    return this.run(`fork session ${id}`, ({ sql, store }) =>
      sql.withTransaction(Effect.flatMap(readLog(store, id), (log) => log.fork(log.info.seq))),
    )
  }

  search(query: string, options: SearchOptions = {}): Promise<SearchHit[]> {
    return this.run("search the sessions", ({ sql }) => search(sql, query, options), options.signal)
  }

  /** Rejects with `busy` if one of them is open anywhere. */
  async checkClosed(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      await this.run(`lock session ${id}`, ({ store }) => store.lease(id)).catch((error: AgentError) => {
        throw error.code === "busy" ? new AgentError("busy", `Session ${id} is open. Nothing was removed.`) : error
      })
    }
  }

  /** Leaves no trace of them in a SQLite file. If one of them is open, none is removed. */
  async remove(ids: readonly string[]): Promise<void> {
    await this.checkClosed(ids)
    try {
      for (const id of ids)
        await this.run(`remove session ${id}`, ({ store }) => Effect.andThen(store.lease(id), store.remove(id)))
    } finally {
      await this.run("free the space", ({ store }) => store.reclaim)
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return Effect.runPromise(Scope.close(this.#scope, Exit.void))
  }
}
