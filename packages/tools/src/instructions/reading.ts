import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs"
import { dirname, join, relative, sep } from "node:path"
import { pathFrom } from "@agent/config"
import { isInside, Judge, messageOf, realPath, type SessionContext } from "@agent/core"
import { encodingOf, isText } from "../files/encoding.ts"
import { formatSize, READ_WITHOUT_WAITING } from "../files/file-status.ts"
import { shownPath } from "../files/paths.ts"
import { isGitIgnored } from "./git-ignored.ts"
import { isOnlyMentions, mentionsIn } from "./mentions.ts"

const MAX_BYTES = 64_000
const MAX_DEPTH = 4
const MAX_INCLUDES = 64
const MAX_INCLUDED_BYTES = 256_000

interface Source {
  readonly path: string
  /** For the user's own files, the folder of the one that began the chain. */
  readonly ownFolder?: string | undefined
  /** How many includes led here. */
  readonly depth: number
}

/** One pass over instruction files, in which each file and each text appears once. Methods return sections. */
export class Reading {
  readonly #session: SessionContext
  readonly #project: string
  readonly #names: readonly string[]
  readonly #files = new Set<string>()
  readonly #texts = new Set<string>()
  #includes = 0
  #includedBytes = 0
  #judge: Judge | undefined

  constructor(session: SessionContext, project: string, names: readonly string[]) {
    this.#session = session
    this.#project = project
    this.#names = names
  }

  userFile(path: string): string[] {
    return this.#sections({ path, ownFolder: dirname(path), depth: 0 })
  }

  folder(folder: string): string[] {
    return this.#names.flatMap((name) => this.#sections({ path: join(folder, name), depth: 0 }))
  }

  /** What git ignores, such as a dependency, does not speak for the project. */
  subfolder(folder: string): string[] {
    return isGitIgnored(folder, this.#project, true) ? [] : this.folder(folder)
  }

  #sections(source: Source): string[] {
    const { path, ownFolder, depth } = source
    // Most words after an @ are no file, but a package or a person.
    if (!existsSync(path)) return []
    try {
      const target = realPath(path)
      const status = statSync(target)
      if (this.#files.has(target) || (depth > 0 && status.isDirectory())) return []
      this.#check(source, target)
      if (!status.isFile()) throw new Error("it is not a regular file.")
      if (depth > 0) this.#countInclude(depth, Math.min(status.size, MAX_BYTES))
      this.#files.add(target)
      const text = this.#read(target, status.size)
      const isNews = !this.#texts.has(text) && !isOnlyMentions(text)
      this.#texts.add(text)
      const { home } = this.#session.policy()
      const included = mentionsIn(text).flatMap((name) =>
        this.#sections({
          path: pathFrom(name, { cwd: dirname(target), home }),
          ownFolder: ownFolder && (depth === 0 ? dirname(target) : ownFolder),
          depth: depth + 1,
        }),
      )
      return isNews ? [`Instructions from ${shownPath(this.#session, path)}:\n${text}`, ...included] : included
    } catch (error) {
      warn(this.#session, `${path} is left out: ${messageOf(error)}`)
      return []
    }
  }

  /** Throws the reason why a file may not be read. */
  #check({ path, ownFolder, depth }: Source, target: string): void {
    const project = this.#project
    if (ownFolder === undefined) {
      // `.git` is no part of what was cloned, and its config may hold a token.
      if (!isInside(project, target) || relative(project, target).split(sep).includes(".git"))
        throw new Error("it leads out of the project.")
      if (depth > 0 && isGitIgnored(target, project, false)) throw new Error("git ignores it.")
    } else if (depth === 0 || (isInside(ownFolder, target) && target.endsWith(".md"))) return
    // A mode that allows or refuses every read would not say which files are guarded.
    this.#judge ??= new Judge({ ...this.#session.policy(), mode: "supervise" })
    const verdict = this.#judge.access({ kind: "read", path })
    if (verdict.action !== "allow" && verdict.guarded) throw new Error(verdict.reason)
  }

  #countInclude(depth: number, bytes: number): void {
    if (depth > MAX_DEPTH) throw new Error(`includes go at most ${MAX_DEPTH} deep.`)
    if (this.#includes >= MAX_INCLUDES || this.#includedBytes + bytes > MAX_INCLUDED_BYTES)
      throw new Error(`at most ${MAX_INCLUDES} files and ${formatSize(MAX_INCLUDED_BYTES)} are included.`)
    this.#includes++
    this.#includedBytes += bytes
  }

  #read(path: string, size: number): string {
    const bytes = readStart(path, Math.min(size, MAX_BYTES))
    if (!isText(bytes)) throw new Error("it is not UTF-8 text, or UTF-16 text with a byte order mark.")
    const isCut = size > MAX_BYTES
    const text = new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: isCut }).replace(/\r\n?/g, "\n").trim()
    if (text.includes("\uFFFD")) warn(this.#session, `${path} is not valid UTF-8, so some of its characters are lost.`)
    if (!isCut) return text
    warn(this.#session, `Only the first ${formatSize(MAX_BYTES)} of ${path} are used.`)
    return `${text}\n[Cut here. Read the file for the rest.]`
  }
}

function readStart(path: string, length: number): Buffer {
  const file = openSync(path, READ_WITHOUT_WAITING)
  try {
    const buffer = Buffer.alloc(length)
    return buffer.subarray(0, readSync(file, buffer))
  } finally {
    closeSync(file)
  }
}

export function warn(session: SessionContext, text: string): void {
  session.notify("warning", text, { once: true })
}
