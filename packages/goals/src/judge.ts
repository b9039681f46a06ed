import { clipMiddle, hasCode, hideSecrets, ModelError, messageOf, textOf } from "@agent/core"
import type { Goal } from "./goal.ts"
import type { Surroundings } from "./options.ts"
import { JUDGE_SYSTEM } from "./prompts.ts"
import { askAside } from "./side-call.ts"
import { parseVerdict, type Verdict } from "./verdict.ts"

const REPLY_CHARACTERS = 4000
const RESULT_CHARACTERS = 800
const LASTING_FAULTS: readonly ModelError["kind"][] = ["setup", "auth", "quota", "unknown-model"]

/** The judge gave no verdict. The goal pauses when that has happened `tries` times in a row. */
export interface NoVerdict {
  readonly verdict?: undefined
  readonly reason: string
  readonly tries: number
}

/** JSON, so that nothing which the agent or a command wrote can pass for another part. */
function caseOf({ round, tasks }: Surroundings, goal: Goal, gateOutputs: readonly string[]): string {
  const { text, contract, subgoals, gates } = goal
  const record = {
    goal: text,
    contract,
    subgoals,
    passed_gates: gates.map(({ command }, index) => ({
      command,
      output: gateOutputs[index]?.slice(-RESULT_CHARACTERS),
    })),
    latest_tool_results: round.results.map((result) => ({
      tool: result.name,
      call: result.title,
      failed: result.isError,
      output: clipMiddle(textOf(result), RESULT_CHARACTERS),
    })),
    running_background_tasks: tasks(),
    latest_reply: clipMiddle(round.reply ? textOf(round.reply) : "", REPLY_CHARACTERS),
  }
  return JSON.stringify(record, null, 1)
}

/** Rejects only when it is aborted, at a spending cap, or when the session cannot be stored. */
export async function askJudge(
  around: Surroundings,
  goal: Goal,
  gateOutputs: readonly string[],
  signal: AbortSignal,
): Promise<Verdict | NoVerdict> {
  const quoted = (text: string): string => hideSecrets(text, around.session.secrets()).trim().slice(0, 300)
  try {
    const answer = await askAside(around, "goal_judge", JUDGE_SYSTEM, caseOf(around, goal, gateOutputs), signal)
    const reason = `The judge's answer was not a verdict: ${JSON.stringify(quoted(answer))}.`
    return parseVerdict(answer, Date.now()) ?? { reason, tries: 3 }
  } catch (error) {
    if (signal.aborted || hasCode(error, "limit") || hasCode(error, "storage")) throw error
    const isLasting = error instanceof ModelError && LASTING_FAULTS.includes(error.kind)
    return { reason: `The judge could not be reached. ${quoted(messageOf(error))}`, tries: isLasting ? 1 : 5 }
  }
}
