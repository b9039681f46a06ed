import type { FeatureOptions } from "@agent/config"
import { AgentError, type CommandContext, type CommandResult } from "@agent/core"
import { requireConsent } from "./consent.ts"
import type { Values } from "./load.ts"
import { type Ask, isNeeded } from "./parameters.ts"
import { openRecipe, renderRecipe } from "./render.ts"
import type { Parameter } from "./schema.ts"

const SET_UP_FIELDS = ["extensions", "settings", "sub_recipes", "response", "retry"] as const

/** A recipe's only parameter takes the whole line. Otherwise the needed ones go in order, and any as `--key value`. */
export function valuesIn(line: string, parameters: readonly Parameter[]): Values {
  const [only] = parameters
  if (only && parameters.length === 1 && !line.startsWith(`--${only.key} `)) return line ? { [only.key]: line } : {}
  const words = [...line.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g)]
  const named = new Map<string, string>()
  const rest: string[] = []
  let key: string | undefined
  for (const [whole, double, single] of words) {
    if (key === undefined && whole.startsWith("--")) key = whole.slice(2)
    else {
      if (key === undefined) rest.push(double ?? single ?? whole)
      else named.set(key, double ?? single ?? whole)
      key = undefined
    }
  }
  if (key !== undefined) throw new AgentError("usage", `--${key} needs a value.`)
  const open = parameters.filter((each) => (isNeeded(each) || each.requirement !== "optional") && !named.has(each.key))
  if (rest.length > open.length)
    throw new AgentError(
      "usage",
      `The recipe has no parameter for "${rest[open.length]}". Quote a value that has spaces.`,
    )
  return Object.fromEntries([...named, ...rest.map((value, index) => [open[index]?.key, value])])
}

/** Runs a recipe as a slash command, which sends its instructions and its prompt as one message. */
export async function invokeRecipe(
  source: string,
  args: string,
  context: CommandContext,
  { env, settings, trust }: FeatureOptions,
): Promise<CommandResult> {
  const { session, signal, capabilities } = context
  const answer: Ask = (question) =>
    question.kind === "select"
      ? context.select(question.message, question.choices)
      : context[question.kind](question.message)
  const ask = capabilities.length > 0 || session.attended() ? answer : undefined
  const where = { cwd: session.cwd, env, settings, signal }
  const opened = await openRecipe(source, where)
  const params = valuesIn(args.trim(), opened.recipe.parameters ?? [])
  const rendered = await renderRecipe(opened, where, { params, ask, howToGive: (key) => `--${key} …` })
  await requireConsent(rendered, { env, trust, ask, show: (text) => context.show({ kind: "text", text }) })

  const { recipe, warnings } = rendered
  for (const warning of warnings) session.notify("warning", warning)
  const unused = SET_UP_FIELDS.filter((field) => Object.keys(recipe[field] ?? {}).length > 0)
  if (unused.length > 0)
    session.notify("info", `Only agent run --recipe applies this recipe's ${unused.join(", ")}.`, { once: true })
  return { prompt: [recipe.instructions?.trim(), recipe.prompt?.trim()].filter(Boolean).join("\n\n") }
}
