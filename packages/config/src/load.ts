import { join, relative } from "node:path"
import type { Json } from "@agent/core"
import { settingsFromEnvironment } from "./environment.ts"
import { type FileScope, interpret } from "./interpret.ts"
import { type Paths, pathFrom, pathsOf } from "./paths.ts"
import { DEFAULT_PROFILE, profileFile, requireProfile } from "./profiles.ts"
import { type Project, projectOf } from "./project.ts"
import type { Environment } from "./provider-keys.ts"
import { mergeSettings, type Settings } from "./settings.ts"
import { readYamlFile } from "./settings-file.ts"
import { readTextFile } from "./text-file.ts"
import { isTrusted, splitByTrust, type TrustRequests } from "./trust.ts"

export interface SettingsLayer {
  readonly scope: FileScope | "environment"
  /** Absent for the environment. */
  readonly file?: string
  /** What is in force of it. */
  readonly settings: Settings
}

export interface LoadedSettings {
  readonly project: Project
  /** Undefined for the default profile. */
  readonly profile: string | undefined
  /** Where the user's defaults are saved: the profile's file, or else their own. */
  readonly userConfigFile: string
  /** Upper-case keys of the user's own files that are not settings, such as OPENAI_HOST. */
  readonly variables: Readonly<Record<string, string>>
  /** Weakest first. */
  readonly layers: readonly SettingsLayer[]
  readonly settings: Settings
  /** What the project asks for and has not been trusted with. None of it is in `settings`. */
  readonly untrusted: TrustRequests
  /** The text of each `.gooseignore`, by its path. */
  readonly ignoreFiles: Readonly<Record<string, string>>
  readonly warnings: readonly string[]
}

export interface LoadOptions {
  readonly env: Environment
  /** With links resolved. */
  readonly cwd: string
  /** Trusts the project this once, and stores nothing. */
  readonly trust?: boolean | undefined
  /** What the project's other files ask for, such as its MCP servers, to be counted in `untrusted`. */
  readonly requests?: (() => Promise<TrustRequests>) | undefined
  /** Wins over the environment and the user's file. */
  readonly profile?: string | undefined
}

function withAbsoluteDirectories(settings: Settings, base: string, home: string): Settings {
  const directories = settings.permissions?.directories?.map((folder) => pathFrom(folder, { cwd: base, home }))
  return directories ? { ...settings, permissions: { ...settings.permissions, directories } } : settings
}

async function readIgnoreFiles(project: Project, paths: Paths): Promise<Record<string, string>> {
  const found: Record<string, string> = {}
  for (const folder of [paths.goose.config, paths.config, ...project.folders]) {
    const file = join(folder, ".gooseignore")
    const text = await readTextFile(file, 1_000_000)
    if (text?.trim()) found[file] = text
  }
  return found
}

/** The user's own file alone, with no profile, project or environment. */
export async function loadUserFile(paths: Paths): Promise<Settings> {
  return interpret(await readYamlFile(paths.configFile), "user").settings
}

export async function loadSettings({
  env,
  cwd,
  trust,
  requests,
  profile: named,
}: LoadOptions): Promise<LoadedSettings> {
  const paths = pathsOf(env)
  const project = projectOf(cwd, paths)
  const warnings: string[] = []
  const untrusted: Record<string, Json> = {}
  const layers: SettingsLayer[] = []
  const merged = (): Settings => mergeSettings(...layers.map(({ settings }) => settings))
  const variables: Record<string, string> = {}
  const read = async (scope: FileScope, file: string): Promise<Settings> => {
    const found = interpret(await readYamlFile(file), scope)
    warnings.push(...found.warnings)
    Object.assign(variables, found.variables)
    return found.settings
  }
  const add = (scope: SettingsLayer["scope"], file: string, settings: Settings, base = project.root): void => {
    layers.push({ scope, file, settings: withAbsoluteDirectories(settings, base, paths.home) })
  }

  add("user", paths.configFile, await read("user", paths.configFile))
  const environment = settingsFromEnvironment(env)
  const chosen = named ?? environment.profile ?? merged().profile
  const profile = chosen && chosen !== DEFAULT_PROFILE ? chosen : undefined
  const userConfigFile = profile ? profileFile(paths, profile) : paths.configFile
  if (profile) {
    requireProfile(paths, profile)
    add("profile", userConfigFile, await read("profile", userConfigFile))
  }
  for (const folder of project.folders) {
    const file = join(folder, ".agents", "config.yaml")
    const asked = await read("project", file)
    if (Object.keys(asked).length === 0) continue
    const { tightening, loosening } = splitByTrust(asked, merged())
    const source = relative(project.root, file)
    const accepted =
      trust || Object.keys(loosening).length === 0 || (await isTrusted(project, source, loosening as Json))
    if (!accepted) untrusted[source] = loosening as Json
    add("project", file, accepted ? asked : tightening, folder)
  }
  add("private", project.privateConfigFile, await read("private", project.privateConfigFile))
  layers.push({ scope: "environment", settings: environment })

  for (const [source, request] of Object.entries(untrusted)) {
    const names = Object.keys(request as object).join(", ")
    warnings.push(`${source} sets ${names}, which is ignored until you trust this folder: run /trust, or pass --trust.`)
  }
  for (const [source, request] of Object.entries((await requests?.()) ?? {})) {
    if (!trust && !(await isTrusted(project, source, request))) untrusted[source] = request
  }
  return {
    project,
    profile,
    userConfigFile,
    variables,
    layers,
    settings: merged(),
    untrusted,
    ignoreFiles: await readIgnoreFiles(project, paths),
    warnings,
  }
}
