import { AgentError, type Client, type Outcome } from "@agent/core"
import { goalCommandLine, judgedByGoal } from "@agent/goals"
import { startStandardEngine } from "@agent/standard"
import { parseSettingFlags } from "../commands/flags.ts"
import type { RunFlags } from "../commands/run.ts"
import type { Launch } from "../headless/launch.ts"
import { readTask } from "../headless/task.ts"

async function pursue(client: Client, sessionId: string, line: string): Promise<Outcome> {
  const { turn } = await client.send(sessionId, line)
  if (!turn) throw new AgentError("failed", "The goal did not start.")
  return { turn: judgedByGoal(turn, (await client.snapshot(sessionId)).entries) }
}

export async function goalLaunch(text: string, flags: RunFlags, stopped: AbortSignal): Promise<Launch> {
  if (flags.recipe.source !== undefined) throw new AgentError("usage", "Give --goal or --recipe, not both.")
  const budgets = parseSettingFlags({ goal_max_turns: flags.goalTurns, goal_max_cost: flags.goalCost })
  const hasTask = flags.text !== undefined || flags.instructions !== undefined
  const line = goalCommandLine({
    text,
    gates: flags.gates,
    maxTurns: budgets.goal_max_turns,
    maxCostUsd: budgets.goal_max_cost,
    message: hasTask ? await readTask(flags.text, flags.instructions, stopped) : undefined,
    carryOn: true,
  })
  return {
    // Headless, the task only tells whether a model is needed, which a slash command would deny.
    task: flags.interactive ? line : `Goal: ${text}`,
    drive: (client, sessionId) => pursue(client, sessionId, line),
    start: startStandardEngine,
  }
}
