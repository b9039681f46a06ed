import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Settings } from "@agent/config"
import { shellWord } from "@agent/config/shell-word"
import { AgentError } from "@agent/core"

export interface Installation {
  /** The CLI package's folder. */
  readonly root: string
  readonly manifest: {
    readonly name: string
    readonly version: string
    readonly publishConfig?: { readonly registry?: string }
  }
  /** Set when npm installed it globally. */
  readonly global?: { readonly prefix: string; readonly name: string }
  /** Set when it runs from a git checkout. */
  readonly checkout?: string
}

export interface Source {
  readonly name: string
  readonly registry: string
}

/** An install from git holds the whole workspace, with the CLI inside it. */
const NPM_GLOBAL = /^(.*)\/lib\/node_modules\/((?:@[^/]+\/)?[^/]+)(?:\/apps\/cli)?$/
const PACKAGE_NAME = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/

export function installationAt(root: string): Installation {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  const [, prefix, name] = NPM_GLOBAL.exec(root) ?? []
  if (name) return { root, manifest, global: { prefix: prefix || "/", name } }
  const workspace = join(root, "..", "..")
  const isCheckout = root === join(workspace, "apps", "cli") && existsSync(join(workspace, ".git"))
  return { root, manifest, ...(isCheckout && { checkout: workspace }) }
}

/** Only a manifest that names its registry vouches for its name. Anywhere else that name may be a stranger's. */
export function sourceOf({ manifest }: Installation, settings: Settings): Source | undefined {
  const published = manifest.publishConfig?.registry
  const name = settings.update_package ?? (published && manifest.name)
  const registry = settings.update_registry ?? published
  if (!name || !registry) return undefined
  if (!PACKAGE_NAME.test(name)) throw new AgentError("usage", `update_package: "${name}" is not a package's name.`)
  if (!/^https?:$/.test(URL.parse(registry)?.protocol ?? ""))
    throw new AgentError("usage", `update_registry: "${registry}" is not an http or https address.`)
  return { name, registry }
}

const quoted = (word: string): string => (/^[\w@/:.=-]+$/.test(word) ? word : shellWord(word))

/** For an installation that `update` must not replace itself. */
export function manualSteps(
  { root, manifest, global, checkout }: Installation,
  source: Source | undefined,
  tag: string,
): string {
  if (checkout)
    return `This agent runs from a checkout. To update it:\n  cd ${quoted(checkout)} && git pull && pnpm install && pnpm build`
  const npm = `npm install --global${global ? ` --prefix ${quoted(global.prefix)}` : ""}`
  if (source) {
    const wanted = `${source.name}@${tag} --registry ${quoted(source.registry)}`
    return global
      ? `This agent was installed as ${global.name}, not ${source.name}. To change over:\n  ${npm.replace("install", "uninstall")} ${global.name} && ${npm} ${wanted}`
      : `This agent, in ${root}, is not one of npm's global packages. With the package manager that installed it, install:\n  ${wanted}`
  }
  const again =
    global && global.name !== manifest.name
      ? `${npm} --install-links <the git URL that you installed from>`
      : `${npm} <a newer tarball>`
  return `This build names no registry that publishes it, and a package called ${manifest.name} could be anybody's. To update it:\n  ${again}\nIf you publish it yourself, set update_package and update_registry.`
}
