import { readdirSync } from "node:fs"
import { delimiter, join, parse } from "node:path"
import { type Environment, pathFrom, pathsOf, type Settings } from "@agent/config"
import { withoutUrlCredentials } from "@agent/config/clone"
import { AgentError, isInside, messageOf } from "@agent/core"
import { isLink, readLink } from "./link.ts"
import { loadRecipe, type RecipeText, readRecipeFile, type Values } from "./load.ts"
import { fetchRepository } from "./repository.ts"

const ENDINGS = [".yaml", ".yml", ".json"]

/** Where recipes are looked for. */
export interface Surroundings {
  readonly cwd: string
  readonly env: Environment
  readonly settings: Settings
  readonly signal?: AbortSignal | undefined
}

export interface Found extends RecipeText {
  /** Where it is from, when that is not this machine: "a link", or a repository. */
  readonly from?: string
  /** What a link fills in. */
  readonly values?: Values
}

export interface Listed {
  readonly name: string
  readonly source: "Local" | "GitHub"
  readonly path: string
  readonly title: string
  readonly description: string
}

export const stemOf = (path: string): string => parse(path).name

/** The first one wins. */
function foldersOf({ cwd, env, settings }: Surroundings): string[] {
  const { home, config, goose } = pathsOf(env)
  const named = settings.recipe_path?.split(delimiter).filter(Boolean) ?? []
  const ofUser = [join(config, "recipes"), "~/.agents/recipes", join(goose.config, "recipes")]
  const all = [".", ...named, ".agents/recipes", ".goose/recipes", ...ofUser]
  return [...new Set(all.map((folder) => pathFrom(folder, { cwd, home })))]
}

async function firstFile(stems: readonly string[]): Promise<RecipeText | undefined> {
  for (const path of stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))) {
    const file = await readRecipeFile(path)
    if (file) return file
  }
  return undefined
}

async function inRepository(root: string, name: string): Promise<RecipeText | undefined> {
  const file = await firstFile([join(root, name, "recipe")])
  return file && isInside(root, file.folder) ? file : undefined
}

/** `source` is a path, a name or a link. */
export async function findRecipe(source: string, where: Surroundings): Promise<Found> {
  const { cwd, env, settings, signal } = where
  if (isLink(source)) return { ...readLink(source), path: undefined, folder: cwd, from: "a link" }
  if (/[/\\]/.test(source) || ENDINGS.includes(parse(source).ext.toLowerCase())) {
    const path = pathFrom(source, { cwd, home: pathsOf(env).home })
    const file = await readRecipeFile(path)
    if (!file) throw new AgentError("failed", `There is no recipe file ${path}.`)
    return file
  }
  const folders = foldersOf(where)
  const local = await firstFile(folders.map((folder) => join(folder, source)))
  if (local) return local
  const repository = settings.recipe_github_repo
  if (repository) {
    const file = await inRepository(await fetchRepository(repository, env, signal), source)
    if (file) return { ...file, from: withoutUrlCredentials(repository) }
    folders.push(withoutUrlCredentials(repository))
  }
  throw new AgentError("failed", `There is no recipe named "${source}" in:\n  ${folders.join("\n  ")}`)
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort()
  } catch {
    return []
  }
}

/** `problems` has the files that look like recipes and are not valid, and a repository that could not be reached. */
export async function listRecipes(where: Surroundings): Promise<{ recipes: Listed[]; problems: string[] }> {
  const recipes: Listed[] = []
  const problems: string[] = []
  async function add(
    entry: Omit<Listed, "title" | "description">,
    reading: Promise<RecipeText | undefined>,
  ): Promise<void> {
    const file = await reading.catch(() => undefined)
    if (!file || !/\b(instructions|prompt)"?\s*:|\{%-?\s*extends/.test(file.text)) return
    await loadRecipe(file).then(
      ({ recipe: { title, description } }) => recipes.push({ ...entry, title, description }),
      (error) => problems.push(messageOf(error)),
    )
  }
  for (const folder of foldersOf(where)) {
    for (const name of namesIn(folder).filter((each) => ENDINGS.includes(parse(each).ext))) {
      const path = join(folder, name)
      await add({ name: stemOf(name), source: "Local", path }, readRecipeFile(path))
    }
  }
  const repository = where.settings.recipe_github_repo
  try {
    const root = repository && (await fetchRepository(repository, where.env, where.signal))
    if (repository && root) {
      for (const name of namesIn(root))
        await add(
          { name, source: "GitHub", path: `${withoutUrlCredentials(repository)}/${name}` },
          inRepository(root, name),
        )
    }
  } catch (error) {
    problems.push(messageOf(error))
  }
  return { recipes, problems }
}
