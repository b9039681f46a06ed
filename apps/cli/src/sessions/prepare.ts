import { resolve } from "node:path"
import { messageOf } from "@agent/core"
import { findSession } from "@agent/sessions"
import {
  editSession,
  keysToHide,
  openPath,
  type SessionFile,
  type SessionLibrary,
  saveSessionFile,
  sessionLine,
} from "@agent/sessions/library"
import { printError, printWarning } from "../printable.ts"
import type { ChosenSession, SessionChoice } from "./choose.ts"
import { openLibrary, printSkipped } from "./library.ts"

async function source(
  library: SessionLibrary,
  cwd: string,
  choice: SessionChoice,
): Promise<{ id: string; file?: SessionFile | undefined }> {
  const { path, resume, name, sessionId, fork } = choice
  if (path === undefined) return { id: (await findSession(library, { cwd, name, id: sessionId })).id }
  // In a worktree the session's folder is not the one that the path was typed in.
  const { info, added, skipped, file } = await openPath(library, resolve(path), cwd, !resume)
  if (added) printError(`Imported: ${sessionLine(info)}`)
  printSkipped(path, skipped)
  if (added && !file && !fork) printError(`${path} is left as it is. New messages are stored in session ${info.id}.`)
  return { id: info.id, file }
}

async function forkedOrEdited(library: SessionLibrary, id: string, { fork, edit }: SessionChoice): Promise<string> {
  if (!edit) return fork ? library.fork(id) : id
  const { editInEditor } = await import("@agent/terminal")
  return editSession(library, id, { fork, edit: (yaml) => editInEditor(yaml, { extension: "yaml" }) })
}

/** The store has the conversation, so a file that cannot be written does not fail the run. */
async function writeBack(file: SessionFile): Promise<void> {
  try {
    await using library = await openLibrary()
    await saveSessionFile(library, file, () => keysToHide(process.env))
  } catch (error) {
    printWarning(`${messageOf(error)} The conversation is stored as session ${file.id}.`)
  }
}

/** Does what `--path`, `--fork` and `--edit` ask for. */
export async function prepareSession(cwd: string, choice: SessionChoice): Promise<ChosenSession> {
  await using library = await openLibrary()
  const { id, file } = await source(library, cwd, choice)
  const resume = await forkedOrEdited(library, id, choice)
  return {
    open: { cwd, resume },
    [Symbol.asyncDispose]: async () => (file?.id === resume ? writeBack(file) : undefined),
  }
}
