import { createHash } from "node:crypto"
import { readFileSync, statSync } from "node:fs"
import { readTextFile, updateFile } from "@agent/config"
import { AgentError, realPath } from "@agent/core"
import * as Effect from "effect/Effect"
import { OUR_LOG_START } from "../export/legacy-log.ts"
import { formatOf, renderExport } from "../export/render.ts"
import { MAX_MEGABYTES } from "../import/files.ts"
import type { SessionLibrary } from "./library.ts"

/** Record collections that lead to a session's id: from a path with no file yet, and from a file as we wrote it. */
export const AWAITING_FILE = "session-paths"
export const WRITTEN = "session-files"

/** A file that a session may be written to, as long as it stays as it was found. */
export interface SessionFile {
  readonly path: string
  readonly id: string
  readonly digest: string
}

export const keyOf = (path: string, digest: string): string => `${digest} ${realPath(path)}`

const hash = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex")

/** Empty for a file that is missing or empty, and undefined for what no session is ever read from as text. */
export function digestOf(path: string, library: SessionLibrary): string | undefined {
  const status = statSync(path, { throwIfNoEntry: false })
  if (!status) return ""
  if (!status.isFile() || status.size > MAX_MEGABYTES * 1e6 || realPath(path) === realPath(library.file))
    return undefined
  return status.size === 0 ? "" : hash(readFileSync(path))
}

export const isOurLog = async (path: string): Promise<boolean> =>
  (await readTextFile(path, MAX_MEGABYTES * 1e6))?.startsWith(OUR_LOG_START) === true

/**
 * Writes a legacy log, or an export if the name ends in `.json` or `.yaml`. `keys` gives what to hide.
 * A session that has been deleted is not written.
 */
export async function saveSessionFile(
  library: SessionLibrary,
  { path, id, digest }: SessionFile,
  keys: () => Promise<readonly string[]>,
): Promise<void> {
  if ((await library.list({ id })).length === 0) return
  const whole = await library.read(id)
  const format = formatOf(path)
  const text = await renderExport(whole, format === "markdown" ? "jsonl" : format, await keys())
  await updateFile(path, async () => {
    if (digestOf(path, library) === digest) return text
    throw new AgentError("failed", `${path} changed while the session was open, so it is left as it is.`)
  })
  await library.run("record the session's file", ({ sql, store }) =>
    sql.withTransaction(
      Effect.all([
        store.updateRecord(AWAITING_FILE, realPath(path), () => undefined),
        store.updateRecord(WRITTEN, keyOf(path, digest), () => undefined),
        store.updateRecord(WRITTEN, keyOf(path, hash(text)), () => id),
      ]),
    ),
  )
}
