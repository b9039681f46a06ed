import type { Command, CommandResult } from "@agent/core"
import {
  effectsOf,
  listRecipes,
  openRecipe,
  type Recipe,
  type RecipeResult,
  type RenderedRecipe,
  requireConsent,
  suggestionsOf,
  viewOfResult,
  withoutValues,
} from "@agent/recipes"
import * as Schema from "effect/Schema"
import { extrasWith } from "../extras.ts"
import { checkRecipe, prepareRecipe, type RecipeOptions, recipeSurroundings } from "../recipe-run.ts"
import type { ServiceResult } from "./contract.ts"
import { service } from "./service.ts"

const place = { cwd: Schema.String }
const named = { ...place, source: Schema.NonEmptyString }

export const list = service(place, async ({ cwd }, { options, work }) =>
  listRecipes(await recipeSurroundings({ ...options, cwd, signal: work.stopped })),
)

/** What a form needs. Starts nothing. */
export const describe = service(named, async ({ cwd, source }, { options, work }) => {
  const where = await recipeSurroundings({ ...options, cwd, signal: work.stopped })
  const opened = await openRecipe(source, where)
  const { title, description, instructions, prompt, parameters = [] } = opened.recipe
  return {
    ...{ title, description, parameters, from: opened.from, values: opened.values ?? {} },
    path: opened.from === undefined ? opened.path : undefined,
    told: [instructions, prompt].filter(Boolean).join("\n\n").trim(),
    effects: effectsOf(await withoutValues(opened, where)),
  }
})

/** What the user has yet to agree to. A host's `--trust` is no answer, since any site can offer a link. */
async function missingConsent(
  rendered: RenderedRecipe,
  { env = process.env }: RecipeOptions,
  agreed: string | undefined,
): Promise<string | undefined> {
  let summary: string | undefined
  const show = (text: string): void => {
    summary = text
  }
  try {
    await requireConsent(rendered, { env, show, ask: async () => agreed === summary })
    return undefined
  } catch (error) {
    if (summary === undefined || summary === agreed) throw error
    return summary
  }
}

function runCommand(recipe: Recipe, perform: (sessionId: string, prompt: string) => Promise<RecipeResult>): Command {
  const { title, prompt } = recipe
  return {
    name: "run-recipe",
    description: `Run the recipe ${title}`,
    // Any other command holds turns back until it ends, and this one waits for them.
    duringTurn: true,
    async run(_args, { session }): Promise<CommandResult> {
      if (!prompt?.trim()) {
        const items = suggestionsOf(recipe).map((text) => ({ text }))
        return { view: { kind: "list", title: `Recipe: ${title}`, items } }
      }
      const view = viewOfResult(await perform(session.id, prompt))
      return view ? { view } : {}
    },
  }
}

/**
 * Opens a session that is set up as the recipe asks. The caller sends `line` once it is there to answer questions.
 * A recipe from elsewhere first gives `consent`, which has to come back as `agreed`.
 */
export const open = service(
  { ...named, params: Schema.Record(Schema.String, Schema.String), agreed: Schema.optionalKey(Schema.String) },
  async ({ source, cwd, params, agreed }, host): Promise<ServiceResult<"recipes.open">> => {
    const options = { ...host.options, cwd, params, howToGive: (key: string): string => `"${key}"` }
    const rendered = await checkRecipe(source, options)
    const consent = await missingConsent(rendered, options, agreed)
    if (consent) return { consent }

    const prepared = await prepareRecipe(rendered, options)
    const command = runCommand(rendered.recipe, (id, prompt) => prepared.perform(host.client, id, prompt))
    const features = [...(prepared.options.features ?? []), { name: command.name, commands: [command] }]
    const extras = extrasWith({ ...prepared.options, features })
    const { info } = await host.client.open({ cwd, name: rendered.recipe.title, extras })
    return { sessionId: info.id, line: `/${command.name}` }
  },
)
