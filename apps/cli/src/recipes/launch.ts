import { AgentError, type Client } from "@agent/core"
import {
  type Ask,
  asYaml,
  describeParameter,
  isNeeded,
  openRecipe,
  suggestionsOf,
  valuesFromPairs,
  viewOfResult,
} from "@agent/recipes"
import { checkRecipe, type RecipeOptions, recipeSurroundings, startRecipeEngine } from "@agent/standard"
import { settingsFromFlags } from "../commands/flags.ts"
import type { RunFlags } from "../commands/run.ts"
import type { Launch } from "../headless/launch.ts"
import { readTask } from "../headless/task.ts"
import { printError, printLine, printWarning } from "../printable.ts"

function optionsFrom(flags: RunFlags, signal: AbortSignal): RecipeOptions {
  const ask: Ask = async (question) => {
    const answer = await (await import("@agent/terminal")).askInTerminal(question, { signal })
    if (answer === null) throw new AgentError("failed", "Cancelled.")
    return answer
  }
  return {
    flags: settingsFromFlags(flags.settings),
    trust: flags.trust,
    params: valuesFromPairs(flags.recipe.params),
    subRecipes: flags.recipe.subRecipes,
    ask: process.stdin.isTTY && process.stderr.isTTY ? ask : undefined,
    show: printError,
    signal,
  }
}

export async function printRendered(source: string, flags: RunFlags, signal: AbortSignal): Promise<undefined> {
  const { recipe, warnings } = await checkRecipe(source, optionsFrom(flags, signal))
  for (const warning of warnings) printWarning(warning)
  printLine(asYaml(recipe).replace(/\n$/, ""))
}

export async function printExplanation(source: string, flags: RunFlags, signal: AbortSignal): Promise<undefined> {
  const options = optionsFrom(flags, signal)
  const { recipe, values } = await openRecipe(source, await recipeSurroundings(options))
  const { title, description, parameters = [], activities = [], sub_recipes = [] } = recipe
  const given = { ...values, ...options.params }
  const missing = parameters.filter((each) => isNeeded(each) && !Object.hasOwn(given, each.key))
  const sections = {
    Parameters: parameters.map(describeParameter),
    "Sub-recipes": sub_recipes.map(({ name, path }) => `${name}: ${path}`),
    Activities: activities,
    "Still to give": missing.map(({ key }) => `--params ${key}=…`),
  }
  printLine(`${title}\n${description.trim()}`)
  for (const [heading, lines] of Object.entries(sections))
    if (lines.length > 0) printLine([`\n${heading}:`, ...lines].join("\n  "))
}

export async function recipeLaunch(source: string, flags: RunFlags, signal: AbortSignal): Promise<Launch> {
  const options = optionsFrom(flags, signal)
  const rendered = await checkRecipe(source, options)
  const { title, prompt } = rendered.recipe
  const hasTask = flags.text !== undefined || flags.instructions !== undefined
  if (hasTask && prompt?.trim())
    throw new AgentError("usage", "The recipe has a prompt of its own, so it takes no --text or --instructions.")
  const task = hasTask ? await readTask(flags.text, flags.instructions, signal) : prompt?.trim() ? prompt : undefined
  if (task === undefined && !flags.interactive)
    throw new AgentError("usage", "The recipe has no prompt. Give it a task with -t TEXT, or talk to it with -s.")

  const suggestions = task === undefined ? suggestionsOf(rendered.recipe).map((each) => `\n• ${each}`) : []
  return {
    task,
    greeting: `Recipe: ${title}${suggestions.join("")}`,
    async start(standard, cwd) {
      const engine = await startRecipeEngine(rendered, { ...options, ...standard, cwd })
      let waiting = task
      // The recipe's prompt is never a slash command, whatever a parameter has put at its start.
      const send: Client["send"] = async (sessionId, line, sending) => {
        if (line !== waiting) return engine.client.send(sessionId, line, sending)
        waiting = undefined
        const turn = await engine.perform(sessionId, line)
        if (!flags.interactive) return { turn }

        const view = viewOfResult(turn)
        return { turn, ...(view && { command: { view } }) }
      }
      return { ...engine, client: { ...engine.client, send } }
    },
  }
}
