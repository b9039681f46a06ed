import { appendFileSync, closeSync, lstatSync, mkdirSync, openSync, readdirSync, rmSync } from "node:fs"
import { join, resolve } from "node:path"
import { hideSecrets, messageOf } from "@agent/core"
import { defaultLogFolder } from "./log-folder.ts"

const logBytes = 16_000_000
const folderBytes = 128_000_000
const folderFiles = 200
const logName = /^shell-\d+-[a-z0-9]*\.log$/

/** A command's raw output on disk, less the keys, up to a cap. A failure to write costs the log, never the command. */
export class OutputLog {
  #file: { readonly path: string; readonly descriptor: number } | undefined
  #failure: string | undefined
  #size = 0
  /** In Latin-1, which gives each byte a character of its own. */
  readonly #secrets: readonly string[]
  /** The start of what may turn out to be a key. */
  #held = ""

  constructor(chosenFolder: string | undefined, secrets: readonly string[]) {
    this.#secrets = secrets.map((secret) => Buffer.from(secret).toString("latin1"))
    this.#attempt(() => {
      const folder = chosenFolder === undefined ? privateFolder() : resolve(chosenFolder)
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      makeRoom(folder)
      const path = join(folder, `shell-${Date.now()}-${Math.random().toString(36).slice(2, 8)}.log`)
      this.#file = { path, descriptor: openSync(path, "wx", 0o600) }
    })
  }

  /** A sentence on where a log that is still being written is. */
  get whereabouts(): string {
    if (!this.#file || this.#failure) return `The log could not be written: ${this.#failure}`
    return `Log, up to ${logBytes / 1e6} MB: ${this.#file.path}`
  }

  append(chunk: Buffer): void {
    if (this.#size < logBytes) this.#write(chunk.subarray(0, logBytes - this.#size))
    this.#size += chunk.length
  }

  /** Closes the log, with `tail` as the end of an output that passed the cap. Returns a sentence on where it is. */
  finish(tail: Buffer): string {
    const missing = this.#size - logBytes - tail.length
    if (missing > 0) this.#write(Buffer.from(`\n[… ${missing} bytes left out …]\n`))
    this.#write(tail.subarray(Math.max(0, -missing)), true)
    const file = this.#file
    if (file) this.#attempt(() => closeSync(file.descriptor))
    if (!file || this.#failure) return this.whereabouts
    return `${missing > 0 ? `Log of the first ${logBytes / 1e6} MB and the end` : "Full log"}: ${file.path}`
  }

  #write(data: Buffer, isLast = false): void {
    const file = this.#file
    if (!file || this.#failure) return
    const text = hideSecrets(this.#held + data.toString("latin1"), this.#secrets)
    const end = text.length - Math.max(0, ...(isLast ? [] : this.#secrets).map((secret) => overlap(text, secret)))
    this.#held = text.slice(end)
    this.#attempt(() => appendFileSync(file.descriptor, text.slice(0, end), "latin1"))
  }

  #attempt(action: () => void): void {
    try {
      action()
    } catch (error) {
      this.#failure ??= messageOf(error)
    }
  }
}

/** The length of the longest start of `secret` that `text` ends with. */
function overlap(text: string, secret: string): number {
  let length = secret.length - 1
  while (length > 0 && !text.endsWith(secret.slice(0, length))) length--
  return length
}

/** Anyone can create the usual name first, so it is used only if it is a real folder that is ours alone. */
function privateFolder(): string {
  const user = process.getuid?.()
  const folder = defaultLogFolder()
  if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true, mode: 0o700 })
  const found = lstatSync(folder)
  if (found.isDirectory() && found.uid === user && (found.mode & 0o077) === 0) return folder
  throw new Error(`${folder} is not a folder private to this user`)
}

/** Removes the oldest logs until one more of full size fits. Other agents may be doing the same. */
function makeRoom(folder: string): void {
  const names = readdirSync(folder).filter((name) => logName.test(name))
  let bytes = logBytes
  for (const [index, name] of names.sort().reverse().entries()) {
    const path = join(folder, name)
    bytes += lstatSync(path, { throwIfNoEntry: false })?.size ?? 0
    if (bytes > folderBytes || index + 1 >= folderFiles) rmSync(path, { force: true })
  }
}
