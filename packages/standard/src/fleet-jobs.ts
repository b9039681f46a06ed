import { join } from "node:path"
import { mergeSettings } from "@agent/config"
import { AgentError, type Client, type Entry, type Outcome, textOf } from "@agent/core"
import type { Ending, JobRequest, JobSpec, PreparedJob } from "@agent/fleet"
import { isGoalMet, judgedByGoal } from "@agent/goals"
import { unpackFolder } from "@agent/schedules"
import { extrasWith, settingsIn } from "./extras.ts"
import type { StandardOptions } from "./options.ts"

const CARRY_ON =
  "Your work on this task was cut short by a restart. Check the effects of any interrupted call before you repeat it, and carry on."

const hasBegun = (history: readonly Entry[]): boolean =>
  history.some((entry) => entry.type === "message" && entry.message.role === "user" && !entry.message.hidden)

/** The answer of a turn that ended before its worker could record that. */
function lastAnswer(history: readonly Entry[]): Ending | undefined {
  const [reply, end] = history.filter(({ type }) => type === "message" || type === "turn-end").slice(-2)
  if (reply?.type !== "message" || end?.type !== "turn-end" || end.status !== "completed") return undefined
  return { status: "completed", text: textOf(reply.message) }
}

function endingOf({ turn, command }: Outcome): Ending {
  const { status = "completed", error, text, output, refusals } = turn ?? {}
  return { status, error, text, output, refusals, view: command?.view }
}

async function performPrompt(text: string, client: Client, id: string, history: readonly Entry[]): Promise<Ending> {
  return lastAnswer(history) ?? endingOf(await client.send(id, hasBegun(history) ? CARRY_ON : text))
}

async function performGoal(line: string, client: Client, id: string, history: readonly Entry[]): Promise<Ending> {
  if (isGoalMet(history)) return lastAnswer(history) ?? { status: "completed" }
  return judgedByGoal(endingOf(await client.send(id, line)), await client.history(id))
}

async function prepareRecipeJob(
  { files, main, text }: Extract<JobSpec["task"], { kind: "recipe" }>,
  { params, cwd, scratch, signal }: JobRequest,
  usual: StandardOptions,
): Promise<PreparedJob> {
  const { checkRecipe, prepareRecipe } = await import("./recipe-run.ts")
  if (!Object.hasOwn(files, main)) throw new AgentError("usage", `The job's recipe ${main} is not among its files.`)
  const folder = await scratch()
  await unpackFolder(files, folder)
  const options = { ...usual, params, cwd, signal }
  const rendered = await checkRecipe(join(folder, main), options)
  const prompt = text ?? rendered.recipe.prompt
  if (!prompt?.trim()) throw rendered.opened.invalid("it has no prompt, so it cannot run unattended")
  const prepared = await prepareRecipe(rendered, options)
  // A recipe with a schema or checks has more to do than its last turn shows.
  const isPlain = !rendered.recipe.response && !rendered.recipe.retry
  return {
    extras: extrasWith(prepared.options),
    perform: async (client, id, history) =>
      (isPlain && lastAnswer(history)) ||
      endingOf({
        turn: await prepared.perform(client, id, hasBegun(history) ? `${CARRY_ON}\n\nThe task:\n${prompt}` : prompt),
      }),
  }
}

/** A job's settings win over the worker's flags, as those of any client's session do. */
export async function prepareJob(request: JobRequest, usual: StandardOptions): Promise<PreparedJob> {
  const { task, settings, instructions } = request.spec
  const options = { ...usual, instructions, flags: mergeSettings(usual.flags ?? {}, settingsIn({ settings })) }
  if (task.kind === "recipe") return prepareRecipeJob(task, request, options)
  return {
    extras: extrasWith(options),
    perform: (...session) =>
      task.kind === "goal" ? performGoal(task.line, ...session) : performPrompt(task.text, ...session),
  }
}
