import { randomBytes } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, renameSync, type Stats } from "node:fs"
import { rm } from "node:fs/promises"
import { join, resolve } from "node:path"
import { isInside, type Policy, realPath } from "@agent/core"
import type { CheckpointOptions } from "../options.ts"
import { buildBase } from "./base.ts"
import { BLOCK_BYTES, Generation, initialize, SIZES_FILE, sizesOf, writeWhole } from "./generation.ts"
import type { GitPlace } from "./git.ts"
import { ignoreRules } from "./ignore-rules.ts"
import { prefixOf } from "./needed.ts"
import { pacer } from "./pace.ts"
import { findRepository, type IndexLines, ProjectIndex, type Repository } from "./project.ts"
import { Room, type StoredSessions } from "./room.ts"
import { Declined, type Scan, type Scanner, scan } from "./scan.ts"
import { type Snapshot, snapshotOf } from "./snapshot.ts"
import { Tree } from "./tree.ts"
import { GENERATION_NAME, UNFINISHED } from "./trim.ts"
import { bytesOf, sha1, type Version, versionOf } from "./version.ts"

const DEFAULT_MAX_BYTES = 4_000_000_000
/** The most that the file tools change. */
const MAX_SAVED_BYTES = 64_000_000
const TIME_LIMIT_SECONDS = 120
/** A tree gets a new base when it differs from the old one in this many files, and in a tenth of them. */
const MIN_CHANGES_FOR_BASE = 300
/** The coarsest timestamps of any file system. A file changed more recently may change again unnoticed. */
const SETTLED_MS = 2000

type Place = Pick<Policy, "cwd" | "home" | "privateFolders">

/** One session's door to the store. Its methods throw errors whose message completes "because ...". */
export class SnapshotStore {
  readonly tree: Tree
  readonly folder: string
  readonly place: GitPlace
  /** Starts the name of every generation of this tree. */
  readonly prefix: string
  readonly #maxBytes: number
  readonly #room: Room
  readonly #ownFolders: readonly string[]
  readonly #index = new ProjectIndex()
  readonly #hashed = new Map<string, { readonly stamp: string; readonly version: string }>()
  #declined: Declined | undefined
  #inUse: readonly string[] = []

  constructor(
    { cwd, home, privateFolders }: Place,
    { folder, env = process.env, maxBytes }: CheckpointOptions,
    sessions: StoredSessions,
  ) {
    this.tree = new Tree(cwd)
    this.folder = realPath(resolve(folder))
    this.place = { env, cwd }
    this.prefix = prefixOf(cwd)
    this.#maxBytes = maxBytes ?? DEFAULT_MAX_BYTES
    this.#room = new Room(this.folder, this.#maxBytes, sessions)
    this.#ownFolders = [this.folder, ...privateFolders]
      .filter((own) => isInside(cwd, own))
      .map((own) => `${this.tree.pathOf(own)}/`)
    if (isInside(cwd, home)) this.#declined = new Declined("the working folder holds your whole home folder")
  }

