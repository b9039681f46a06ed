import { readdirSync, statSync } from "node:fs"
import { join, relative } from "node:path"
import { type ExtensionEntry, type FeatureOptions, isTrusted, reloadSettings, type TrustRequests } from "@agent/config"
import { type Json, messageOf, realPath } from "@agent/core"
import * as Schema from "effect/Schema"
import { readJson } from "../json-file.ts"
import { type Place, pluginPlaces, requireWithin } from "../places.ts"
import { Digests, digestOf } from "../tree.ts"
import { type Plugin, readPlugin } from "./plugin.ts"
import { powersOf } from "./powers.ts"
import { extensionOf } from "./servers.ts"

export interface ShelvedPlugin extends Plugin {
  /** Where it was found, which may be a link to its folder. */
  readonly place: string
  readonly ofProject: boolean
  /** `hidden` is behind another plugin of its name. */
  readonly state: "on" | "off" | "untrusted" | "hidden"
}

export interface Inventory {
  readonly plugins: readonly ShelvedPlugin[]
  readonly broken: readonly { readonly place: string; readonly reason: string }[]
}

const GooseSettings = Schema.Struct({ disabledPlugins: Schema.optionalKey(Schema.Array(Schema.String)) })

/** The plugins on disk, read anew on each call. */
export class Shelf {
  readonly #options: FeatureOptions
  readonly #digests = new Digests()

  constructor(options: FeatureOptions) {
    this.#options = options
  }

  async inventory(): Promise<Inventory> {
    const plugins: ShelvedPlugin[] = []
    const broken: { place: string; reason: string }[] = []
    const attempt = (place: string, read: () => Promise<void>): Promise<unknown> =>
      read().catch((error: unknown) => broken.push({ place, reason: messageOf(error) }))
    let isEnabled: ((name: string, place: string) => boolean) | undefined
    const add = async (place: string, { ofProject, boundary }: Place): Promise<void> => {
      if (!statSync(place).isDirectory()) return
      if (boundary) requireWithin(boundary, realPath(place))
      const plugin = await readPlugin(place, ofProject)
      isEnabled ??= await this.#switches()
      const found = { ...plugin, place, ofProject }
      const hidden = plugins.some(({ name, state }) => name === plugin.name && state === "on")
      const usable = !isEnabled(plugin.name, place) ? "off" : (await this.isTrusted(found)) ? "on" : "untrusted"
      plugins.push({ ...found, state: hidden && usable === "on" ? "hidden" : usable })
    }
    for (const parent of pluginPlaces(this.#options)) {
      await attempt(parent.folder, async () => {
        const names = readdirSync(parent.folder).filter((name) => !name.startsWith("."))
        for (const place of names.map((name) => join(parent.folder, name)))
          await attempt(place, () => add(place, parent))
      })
    }
    return { plugins, broken }
  }

  async active(): Promise<ShelvedPlugin[]> {
    return (await this.inventory()).plugins.filter(({ state }) => state === "on")
  }

  /** Looks at the files as they are now. */
  async isTrusted(plugin: Omit<ShelvedPlugin, "state">): Promise<boolean> {
    const { trust, loaded } = this.#options
    return !plugin.ofProject || trust || isTrusted(loaded.project, ...(await this.#request(plugin)))
  }

  async trustRequests(): Promise<TrustRequests> {
    const asking = (await this.inventory()).plugins.filter(({ ofProject, state }) => ofProject && state !== "off")
    return Object.fromEntries(await Promise.all(asking.map((plugin) => this.#request(plugin))))
  }

  async servers(): Promise<Record<string, ExtensionEntry>> {
    const entries = (await this.active()).flatMap(({ name: plugin, folder, servers }) =>
      Object.entries(servers).map(([name, server]) => {
        const fullName = `${plugin}:${name}`
        return [fullName, extensionOf(fullName, server, folder, this.#options)] as const
      }),
    )
    return Object.fromEntries(entries)
  }

  async #request(plugin: Omit<ShelvedPlugin, "state">): Promise<[source: string, request: Json]> {
    const { root, folders } = this.#options.loaded.project
    const { runs, files } = await powersOf(plugin, this.#digests, folders)
    const content = `${Object.keys(files).length} files, sha256 ${digestOf(JSON.stringify(files))}`
    return [relative(root, plugin.place), { plugin: plugin.name, runs: [...runs], content }]
  }

  async #switches(): Promise<(name: string, place: string) => boolean> {
    const { loaded, paths } = this.#options
    const { plugins = {} } = (await reloadSettings(this.#options, loaded.project.folders.at(-1) ?? "")).settings
    // goose shares the plugins' folder, so what is off there must not run here.
    const { disabledPlugins = [] } = (await readJson(join(paths.goose.config, "settings.json"), GooseSettings)) ?? {}
    return (name, place) => plugins[name]?.enabled ?? plugins[place]?.enabled ?? !disabledPlugins.includes(name)
  }
}

/** What the user should hear about, once a session. */
export function warningsOf({ plugins, broken }: Inventory): string[] {
  return [
    ...broken.map(({ place, reason }) => `The plugin ${place} is left out: ${reason}`),
    ...plugins.flatMap(({ name, state, problems }) => {
      if (state === "untrusted")
        return `The project's plugin ${name} is ignored until you trust it as it is now: run /trust, or pass --trust.`
      return state === "on" ? problems.map((problem) => `Part of the plugin ${name} is left out: ${problem}`) : []
    }),
  ]
}
