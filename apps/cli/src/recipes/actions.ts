import { messageOf } from "@agent/core"
import { listRecipes, openRecipe, valuesFromPairs, withoutValues } from "@agent/recipes"
import { type RecipeLink, recipeLink, recipeSurroundings } from "@agent/standard"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine, printWarning } from "../printable.ts"

export interface Sharing {
  readonly source: string
  readonly params: readonly string[]
}

export async function validate({ source }: { source: string }, signal: AbortSignal): Promise<number> {
  const where = await recipeSurroundings({ signal })
  try {
    const { warnings } = await withoutValues(await openRecipe(source, where), where)
    for (const warning of warnings) printWarning(warning)
    printLine("✓ recipe file is valid")
    return exitCodes.completed
  } catch (error) {
    printError(`✗ recipe file is invalid: ${messageOf(error)}`)
    return exitCodes.failed
  }
}

export async function list(
  { format, verbose }: { format: string; verbose: boolean },
  signal: AbortSignal,
): Promise<undefined> {
  const { recipes, problems } = await listRecipes(await recipeSurroundings({ signal }))
  for (const problem of problems) printWarning(problem)
  if (format === "json") return void printLine(JSON.stringify(recipes))
  printLine(recipes.length > 0 ? "Available recipes:" : "No recipes found")
  for (const { name, source, path, title, description } of recipes) {
    printLine(`${name} - ${description.trim().replace(/\s+/g, " ")} - ${source.toLowerCase()}: ${path}`)
    if (verbose) printLine(`    Title: ${title}\n    Path: ${path}`)
  }
}

async function share({ source, params }: Sharing, signal: AbortSignal): Promise<RecipeLink> {
  const shared = await recipeLink(source, { params: valuesFromPairs(params), signal })
  for (const warning of shared.warnings) printWarning(warning)
  return shared
}

export async function deeplink(sharing: Sharing, signal: AbortSignal): Promise<undefined> {
  const { title, link } = await share(sharing, signal)
  printLine(`✓ Generated deeplink for: ${title}\n${link}`)
}

export async function open(sharing: Sharing, signal: AbortSignal): Promise<number> {
  const { link } = await share(sharing, signal)
  try {
    await (await import("../desktop/window.ts")).openWindow(
      { scheduler: false, trust: false, settings: {} },
      link,
      signal,
    )
    return exitCodes.completed
  } catch (error) {
    printError(`error: ${messageOf(error)}\nThis link runs with: agent run --recipe LINK`)
    printLine(link)
    return exitCodes.failed
  }
}
