import { type Assignment, type DelegateSource, type Extensions, pathFrom, type Settings } from "@agent/config"
import { AgentError, type JsonObject } from "@agent/core"
import { outputSchemaOf, runAttempts } from "./attempts.ts"
import { fillIn, type LoadedRecipe, loadRecipe, readRecipeFile, templatesIn, type Values } from "./load.ts"
import { checkedValue, describeParameter, type Folders, resolveValues, unusedKeys } from "./parameters.ts"
import { Problem } from "./problem.ts"
import type { SubRecipe } from "./schema.ts"
import { namesIn } from "./tags.ts"
import { extensionsOf } from "./validate.ts"

export interface LoadedSubRecipe {
  /** As its parent lists it, filled in, and with an absolute path. */
  readonly entry: SubRecipe
  readonly loaded: LoadedRecipe
}

const asValues = (values: JsonObject = {}): Values =>
  Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      value === null ? [] : [[key, typeof value === "string" ? value : JSON.stringify(value)]],
    ),
  )

/** The entries with the paths that they have whatever the parameters are. Any other path is left empty. */
export function fixedSubRecipes(loaded: LoadedRecipe): readonly SubRecipe[] {
  const isFixed = (path: string): boolean => namesIn(path).read.every((name) => name === "recipe_dir")
  const sub_recipes = (loaded.recipe.sub_recipes ?? []).map(({ name, path }) => ({
    name,
    path: isFixed(path) ? path : "",
  }))
  return fillIn({ ...loaded, recipe: { title: "", description: "", sub_recipes } }, {}).sub_recipes ?? []
}

/** Loads a recipe's own sub-recipes, and follows theirs to find a cycle. */
export async function loadSubRecipes(
  root: LoadedRecipe,
  entries: readonly SubRecipe[],
  home: string,
): Promise<LoadedSubRecipe[]> {
  const seen = new Map<string | undefined, LoadedRecipe>()
  async function below(
    parent: LoadedRecipe,
    listed: readonly SubRecipe[],
    above: readonly LoadedRecipe[],
  ): Promise<LoadedSubRecipe[]> {
    const chain = [...above, parent]
    const found: LoadedSubRecipe[] = []
    for (const [index, entry] of listed.entries()) {
      const refuse = (reason: string): Error => parent.invalid(new Problem(["sub_recipes", index, "path"], reason))
      if (!entry.path) continue
      const path = pathFrom(entry.path, { cwd: parent.folder, home })
      const file = await readRecipeFile(path)
      // A subagent cannot delegate, so a sub-recipe runs well without its own.
      if (!file && parent !== root) continue
      if (!file) throw refuse(`there is no file ${path}`)
      if (chain.some((each) => each.path === file.path))
        throw refuse(
          `the sub-recipes form a cycle: ${[...chain, file].map((each) => each.path ?? "the link").join(" → ")}`,
        )
      const loaded = seen.get(file.path) ?? (await loadRecipe(file))
      if (!seen.has(file.path)) await below(loaded, fixedSubRecipes(loaded), chain)
      seen.set(file.path, loaded)
      found.push({ entry: { ...entry, path }, loaded })
    }
    return found
  }
  return below(root, entries, [])
}

/** Finds a wrong value before any model call, and not when the work is delegated. */
export function checkFixedValues({ entry, loaded }: LoadedSubRecipe): void {
  const { parameters = [] } = loaded.recipe
  const fixed = asValues(entry.values)
  try {
    unusedKeys(parameters, fixed)
    for (const parameter of parameters)
      if (Object.hasOwn(fixed, parameter.key)) checkedValue(parameter, fixed[parameter.key] ?? "")
  } catch (error) {
    throw loaded.invalid(error)
  }
}

/**
 * A server starts unasked and outside the sandbox, so the model's parameters have no say in it. An extension is filled
 * in from the parent's `values` and the defaults, and one that needs more than those is left out.
 */
export function ownExtensions({ entry, loaded }: LoadedSubRecipe): { extensions: Extensions; warnings: string[] } {
  const { parameters = [], extensions: listed = [] } = loaded.recipe
  const defaults = parameters.flatMap(({ key, default: value }) => (value === undefined ? [] : [[key, value]]))
  const values: Values = { ...Object.fromEntries(defaults), ...asValues(entry.values) }
  const open = parameters.flatMap(({ key, input_type }) =>
    Object.hasOwn(values, key) && input_type !== "file" ? [] : key,
  )
  const recipeOf = (...extensions: JsonObject[]): LoadedRecipe["recipe"] => ({
    title: "",
    description: "",
    parameters,
    extensions,
  })
  const warnings: string[] = []
  const kept = listed.filter((extension) => {
    const read = templatesIn(recipeOf(extension)).flatMap(([, text]) => namesIn(text).read)
    const needed = open.find((key) => read.includes(key))
    if (needed)
      warnings.push(
        `The sub-recipe ${entry.name} goes without its extension ${extension.name}, which needs "${needed}" as text in the parent's values.`,
      )
    return !needed
  })
  const filled = fillIn({ ...loaded, recipe: recipeOf(...kept) }, values)
  try {
    return { extensions: extensionsOf(filled), warnings }
  } catch (error) {
    throw loaded.invalid(error)
  }
}

export interface DelegateOptions extends Folders {
  readonly settings: Settings
  /** For a sub-recipe that sets none. */
  readonly maxTurns: number | undefined
  /** Whether the model may have this file read for it. */
  mayRead(path: string): Promise<boolean>
}

export function delegateSource({ entry, loaded }: LoadedSubRecipe, options: DelegateOptions): DelegateSource {
  const { parameters = [], description } = loaded.recipe
  const fixed = asValues(entry.values)
  const open = parameters.filter(({ key }) => !Object.hasOwn(fixed, key))
  const { extensions } = ownExtensions({ entry, loaded })
  const takes = open.length > 0 ? ` Parameters: ${open.map(describeParameter).join("; ")}` : ""
  return {
    name: entry.name,
    description: (entry.description ?? description).trim() + takes,
    sequential: entry.sequential_when_repeated,
    async assign(given): Promise<Assignment> {
      const passed = asValues(given)
      unusedKeys(parameters, { ...passed, ...fixed })
      for (const { key, input_type } of open) {
        const path = input_type === "file" ? passed[key] : undefined
        if (path && !(await options.mayRead(pathFrom(path, options))))
          throw new AgentError("failed", `Reading ${path} was refused.`)
      }
      const howToGive = (key: string): string => `parameters.${key}`
      const recipe = fillIn(loaded, await resolveValues(parameters, { ...passed, ...fixed }, { ...options, howToGive }))
      const { instructions, prompt, settings } = recipe
      return {
        instructions,
        prompt,
        provider: settings?.goose_provider,
        model: settings?.goose_model,
        maxTurns: settings?.max_turns ?? options.maxTurns,
        output: outputSchemaOf(recipe),
        extensions: Object.keys(extensions).length > 0 ? extensions : undefined,
        perform: (performer, task, signal) =>
          runAttempts(recipe, task, { performer, settings: options.settings, signal }),
      }
    },
  }
}
