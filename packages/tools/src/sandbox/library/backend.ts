import { mkdirSync } from "node:fs"
import { join } from "node:path"
import type { Environment } from "@agent/config"
import { type Backend, type Enclosure, type Helpers, runHelper } from "../backend.ts"
import type { Reach } from "../files/reach.ts"
import { StandIns } from "../files/stand-ins.ts"
import { HiddenFromGit } from "../git/hidden-files.ts"
import type { GitSetting } from "../git/settings.ts"
import type { Refusals } from "../hints.ts"
import { Keeper } from "../keeper.ts"
import { Network } from "../network.ts"
import { mostWallAttempts } from "../wall-attempts.ts"
import { probe } from "./probe.ts"
import { type FileRules, fileRules, isInAny } from "./rules.ts"
import type { Walls } from "./walls.ts"

/** The sandbox of `@anthropic-ai/sandbox-runtime`, put up anew around each command. */
export class LibraryBackend implements Backend, Helpers {
  readonly helpers: Helpers = this
  readonly network: Network
  readonly refusals: Refusals
  readonly folder: string
  readonly temporary: string
  readonly #walls: Walls
  readonly #env: Environment
  readonly #keeper: Keeper
  readonly #standIns: StandIns
  readonly #hiddenFromGit: HiddenFromGit

  /** Rejects unless the walls prove themselves. */
  static async open(walls: Walls, env: Environment): Promise<Backend> {
    const backend = new LibraryBackend(walls, env)
    try {
      await walls.listen(backend.network, backend)
      await probe(join(backend.folder, "trial"), (argv, rules) => backend.#runUnder(rules, argv))
      return backend
    } catch (error) {
      await backend.close()
      throw error
    }
  }

  constructor(walls: Walls, env: Environment) {
    this.#walls = walls
    this.#env = env
    this.#keeper = new Keeper(walls.parentFolder, ["cat"])
    this.network = new Network(env)
    this.refusals = walls.refusals
    this.folder = join(this.#keeper.folder, "own")
    this.temporary = join(this.#keeper.folder, "tmp")
    for (const folder of [this.folder, this.temporary]) mkdirSync(folder)
    this.#standIns = new StandIns(join(this.folder, "stand-ins"))
    this.#hiddenFromGit = new HiddenFromGit(this, this.#standIns)
  }

  get isOpen(): boolean {
    return this.#keeper.isOpen
  }

  async enclose(reach: Reach, cache: string | undefined): Promise<Enclosure> {
    const { temporary, folder } = this
    // Inside a read-only folder, as with the home folder for a workspace, nothing can be opened again.
    const isUsable = cache !== undefined && !isInAny(fileRules(reach, []).readOnly, cache)
    const rules = fileRules(reach, isUsable ? [temporary, cache] : [temporary])
    const gitSettings = await this.#exclude(reach, rules)
    return {
      wrapper: await this.#walls.wrap({ ...rules, readOnly: [...rules.readOnly, folder] }, this, "command"),
      ...{ hidden: rules.hidden, gitSettings, temporary, cache: isUsable ? cache : undefined },
      release: () => this.#walls.release(),
    }
  }

  run(argv: readonly string[], writable: readonly string[] = []): Promise<string> {
    return this.#runUnder({ writable, readOnly: [], hidden: [], shown: [] }, argv)
  }

  close(): Promise<void> {
    this.network.close()
    return this.#keeper.close()
  }

  async #runUnder(rules: FileRules, argv: readonly string[], attempt = 1): Promise<string> {
    return runHelper(await this.#walls.wrap(rules, this, "helper"), argv)
      .finally(() => this.#walls.release())
      .catch((error: Error) => {
        if (attempt === mostWallAttempts || !error.message.startsWith("bwrap: Can't")) throw error
        return this.#runUnder(rules, argv, attempt + 1)
      })
  }

  /** `git add -A` would stop at the first file that it cannot read. */
  async #exclude({ roots, repositories, policy }: Reach, { hidden }: FileRules): Promise<GitSetting[]> {
    const trees = [...roots, ...repositories.map(({ root }) => root)]
    const paths = hidden.filter((path) => isInAny(trees, path))
    if (paths.length === 0) return []
    const isShown = (path: string): boolean => !isInAny(hidden, path)
    const excludes = await this.#hiddenFromGit.excludesFor(paths, policy.home, this.#env, isShown)
    return [["core.excludesFile", this.#standIns.text(excludes)]]
  }
}
