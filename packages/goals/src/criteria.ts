import { firstWord } from "@agent/core"
import { checkedCount, checkedText, type Goal, NO_GOAL, newGate, usageError } from "./goal.ts"
import type { GoalLoop } from "./loop.ts"

function without<Item>(what: string, items: readonly Item[], number: string): Item[] {
  const index = /^\d+$/.test(number) ? Number(number) - 1 : -1
  if (index >= 0 && index < items.length) return items.toSpliced(index, 1)
  throw usageError(items.length > 0 ? `Give a ${what}'s number, from 1 to ${items.length}.` : `There are no ${what}s.`)
}

/** Makes the change, if any, and shows the list as it then is. */
async function listAfter(
  { store }: GoalLoop,
  change: ((goal: Goal) => Partial<Goal>) | undefined,
  what: string,
  linesOf: (goal: Goal) => readonly string[],
): Promise<string> {
  const goal = await (change ? store.edit((before) => ({ ...before, ...change(before) })) : store.settled())
  if (!goal) return NO_GOAL
  const lines = linesOf(goal).map((line, index) => `${index + 1}. ${line}`)
  return lines.length > 0 ? [`The goal's ${what}s:`, ...lines].join("\n") : `The goal has no ${what}s.`
}

function gateChange(args: string): ((goal: Goal) => Partial<Goal>) | undefined {
  const [word, rest] = firstWord(args)
  if (word === "add") return ({ gates }) => ({ gates: checkedCount("gate", [...gates, newGate(rest)]) })
  if (word === "remove") return ({ gates }) => ({ gates: without("gate", gates, rest) })
  if (args === "clear") return () => ({ gates: [] })
  if (args === "" || args === "list") return undefined
  throw usageError("Usage: /goal gate [list | add <command> | remove <n> | clear]")
}

export function gateCommand(args: string, loop: GoalLoop): Promise<string> {
  return listAfter(loop, gateChange(args), "gate", ({ gates }) =>
    gates.map(({ command, passed, failures }) =>
      passed ? `${command} (passed)` : failures > 0 ? `${command} (failures in a row: ${failures})` : command,
    ),
  )
}

/** "remove the dead code" is a criterion, and "remove 2" is not. */
function subgoalChange(args: string): ((goal: Goal) => Partial<Goal>) | undefined {
  const [word, rest] = firstWord(args)
  if (word === "remove" && /^-?\d*$/.test(rest))
    return ({ subgoals }) => ({ subgoals: without("subgoal", subgoals, rest) })
  if (args === "clear") return () => ({ subgoals: [] })
  if (args === "" || args === "list") return undefined
  return ({ subgoals }) => ({ subgoals: checkedCount("subgoal", [...subgoals, checkedText("subgoal", args)]) })
}

export function subgoalCommand(args: string, loop: GoalLoop): Promise<string> {
  return listAfter(loop, subgoalChange(args), "subgoal", ({ subgoals }) => subgoals)
}
