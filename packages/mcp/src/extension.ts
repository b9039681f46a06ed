import { extensionKey, type FeatureOptions } from "@agent/config"
import { messageOf, type SessionContext, type Tool } from "@agent/core"
import type { Declared } from "./entries/gather.ts"
import { isServer } from "./entries/resolve.ts"
import { offers } from "./entries/terms.ts"
import { LiveServer } from "./live-server.ts"
import { SilenceNote } from "./silence.ts"
import { type ExtensionSources, resultFolder } from "./sources.ts"
import type { Overflow } from "./tools/results.ts"
import { serverTools } from "./tools/server-tools.ts"

export interface Surroundings {
  readonly session: SessionContext
  readonly options: FeatureOptions
  readonly sources: ExtensionSources
}

export const overflowOf = ({ session, options }: Surroundings): Overflow => ({
  folder: resultFolder(options),
  secrets: session.secrets(),
})

export const rootsOf = (session: SessionContext): string[] => [
  ...new Set([session.cwd, ...session.policy().directories]),
]

/** One declared extension in one session: a server or a built-in. If it is enabled, it starts at once. */
export class Extension {
  readonly key: string
  readonly declared: Declared
  readonly server: LiveServer | undefined
  /** Resolves when its first start is over, however that went. */
  readonly started: Promise<void>
  /** The product's own tools that a built-in stands for. */
  provides: readonly string[] = []
  readonly #silence: SilenceNote | undefined
  readonly #surroundings: Surroundings
  #builtinTools: readonly Tool[] = []
  #builtinProblem: string | undefined
  #made: { readonly from: unknown; readonly tools: readonly Tool[] } | undefined

  constructor(key: string, declared: Declared, surroundings: Surroundings) {
    const { session, options } = surroundings
    const { entry } = declared
    this.key = key
    this.declared = declared
    this.#surroundings = surroundings
    const host = { options, cwd: session.cwd, roots: () => rootsOf(session), ask: session.ask }
    this.server = this.isEnabled && isServer(entry) ? new LiveServer(key, entry, host) : undefined
    this.#silence = this.server && new SilenceNote(options.paths, declared)
    this.started = this.#start()
  }

  get isEnabled(): boolean {
    return this.declared.entry.enabled !== false
  }

  get state(): LiveServer["state"] | "disabled" {
    if (!this.isEnabled) return "disabled"
    return this.server?.state ?? (this.#builtinProblem ? "failed" : "ready")
  }

  /** Still starting, after a start at which it never answered. */
  get isLikelyHung(): boolean {
    return this.state === "starting" && this.#silence?.wasSilent === true
  }

  get problem(): string | undefined {
    return this.server?.problem ?? this.#builtinProblem
  }

  get instructions(): string | undefined {
    return this.server?.connection?.client.getInstructions()
  }

  get tools(): readonly Tool[] {
    const { server } = this
    if (!server) return this.#builtinTools
    if (this.#made?.from !== server.tools) {
      const isRequested = this.declared.origin.scope === "session"
      const settings = { isRequested, overflow: () => overflowOf(this.#surroundings) }
      this.#made = {
        from: server.tools,
        tools: serverTools(server, (name) => offers(this.declared.entry, name), settings),
      }
    }
    return this.#made.tools
  }

  async #start(): Promise<void> {
    if (!this.isEnabled) return
    // The server keeps the cause.
    if (this.server) return this.#silence?.watch(this.server.connected())
    try {
      const builtins = Object.entries(this.#surroundings.sources.builtins?.() ?? {})
      const wanted = [this.key, extensionKey(this.declared.entry.name ?? this.key)]
      const builtin = builtins.find(([name]) => wanted.includes(extensionKey(name)))?.[1]
      if (!builtin)
        throw new Error(`there is no such built-in. There are: ${builtins.map(([name]) => name).join(", ")}`)
      this.provides = builtin.provides ?? []
      const tools = (await builtin.tools?.(this.#surroundings.session)) ?? []
      this.#builtinTools = tools.filter(({ name }) => offers(this.declared.entry, name.replace(`${this.key}__`, "")))
    } catch (error) {
      this.#builtinProblem = messageOf(error)
    }
  }
}
