import { type RunningEngine, startEngine } from "@agent/core"
import { recordsOnlyStore, storeAt, storePlaceOf } from "@agent/sessions"
import type { StandardOptions } from "./options.ts"
import { standardSetup } from "./setup.ts"

export { findSession, type SessionWanted } from "@agent/sessions"
export { type StandardOptions, standardSetup }

/** The whole product, as the user has configured it. */
export function startStandardEngine(options: StandardOptions = {}): Promise<RunningEngine> {
  const place = storePlaceOf(options.env ?? process.env)
  const store = options.stored === false ? recordsOnlyStore(place) : storeAt(place)
  return startEngine(store, standardSetup(options))
}

type Serving = typeof import("./serve-extension.ts")
export const serveStandardExtension: Serving["serveStandardExtension"] = async (...args) =>
  (await import("./serve-extension.ts")).serveStandardExtension(...args)

export type { RecipeEngine, RecipeOptions, RunRecipeOptions } from "./recipe-run.ts"

type Recipes = typeof import("./recipe-run.ts")
/** A run with no recipe loads neither YAML nor the template engine. */
const recipes = (): Promise<Recipes> => import("./recipe-run.ts")

export const checkRecipe: Recipes["checkRecipe"] = async (...args) => (await recipes()).checkRecipe(...args)
export const copyRecipe: Recipes["copyRecipe"] = async (...args) => (await recipes()).copyRecipe(...args)
export const runRecipe: Recipes["runRecipe"] = async (...args) => (await recipes()).runRecipe(...args)
export const startRecipeEngine: Recipes["startRecipeEngine"] = async (...args) =>
  (await recipes()).startRecipeEngine(...args)
export const recipeSurroundings: Recipes["recipeSurroundings"] = async (...args) =>
  (await recipes()).recipeSurroundings(...args)

type Accounts = typeof import("./server-accounts.ts")
export const serverToken: Accounts["serverToken"] = async (...args) =>
  (await import("./server-accounts.ts")).serverToken(...args)

type Fleet = typeof import("./fleet.ts")
/** A single user loads nothing of the fleet. */
export const joinStandardFleet: Fleet["joinStandardFleet"] = async (...args) =>
  (await import("./fleet.ts")).joinStandardFleet(...args)

export type { JobWork } from "./recipe-job.ts"

type RecipeJob = typeof import("./recipe-job.ts").recipeJob
export const recipeJob: RecipeJob = async (...args) => (await import("./recipe-job.ts")).recipeJob(...args)

export type { RecipeLink } from "./recipe-link.ts"

type Link = typeof import("./recipe-link.ts").recipeLink
export const recipeLink: Link = async (...args) => (await import("./recipe-link.ts")).recipeLink(...args)
