import { checkedValue, linkTo, openRecipe, unusedKeys } from "@agent/recipes"
import { type RecipeOptions, recipeSurroundings } from "./recipe-run.ts"

export interface RecipeLink {
  readonly title: string
  readonly link: string
  readonly warnings: readonly string[]
}

/** A link that holds the recipe, with `params` checked and filled in. */
export async function recipeLink(source: string, options: RecipeOptions = {}): Promise<RecipeLink> {
  const opened = await openRecipe(source, await recipeSurroundings(options))
  const { title, parameters = [], sub_recipes = [] } = opened.recipe
  const values = { ...opened.values, ...options.params }
  const warnings = unusedKeys(parameters, values).map((key) => `The recipe has no parameter "${key}".`)
  for (const each of parameters) if (Object.hasOwn(values, each.key)) checkedValue(each, values[each.key] ?? "")

  const text = JSON.stringify(opened.recipe)
  const included = [...opened.templates.keys()].filter((name) => text.includes(name))
  const left = [...sub_recipes.map(({ path }) => path), ...included]
  if (left.length > 0) warnings.push(`A link holds the recipe alone, without ${left.join(", ")}.`)
  return { title, link: linkTo(opened.recipe, values), warnings }
}
