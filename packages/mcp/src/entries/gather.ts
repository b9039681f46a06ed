import { isDeepStrictEqual } from "node:util"
import {
  type ExtensionEntry,
  type Extensions,
  extensionKey,
  type FeatureOptions,
  isTrusted,
  type LoadedSettings,
  type SettingsLayer,
} from "@agent/config"
import type { ExtensionSources } from "../sources.ts"
import { catalog } from "./catalog.ts"
import { readProjectFiles } from "./project-file.ts"
import { isServer } from "./resolve.ts"

export interface Origin {
  /** `session` is this run's command line, or a command in it. */
  readonly scope: SettingsLayer["scope"] | "plugin" | "session"
  readonly file?: string | undefined
}

export interface Declared {
  readonly entry: ExtensionEntry
  /** Where the entry is written. */
  readonly origin: Origin
  /** The strongest place that mentions it, which decides whether it is enabled. */
  readonly decidedBy: Origin
}

type Layer = Origin & { readonly extensions: Extensions | undefined }

/** Every extension that is declared, enabled or not, by key. */
export async function gatherEntries(
  options: FeatureOptions,
  loaded: LoadedSettings,
  sources: ExtensionSources,
): Promise<{ declared: Map<string, Declared>; warnings: string[] }> {
  const warnings: string[] = []
  const layers: Layer[] = loaded.layers.map(({ settings, ...origin }) => ({
    ...origin,
    extensions: settings.extensions,
  }))
  const ofProject: Layer[] = []
  for (const { file, source, request, extensions, problems } of await readProjectFiles(loaded.project)) {
    warnings.push(...problems.map((problem) => `${source}: ${problem}`))
    if (!request) continue
    if (options.trust || (await isTrusted(loaded.project, source, request)))
      ofProject.push({ scope: "project", file, extensions })
    else warnings.push(`${source} has MCP servers. To start them, run /trust and /mcp reload, or pass --trust.`)
  }
  const isUsers = ({ scope }: Layer): boolean => scope === "user" || scope === "profile"
  const declared = declaredIn([
    { scope: "plugin", extensions: await sources.pluginServers?.() },
    ...layers.filter(isUsers),
    ...ofProject,
    ...layers.filter((layer) => !isUsers(layer)),
    { scope: "session", extensions: options.flags.extensions },
  ])
  if (!sources.only) return { declared, warnings }
  const isBorrowed = (key: string): boolean => declared.has(key) && declared.get(key)?.entry.enabled !== false
  const own = [...declaredIn([{ scope: "session", extensions: sources.only }])].filter(([key]) => !isBorrowed(key))
  return { declared: new Map(own), warnings: [] }
}

/** `--with-builtin github` means the user's own server of that name, if there is one, and not the catalogue's. */
export const standsFor = (key: string, entry: ExtensionEntry, own: Declared | undefined): own is Declared =>
  own !== undefined && isServer(own.entry) && isDeepStrictEqual(entry, catalog.get(key))

function declaredIn(weakestFirst: readonly Layer[]): Map<string, Declared> {
  const declared = new Map<string, Declared>()
  for (const { extensions = {}, ...origin } of weakestFirst) {
    for (const [name, entry] of Object.entries(extensions)) {
      const key = extensionKey(name)
      const below = declared.get(key)
      if (entry.type && !(origin.scope === "session" && standsFor(key, entry, below)))
        declared.set(key, { entry, origin, decidedBy: origin })
      else if (below)
        declared.set(key, { ...below, entry: { ...below.entry, enabled: entry.enabled }, decidedBy: origin })
    }
  }
  return declared
}
