import { setTimeout as sleep } from "node:timers/promises"
import { isDeepStrictEqual } from "node:util"
import {
  type ExtensionEntry,
  extensionKey,
  type FeatureOptions,
  type LoadedSettings,
  reloadSettings,
} from "@agent/config"
import { AgentError, type SessionContext, type Tool } from "@agent/core"
import { type Declared, gatherEntries } from "./entries/gather.ts"
import { Extension, rootsOf, type Surroundings } from "./extension.ts"
import { patienceMs } from "./silence.ts"
import type { ExtensionSources } from "./sources.ts"
import { promptSection, searchTool, searchToolName } from "./tools/listing.ts"

/** A session's extensions, kept in line with what is declared. */
export class ExtensionSet {
  readonly surroundings: Surroundings
  readonly #extensions = new Map<string, Extension>()
  /** What commands have changed for this session alone. Undefined removes. */
  readonly #overrides = new Map<string, ExtensionEntry | undefined>()
  readonly #closed = new AbortController()
  #roots: readonly string[]
  #firstTurnWaitsUntil = 0

  private constructor(surroundings: Surroundings) {
    this.surroundings = surroundings
    this.#roots = rootsOf(surroundings.session)
  }

  static async open(
    session: SessionContext,
    options: FeatureOptions,
    sources: ExtensionSources,
  ): Promise<ExtensionSet> {
    const set = new ExtensionSet({ session, options, sources })
    for (const extension of await set.#apply(options.loaded)) void extension.started.then(() => set.#report(extension))
    set.#firstTurnWaitsUntil = performance.now() + patienceMs
    return set
  }

  get all(): Extension[] {
    return [...this.#extensions.values()].sort((a, b) => (a.key < b.key ? -1 : 1))
  }

  get enabled(): Extension[] {
    return this.all.filter(({ isEnabled }) => isEnabled)
  }

  find(name: string): Extension | undefined {
    return this.#extensions.get(extensionKey(name))
  }

  get(name: string): Extension {
    const found = this.find(name)
    if (found) return found
    const known = this.all.map(({ key }) => key).join(", ") || "none"
    throw new AgentError("usage", `There is no extension "${name}". There are: ${known}.`)
  }

  /** Waits for those that are starting, but not for ever. */
  async settled(extensions = this.enabled, ms = patienceMs, signal?: AbortSignal): Promise<Extension[]> {
    const done = new AbortController()
    const stop = AbortSignal.any([done.signal, this.#closed.signal, ...(signal ? [signal] : [])])
    const all = Promise.all(extensions.flatMap(({ started, server }) => [started, server?.settled()]))
    await Promise.race([all, sleep(ms, undefined, { signal: stop }).catch(() => {})])
    done.abort()
    return extensions
  }

  async prompt(): Promise<string | undefined> {
    const awaited = this.enabled.filter(({ isLikelyHung }) => !isLikelyHung)
    await this.settled(awaited, this.#startingMsLeft)
    const roots = rootsOf(this.surroundings.session)
    if (!isDeepStrictEqual(roots, this.#roots)) {
      this.#roots = roots
      for (const { server } of this.enabled) server?.connection?.client.sendRootsListChanged().catch(() => {})
    }
    return promptSection(this.enabled, searchToolName(this.surroundings.sources))
  }

  async findTool(given: string): Promise<Tool | undefined> {
    if (given === searchToolName(this.surroundings.sources)) return searchTool(given, () => this.#searchable())
    // Skills written for Claude Code name tools in its way.
    const name = given.replace(/^mcp__/, "")
    const owners = this.enabled.filter(({ key, server }) => !server || name.startsWith(`${key}__`))
    await this.settled(owners, 6 * patienceMs)
    const found = owners.flatMap(({ tools }) => tools).find((tool) => tool.name === name)
    const down = owners.find(({ server, state }) => server && state !== "ready")
    if (found || !down) return found
    const description = `${down.key} is not available: ${down.problem ?? "it is still starting"}.`
    return { name, description, onDemand: true, readOnly: true, run: () => Promise.reject(new Error(description)) }
  }

  /** Holds until the session ends. Takes effect with the next `reload`. */
  override(key: string, entry: ExtensionEntry | undefined): void {
    this.#overrides.set(key, entry)
  }

  /** Reads the files again, and restarts what has changed and what `restarts` picks. Resolves with those. */
  async reload(restarts?: (key: string) => boolean): Promise<Extension[]> {
    const { options, session } = this.surroundings
    return this.#apply(await reloadSettings(options, session.cwd), restarts)
  }

  async close(): Promise<void> {
    this.#closed.abort()
    await Promise.all(this.all.map(({ server }) => server?.close()))
  }

  get #startingMsLeft(): number {
    return Math.max(0, this.#firstTurnWaitsUntil - performance.now())
  }

  /** One that was silent before may have recovered, so it is given its time to start, but only once. */
  async #searchable(): Promise<Extension[]> {
    const { hung = [], others = [] } = Object.groupBy(this.enabled, (each) => (each.isLikelyHung ? "hung" : "others"))
    await Promise.all([this.settled(others), this.settled(hung, this.#startingMsLeft)])
    return this.enabled
  }

  async #apply(loaded: LoadedSettings, restarts?: (key: string) => boolean): Promise<Extension[]> {
    const { options, session, sources } = this.surroundings
    const { declared, warnings } = await gatherEntries(options, loaded, sources)
    for (const warning of warnings) session.notify("warning", warning, { once: true })
    const origin: Declared["origin"] = { scope: "session" }
    for (const [key, entry] of this.#overrides) {
      if (entry) declared.set(key, { entry, origin, decidedBy: origin })
      else if (declared.get(key)?.origin.scope === "session") declared.delete(key)
    }
    const stale = this.all.filter(
      (old) => restarts?.(old.key) || !isDeepStrictEqual(old.declared, declared.get(old.key)),
    )
    for (const { key } of stale) this.#extensions.delete(key)
    // The old one may hold a port or a lock that the new one needs.
    await Promise.all(stale.map(({ server }) => server?.close()))
    const fresh = this.#closed.signal.aborted ? [] : [...declared].filter(([key]) => !this.#extensions.has(key))
    const started = fresh.map(([key, declaration]) => new Extension(key, declaration, this.surroundings))
    for (const extension of started) this.#extensions.set(extension.key, extension)
    return started
  }

  /** goose writes every platform extension of its own into a config file, so a missing one is no news. */
  #report(extension: Extension): void {
    const { key, problem, declared, server } = extension
    if (!problem || declared.entry.type === "platform" || this.#closed.signal.aborted || this.find(key) !== extension)
      return
    const more = server?.lastLines.length ? ` /mcp ${key} shows its last output.` : ""
    this.surroundings.session.notify("warning", `The extension ${key} is not available: ${problem}.${more}`)
  }
}
