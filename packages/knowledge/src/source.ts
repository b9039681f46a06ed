import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { type FeatureOptions, pathFrom, redactText } from "@agent/config"
import { shallowClone, withoutUrlCredentials } from "@agent/config/clone"
import { AgentError, messageOf, oneLine, realPath } from "@agent/core"
import * as Schema from "effect/Schema"
import { readJson } from "./json-file.ts"
import { runBounded } from "./process.ts"
import { filesOf, ORIGIN_FILE } from "./tree.ts"

const CLONE_SECONDS = 300
const GIT_URL = /^((https?|ssh|git|file):\/\/(?!-)|\w[\w.-]*@\w[\w.-]*:(?![-:]))\S+$/

const Origin = Schema.Struct({
  source: Schema.optionalKey(Schema.String),
  autoUpdate: Schema.optionalKey(Schema.Boolean),
  /** Unix milliseconds. */
  checkedAt: Schema.optionalKey(Schema.Finite),
  /** An update waits for the user's answer. */
  waiting: Schema.optionalKey(Schema.Boolean),
  /** The agent wrote this skill. */
  authored: Schema.optionalKey(Schema.Boolean),
})
export type Origin = typeof Origin.Type

export const readOrigin = async (folder: string): Promise<Origin> =>
  (await readJson(join(folder, ORIGIN_FILE), Origin)) ?? {}

export function writeOrigin(folder: string, origin: Origin): void {
  const [path, fresh] = [join(folder, ORIGIN_FILE), join(folder, `${ORIGIN_FILE}.${process.pid}`)]
  // What was fetched may hold a link of either name.
  rmSync(fresh, { force: true })
  writeFileSync(fresh, JSON.stringify(origin, null, 2), { mode: 0o600, flag: "wx" })
  renameSync(fresh, path)
}

export const shownSource = (source: string): string => redactText(withoutUrlCredentials(source), [])

const nameOfSource = (source: string): string => basename(source.replace(/.*:/, "")).replace(/\.git$/, "")

/** A git URL as it is, or the absolute path of a folder. Undefined for anything else, so git never gets to read it. */
export function sourceOf(typed: string, cwd: string, home: string): string | undefined {
  if (GIT_URL.test(typed)) return typed
  const path = pathFrom(typed, { cwd, home })
  return typed && existsSync(path) && statSync(path).isDirectory() ? realPath(path) : undefined
}

export const notASource = (typed: string): AgentError =>
  new AgentError("usage", `${shownSource(typed)} is neither a folder nor a git URL (https, http, ssh, git or file).`)

/** A private folder beside where things are installed, so that a rename puts them in place. */
export class Staging implements Disposable {
  readonly #folder: string
  readonly #options: FeatureOptions

  constructor(options: FeatureOptions) {
    const parent = join(options.paths.home, ".agents")
    mkdirSync(parent, { recursive: true })
    this.#folder = realPath(mkdtempSync(join(parent, ".staging-")))
    this.#options = options
  }

  /** A path that does not exist yet. */
  fresh(name: string): string {
    return join(mkdtempSync(join(this.#folder, "part-")), /^\w/.test(name) ? name : "source")
  }

  /** The latest commit of a repository, or a plain folder where it is. Treat the result as read-only. */
  async fetch(typed: string, signal: AbortSignal | undefined, seconds: number = CLONE_SECONDS): Promise<string> {
    const { env, paths } = this.#options
    const source = sourceOf(typed, paths.home, paths.home)
    if (source === undefined) throw notASource(typed)
    const holds = (name: string): boolean => existsSync(join(source, name))
    if (!GIT_URL.test(source) && !holds(".git") && !(holds("HEAD") && holds("objects"))) return source
    const target = this.fresh(nameOfSource(source))
    const clone = shallowClone(source, target, env)
    try {
      const { code, stderr } = await runBounded(["git", ...clone.args], {
        cwd: this.#folder,
        env: clone.env,
        seconds,
        signal,
      })
      if (code !== 0) throw new Error(oneLine(stderr))
    } catch (error) {
      throw new AgentError("failed", `Could not clone ${shownSource(source)}: ${shownSource(messageOf(error))}`)
    }
    return target
  }

  /** What the user is shown is this copy, and so is what gets installed. */
  copy(folder: string): string {
    const target = this.fresh(basename(folder))
    mkdirSync(target)
    // A link to another of its files becomes a copy, so the folder can move.
    for (const file of filesOf(folder)) cpSync(realPath(join(folder, file)), join(target, file))
    return target
  }

  /** What was at `target` goes to `keepAt`, and comes back if the move fails. */
  putInPlace(copy: string, target: string, keepAt: string = this.fresh("old")): void {
    const replaces = existsSync(target)
    if (replaces) move(target, keepAt)
    try {
      move(copy, target)
    } catch (error) {
      if (replaces) move(keepAt, target)
      throw error
    }
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true, force: true })
  }
}

export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true })
  try {
    renameSync(from, to)
  } catch (error) {
    // A project may be on another file system than the home folder.
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error
    cpSync(from, to, { recursive: true, verbatimSymlinks: true })
    rmSync(from, { recursive: true })
  }
}
