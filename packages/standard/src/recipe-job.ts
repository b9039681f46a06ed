import { mkdtemp, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join, relative, sep } from "node:path"
import { AgentError, messageOf } from "@agent/core"
import type { JobSpec, Submission } from "@agent/fleet"
import { readParameterSets } from "@agent/fleet/parameter-sets"
import { openRecipe, renderRecipe, valuesFromPairs } from "@agent/recipes"
import { packFolder } from "@agent/schedules"
import { copyRecipe, type RecipeOptions, recipeSurroundings } from "./recipe-run.ts"

export type JobWork = Pick<Submission, "title" | "params"> & Pick<JobSpec, "task">

export interface RecipeOrder {
  readonly source: string
  /** Each is `KEY=VALUE`, and holds for every job. */
  readonly pairs: readonly string[]
  /** A file with one set of parameters for each job. */
  readonly each?: string | undefined
  /** Reads the task, for a recipe that has no prompt. */
  readonly task?: (() => Promise<string>) | undefined
  warn(text: string): void
}

const usage = (message: string): AgentError => new AgentError("usage", message)

/** The recipe travels with the job, and is tried with every set of parameters before any job is sent. */
export async function recipeJob(order: RecipeOrder, { ask, ...options }: RecipeOptions): Promise<JobWork> {
  const { source, each, task } = order
  const where = await recipeSurroundings(options)
  const opened = await openRecipe(source, where)
  const { title, prompt, parameters = [] } = opened.recipe
  if (Boolean(task) === Boolean(prompt?.trim()))
    throw usage(
      task
        ? "The recipe has a prompt of its own, so it takes no --text or --instructions."
        : "The recipe has no prompt. Give it a task with -t TEXT.",
    )

  const common = { ...opened.values, ...valuesFromPairs(order.pairs) }
  const params = (each === undefined ? [{}] : await readParameterSets(each)).map((set) => ({ ...common, ...set }))
  const warnings = new Set<string>()
  // A file that a parameter names is in the job's workspace, not here.
  for (const [at, values] of parameters.some(({ input_type }) => input_type === "file") ? [] : params.entries()) {
    const rendered = await renderRecipe(opened, where, { params: values }).catch((error: unknown) => {
      throw each === undefined ? error : usage(`Set ${at + 1} of ${each}: ${messageOf(error)} No job was sent.`)
    })
    for (const warning of rendered.warnings) warnings.add(warning)
  }
  for (const warning of warnings) order.warn(warning)

  const folder = await mkdtemp(join(tmpdir(), "agent-recipe-"))
  try {
    const copy = await copyRecipe(source, folder, { ...options, ask })
    const text = task ? { text: await task() } : {}
    const main = relative(folder, copy).replaceAll(sep, "/")
    return { title, params, task: { kind: "recipe", files: await packFolder(folder), main, ...text } }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