  async take(cancelled: AbortSignal): Promise<Snapshot> {
    cancelled.throwIfAborted()
    if (this.#declined) throw this.#declined
    const overdue = new AbortController()
    const timer = setTimeout(
      () => overdue.abort(new Declined(`a snapshot of the folder takes over ${TIME_LIMIT_SECONDS} seconds`)),
      TIME_LIMIT_SECONDS * 1000,
    )
    try {
      const snapshot = await this.#take(AbortSignal.any([cancelled, overdue.signal]))
      await this.trim()
      return snapshot
    } catch (error) {
      if (error instanceof Declined) this.#declined = error
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  /** Keeps one file, whether or not snapshots would. A rewind names the generation, and is not held to the cap. */
  save(path: string, named?: Generation): { version: Version; generation: string } {
    if (!named) this.#room.requireForFile()
    const generation = named ?? this.current()
    const version = this.#read(path, generation)
    this.count(generation)
    return { version, generation: generation.name }
  }

  /** A file's version, without keeping it. Undefined if it could not be saved either. */
  peek(path: string): Version | undefined {
    try {
      return this.#read(path, undefined)
    } catch {
      return undefined
    }
  }

  /** The generation that takes new files. One that has grown large is left, so that it can be deleted in time. */
  current(): Generation {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const names = readdirSync(this.folder).filter((name) => name.startsWith(this.prefix) && GENERATION_NAME.test(name))
    const latest = names.sort().at(-1)
    const [, ...added] = latest ? sizesOf(join(this.folder, latest)) : []
    if (latest && added.reduce((sum, size) => sum + size, 0) < this.#maxBytes / 8) return this.#use(latest)
    return this.#startEmpty()
  }

  count(generation: Generation): void {
    this.#room.add(generation.count())
  }

  trim(): Promise<void> {
    return this.#room.tidy(this.#inUse)
  }

  /** `take` does not ask this itself, since a rewind has to work in a full store. */
  requireRoom(): Promise<void> {
    return this.#room.requireForSnapshot(this.#inUse)
  }

  free(): Promise<number> {
    this.current()
    return this.#room.free(this.#inUse)
  }

  async #take(signal: AbortSignal): Promise<Snapshot> {
    let generation = this.current()
    const repository = findRepository(this.tree.root)
    const scanner = this.#scanner(repository, signal)
    const { baseCount } = generation
    // A damaged base is replaced like one that is out of date.
    let found = baseCount > 0 ? await scan(scanner, generation.folder).catch(() => undefined) : undefined
    if (!found || found.changed.size + found.deleted.length > Math.max(MIN_CHANGES_FOR_BASE, baseCount / 10)) {
      found = this.#withinCap(await scan(scanner, undefined))
      if (found.changed.size > (baseCount > 0 ? 0 : MIN_CHANGES_FOR_BASE)) {
        generation = await this.#build(found, scanner, repository)
        found = await scan(scanner, generation.folder)
      } else if (baseCount > 0) generation = this.#startEmpty()
    }
    const { changed, deleted, skipped } = this.#withinCap(found)
    const files = deleted.map((path): [string, Version] => [path, null])
    const pace = pacer(signal)
    try {
      for (const [path, status] of changed) {
        await pace()
        files.push([path, this.#keepChanged(path, status, generation)])
      }
      const manifest = { files, skipped: [...skipped] }
      return snapshotOf(generation.note(manifest), manifest)
    } finally {
      this.count(generation)
    }
  }

  #scanner(repository: Repository | undefined, signal: AbortSignal): Scanner {
    const blank = join(this.folder, "blank")
    if (!existsSync(join(blank, "HEAD"))) initialize(blank)
    const rules = ignoreRules(this.tree.root, repository)
    const rulesFile = join(blank, "info", sha1(rules))
    if (!existsSync(rulesFile)) writeWhole(rulesFile, rules)
    const place = { ...this.place, signal, settings: { "core.excludesFile": rulesFile } }
    const tracked = (): Promise<IndexLines> => this.#index.lines(repository, place)
    return { tree: this.tree, place, blank, ownFolders: this.#ownFolders, tracked }
  }

  #withinCap(found: Scan): Scan {
    let bytes = 0
    for (const { size } of found.changed.values()) bytes += size
    if (bytes <= this.#maxBytes / 2) return found
    throw new Declined(`the folder's files come to over ${this.#maxBytes / 2e6} MB`)
  }

  async #build({ changed }: Scan, scanner: Scanner, repository: Repository | undefined): Promise<Generation> {
    const unfinished = join(this.folder, this.#newName() + UNFINISHED)
    try {
      await buildBase(unfinished, changed, scanner, repository)
      this.#room.add(sizesOf(unfinished)[0] ?? 0)
      const name = this.#newName()
      renameSync(unfinished, join(this.folder, name))
      return this.#use(name)
    } finally {
      await rm(unfinished, { recursive: true, force: true })
    }
  }

  #keepChanged(path: string, status: Stats, generation: Generation): Version {
    const stamp = `${generation.name} ${status.ino} ${status.size} ${status.ctimeMs}`
    const known = this.#hashed.get(path)
    if (known?.stamp === stamp) return known.version
    const settled = Date.now() - status.ctimeMs > SETTLED_MS
    const version = this.#read(path, generation)
    if (settled && version !== null) this.#hashed.set(path, { stamp, version })
    return version
  }

  #read(path: string, generation: Generation | undefined): Version {
    const status = this.tree.obstacleAbove(path) ? undefined : this.tree.status(path)
    if (!status || status.isDirectory()) return null
    if (!status.isFile() && !status.isSymbolicLink()) throw new Error("it is not a regular file")
    if (status.size > MAX_SAVED_BYTES) throw new Error(`it is over ${MAX_SAVED_BYTES / 1e6} MB`)
    const bytes = bytesOf(this.tree, path, status)
    if (!bytes) return null
    const version = versionOf(status, bytes)
    generation?.keep(version, bytes)
    return version
  }

  #startEmpty(): Generation {
    const name = this.#newName()
    writeWhole(join(this.folder, name, SIZES_FILE), `${4 * BLOCK_BYTES}\n`)
    return this.#use(name)
  }

  /** Sorts after the names that this store has used, even within one millisecond. */
  #newName(): string {
    const time = Math.max(Date.now(), Number(this.#inUse[0]?.split("-")[1] ?? 0) + 1)
    return `${this.prefix}${time}-${randomBytes(4).toString("hex")}`
  }

  /** The one before is spared too, since it may hold the start of the running turn. */
  #use(name: string): Generation {
    this.#inUse = [...new Set([name, ...this.#inUse])].slice(0, 2)
    return new Generation(this.folder, name)
  }
}
