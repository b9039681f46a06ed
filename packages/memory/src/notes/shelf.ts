import { mkdirSync, renameSync, rmSync, statSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { type FeatureOptions, readTextFile, updateFile } from "@agent/config"
import { AgentError, messageOf, type SessionContext } from "@agent/core"
import { type Folders, foldersOf, markdownFiles, queueOf, type Scope, scopes } from "../folders.ts"
import { idOf, type Note } from "./note.ts"

const MAX_NOTE_BYTES = 200_000
const HELD = /^<!-- review: (.*) -->\n/

/** The notes as files. There is no index to keep in step: a file that is added, edited or deleted just counts. */
export class Shelf {
  readonly folders: Folders
  readonly #session: SessionContext

  constructor(options: FeatureOptions, session: SessionContext) {
    this.folders = foldersOf(options)
    this.#session = session
  }

  active(): Promise<Note[]> {
    return this.#list(false)
  }

  pending(): Promise<Note[]> {
    return this.#list(true)
  }

  async #list(queued: boolean): Promise<Note[]> {
    const notes: Note[] = []
    for (const scope of scopes) {
      const folder = queued ? queueOf(this.folders[scope]) : this.folders[scope]
      for (const entry of markdownFiles(folder).sort()) {
        const file = join(folder, entry)
        try {
          const status = statSync(file, { throwIfNoEntry: false })
          const content = status && !status.isDirectory() ? await readTextFile(file, MAX_NOTE_BYTES) : undefined
          const text = content?.replace(HELD, "").trim()
          if (!status || !content || !text) continue
          const held = queued && { held: HELD.exec(content)?.[1] ?? "put in the queue by hand" }
          notes.push({ scope, name: entry.slice(0, -3), file, text, changedAt: status.mtimeMs, ...held })
        } catch (error) {
          this.#session.notify("warning", `A note is left out. ${messageOf(error)}`, { once: true })
        }
      }
    }
    return notes
  }

  #proposalsFile(scope: Scope): string {
    return join(this.folders[scope], ".proposed")
  }

  /** Digests of all that has been in the queue, so that what was discarded does not come back. */
  async proposals(scope: Scope): Promise<Set<string>> {
    return new Set((await readTextFile(this.#proposalsFile(scope), 100_000_000))?.split("\n").filter(Boolean))
  }

  /** No other session changes the scope while `work` runs. What it adds to `proposals` is saved. */
  async change<Result>(scope: Scope, work: (proposals: Set<string>) => Promise<Result>): Promise<Result> {
    let result: Result | undefined
    await updateFile(this.#proposalsFile(scope), async () => {
      const proposals = await this.proposals(scope)
      const { size } = proposals
      result = await work(proposals)
      return proposals.size > size ? `${[...proposals].join("\n")}\n` : undefined
    })
    return result as Result
  }

  noteFor(scope: Scope, name: string, text: string, held: string | undefined): Note {
    const file = join(held ? queueOf(this.folders[scope]) : this.folders[scope], `${name}.md`)
    return { scope, name, file, text, changedAt: Date.now(), ...(held && { held }) }
  }

  /** Only inside `change`. A note that it replaces is set aside. */
  async write({ file, text, held }: Note): Promise<void> {
    if (statSync(file, { throwIfNoEntry: false })) setAside(file)
    await updateFile(file, async () => `${held ? `<!-- review: ${held} -->\n` : ""}${text}\n`)
  }

  /** What the user was shown is what is kept, whatever has happened to the file since. */
  keep(note: Note): Promise<void> {
    return this.change(note.scope, async () => {
      if (!statSync(note.file, { throwIfNoEntry: false }))
        throw new AgentError("failed", `${idOf(note)} has been reviewed in another session.`)
      await this.write(this.noteFor(note.scope, note.name, note.text, undefined))
      rmSync(note.file)
    })
  }

  /** For the model, whose mistakes must not be final. Resolves with where the note is now. */
  setAside(note: Note): Promise<string> {
    return this.change(note.scope, async () => setAside(note.file))
  }

  /** For the user: no copy stays. */
  erase(note: Note): Promise<void> {
    return this.change(note.scope, async () => {
      for (const file of [note.file, asideOf(note.file)]) rmSync(file, { force: true })
    })
  }
}

const asideOf = (file: string): string => join(dirname(file), ".forgotten", basename(file))

function setAside(file: string): string {
  const aside = asideOf(file)
  mkdirSync(dirname(aside), { recursive: true, mode: 0o700 })
  renameSync(file, aside)
  return aside
}
