import { existsSync } from "node:fs"
import { type FeatureOptions, pathFrom, updateFile } from "@agent/config"
import { objectsIn } from "@agent/config/json-in-text"
import { shellWord } from "@agent/config/shell-word"
import { AgentError, asText, type CommandContext, clipMiddle, hideSecrets, text, textOf } from "@agent/core"
import * as Schema from "effect/Schema"
import { mapTexts } from "./problem.ts"
import { asYaml } from "./render.ts"
import { asLiteral } from "./tags.ts"

const MAX_CONVERSATION_CHARACTERS = 60_000
const SYSTEM = `Turn the conversation into a recipe, with which another assistant can do the same kind of task again.
Reply with one JSON object and nothing else. Its fields:
title: a few words.
description: one sentence.
instructions: how to do the work, with what was learnt and what the user corrected.
prompt: the request that starts the work.
activities: up to four short requests that a user might make.
Leave out secrets, and details that held only this once.`

const Draft = Schema.Struct({
  title: Schema.NonEmptyString,
  description: Schema.String,
  instructions: Schema.NonEmptyString,
  prompt: Schema.optionalKey(Schema.String),
  activities: Schema.optionalKey(Schema.Array(Schema.String)),
})

function draftIn(reply: string): typeof Draft.Type {
  try {
    return Schema.decodeUnknownSync(Draft)(objectsIn(reply)[0])
  } catch {
    throw new AgentError("failed", "The model's reply was not a recipe, so nothing was written. Try again.")
  }
}

/** `/recipe [file] [--yes]`. */
export async function writeRecipe(args: string, context: CommandContext, { paths }: FeatureOptions): Promise<string> {
  const { session, signal } = context
  const yes = /(^|\s)--yes(\s|$)/
  const named =
    args
      .replace(yes, " ")
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2") || "recipe.yaml"
  if (!/\.ya?ml$/i.test(named))
    throw new AgentError("usage", `A recipe's file must end in .yaml, which ${named} does not.`)
  const messages = (await session.history()).flatMap((entry) => (entry.type === "message" ? [entry.message] : []))
  if (messages.length === 0) throw new AgentError("usage", "There is no conversation to make a recipe of yet.")
  const path = pathFrom(named, { cwd: session.cwd, home: paths.home })
  const replaces = existsSync(path)
  if (replaces && !yes.test(args) && !(await context.confirm(`Replace ${path}?`))) return "Nothing was written."

  const conversation = clipMiddle(messages.map(asText).join("\n\n"), MAX_CONVERSATION_CHARACTERS)
  const request = { system: SYSTEM, messages: [{ role: "user" as const, content: [text(conversation)] }] }
  const draft = draftIn(textOf(await session.complete("recipe", request, signal)))
  const recipe = mapTexts(draft, (field) => asLiteral(hideSecrets(field, session.secrets())))
  async function produce(): Promise<string> {
    if (!replaces && existsSync(path))
      throw new AgentError("failed", `${path} has appeared meanwhile, and was left alone.`)
    return asYaml({ version: "1.0.0", ...recipe })
  }
  await updateFile(path, produce, replaces ? {} : { mode: 0o644 })
  return `Saved ${path}. Run it with: agent run --recipe ${/^[\w./~-]+$/.test(named) ? named : shellWord(named)}`
}
