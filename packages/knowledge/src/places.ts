import { existsSync } from "node:fs"
import { join, relative } from "node:path"
import type { FeatureOptions, Paths } from "@agent/config"
import { isInside } from "@agent/core"

export interface Place {
  readonly folder: string
  /** The folder that its files may not lead out of. The user's own have none. */
  readonly boundary?: string | undefined
  /** It came with the project, and not from the user. */
  readonly ofProject: boolean
}

export interface SkillPlace extends Place {
  /** Each Markdown file is a skill, named by its path. Otherwise each folder with a SKILL.md is one. */
  readonly commands?: boolean
  /** It follows Claude Code, whose `$0` is the first argument. */
  readonly claude?: boolean
  readonly plugin?: { readonly name: string; readonly folder: string }
}

export const userSkillFolder = ({ home }: Paths): string => join(home, ".agents", "skills")
export const userPluginFolder = ({ home }: Paths): string => join(home, ".agents", "plugins")
export const archiveFolder = ({ home }: Paths): string => join(home, ".agents", "skills-archive")

/** The innermost first. The home folder is never one, since what it holds is the user's own. */
const projectFolders = ({ loaded, paths }: FeatureOptions): string[] =>
  loaded.project.folders.filter((folder) => folder !== paths.home).reverse()

/** Those that exist, strongest first. */
export function skillPlaces(options: FeatureOptions): SkillPlace[] {
  const { paths, loaded } = options
  const user = { ofProject: false }
  const project = { ofProject: true, boundary: loaded.project.root }
  const inProject = projectFolders(options)
  const claude = (base: string, name: string): Omit<SkillPlace, "ofProject"> => ({
    folder: join(base, ".claude", name),
    claude: true,
    commands: name === "commands",
  })
  return [
    ...inProject.flatMap((base) => [
      { ...project, folder: join(base, ".agents", "skills") },
      { ...project, folder: join(base, ".goose", "skills") },
      { ...project, ...claude(base, "skills") },
    ]),
    { ...user, folder: userSkillFolder(paths) },
    { ...user, folder: join(paths.config, "skills") },
    { ...user, folder: join(paths.goose.config, "skills") },
    { ...user, ...claude(paths.home, "skills") },
    { ...user, folder: join(paths.home, ".config", "agents", "skills") },
    ...inProject.map((base) => ({ ...project, ...claude(base, "commands") })),
    { ...user, ...claude(paths.home, "commands") },
  ].filter(({ folder }) => existsSync(folder))
}

/** Those that exist, strongest first. */
export function pluginPlaces(options: FeatureOptions): Place[] {
  const boundary = options.loaded.project.root
  return [
    ...projectFolders(options).map((base) => ({ folder: join(base, ".agents", "plugins"), ofProject: true, boundary })),
    { folder: userPluginFolder(options.paths), ofProject: false },
  ].filter(({ folder }) => existsSync(folder))
}

/** `.git` is no part of what was cloned, and its config may hold a token. */
export function requireWithin(boundary: string, real: string): void {
  if (!isInside(boundary, real) || relative(boundary, real).split("/").includes(".git"))
    throw new Error("it leads out of the folder that it came in")
}
