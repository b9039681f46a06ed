import { existsSync } from "node:fs"
import { dirname, extname, parse, resolve } from "node:path"
import { AgentError, hasCode, messageOf, placeAt, realPath, type SessionInfo } from "@agent/core"
import * as Effect from "effect/Effect"
import type { Database } from "../database.ts"
import type { WholeSession } from "../export/session.ts"
import { filesAt, type Importer, onlySessionIn, sessionsIn } from "../import/files.ts"
import type { ImportedSession } from "../import/session.ts"
import type { SessionLibrary } from "./library.ts"
import { recordIn } from "./record.ts"
import { AWAITING_FILE, digestOf, isOurLog, keyOf, type SessionFile, WRITTEN } from "./session-file.ts"

/** Leads from an import's fingerprint to a session's id. */
const IMPORTS = "imports"

export interface Stored {
  readonly info: SessionInfo
  /** False when it had been imported before. */
  readonly added: boolean
  readonly skipped: readonly string[]
}

export type ImportOutcome = { readonly file: string } & (Stored | { readonly error: string })

const recorded = Effect.fnUntraced(function* ({ store }: Database, collection: string, key: string) {
  const id = yield* recordIn(store, collection, key)
  return id ? (yield* store.list({ id: String(id) }))[0] : undefined
})

const storeOnce = Effect.fnUntraced(function* (database: Database, session: ImportedSession) {
  const { store } = database
  const known = yield* recorded(database, IMPORTS, session.fingerprint)
  if (known) return { info: known, added: false, skipped: [] }
  const { id } = yield* store.create({ cwd: session.info.cwd })
  const info = { ...session.info, id }
  yield* store.append(id, session.path)
  yield* store.saveInfo(info)
  yield* store.updateRecord(IMPORTS, session.fingerprint, () => id)
  return { info, added: true, skipped: session.skipped }
})

const save = (library: SessionLibrary, session: ImportedSession): Promise<Stored> =>
  library.run("import the session", (database) => database.sql.withTransaction(storeOnce(database, session)))

const importerOf = (library: SessionLibrary, cwd: string): Importer => ({ cwd, storeFile: library.file })

/** Each session is stored whole or not at all, and a file or folder that cannot be read stops no other. */
export async function* importSessions(
  library: SessionLibrary,
  path: string,
  cwd: string,
): AsyncGenerator<ImportOutcome> {
  const inDatabase = new Map<string | undefined, SessionInfo>()
  let files: string[] = []
  try {
    files = filesAt(resolve(cwd, path))
  } catch (error) {
    yield { file: resolve(cwd, path), error: messageOf(error) }
  }
  for (const file of files) {
    try {
      for await (const session of sessionsIn(file, importerOf(library, cwd))) {
        // goose leaves its legacy files beside the database into which it has moved them.
        const moved = extname(file) === ".jsonl" && inDatabase.get(session.info.formerId)
        const stored = moved ? { info: moved, added: false, skipped: [] } : await save(library, session)
        if (extname(file) === ".db") inDatabase.set(session.info.formerId, stored.info)
        yield { file, ...stored }
      }
    } catch (error) {
      if (hasCode(error, "storage")) throw error
      yield { file, error: messageOf(error) }
    }
  }
}

interface Found {
  /** What the file holds, unless that is known without parsing it. */
  readonly session?: ImportedSession
  readonly known: SessionInfo | undefined
  /** Set when writing over the file would lose nothing. */
  readonly digest?: string
}

/** What a path stands for: the session in its file, or with no file the one that was started under it. */
async function lookUp(library: SessionLibrary, file: string, cwd: string): Promise<Found> {
  const find = (collection: string, key: string): Promise<SessionInfo | undefined> =>
    library.run("find the session", (database) => recorded(database, collection, key))
  const digest = digestOf(file, library)
  if (digest === "") return { known: await find(AWAITING_FILE, realPath(file)), digest }
  const written = digest && (await find(WRITTEN, keyOf(file, digest)))
  if (written) return { known: written, digest }
  const session = await onlySessionIn(file, importerOf(library, cwd))
  const isOurs = digest && session.skipped.length === 0 && (await isOurLog(file))
  return { session, known: await find(IMPORTS, session.fingerprint), ...(isOurs && { digest }) }
}

const nothingAt = (file: string): AgentError => new AgentError("no-session", `There is no session at ${file}.`)

async function startAt(library: SessionLibrary, file: string, cwd: string): Promise<Stored> {
  if (!existsSync(dirname(file))) throw new AgentError("usage", `The folder ${dirname(file)} does not exist.`)
  const info = await library.run("start a session", ({ store }) =>
    Effect.tap(store.create({ ...placeAt(realPath(cwd)), name: parse(file).name }), ({ id }) =>
      store.updateRecord(AWAITING_FILE, realPath(file), () => id),
    ),
  )
  return { info, added: false, skipped: [] }
}

/**
 * The session to carry on. With `create`, a path that stands for none yet gets a new one.
 * `file` is there when the session may be written back, with `saveSessionFile`.
 */
export async function openPath(
  library: SessionLibrary,
  path: string,
  cwd: string,
  create: boolean,
): Promise<Stored & { readonly file?: SessionFile }> {
  const file = resolve(cwd, path)
  const { session, known, digest } = await lookUp(library, file, cwd)
  if (!known && !session && !create) throw nothingAt(file)
  const stored = known
    ? { info: known, added: false, skipped: [] }
    : await (session ? save(library, session) : startAt(library, file, cwd))
  return { ...stored, ...(digest !== undefined && { file: { path: file, id: stored.info.id, digest } }) }
}

export async function storedAtPath(library: SessionLibrary, path: string, cwd: string): Promise<SessionInfo> {
  const file = resolve(cwd, path)
  const { session, known } = await lookUp(library, file, cwd)
  if (known) return known
  throw session ? new AgentError("no-session", `No stored session came from ${file}.`) : nothingAt(file)
}

/** A file that has never been imported is only read. */
export async function readPath(
  library: SessionLibrary,
  path: string,
  cwd: string,
): Promise<WholeSession & { readonly skipped?: readonly string[] }> {
  const file = resolve(cwd, path)
  const { session, known } = await lookUp(library, file, cwd)
  if (known) return library.read(known.id)
  if (session) return session
  throw nothingAt(file)
}
