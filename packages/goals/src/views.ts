import { oneLine, type SessionContext, shorten, type View } from "@agent/core"
import { type Goal, NO_GOAL, spentOn } from "./goal.ts"
import { termsOf } from "./prompts.ts"
import { describeWait } from "./wait.ts"

export const brief = (text: string): string => shorten(oneLine(text), 80)

const turnsOf = ({ turnsUsed, maxTurns }: Goal): string => `${turnsUsed}/${maxTurns} turns`

function standingOf(goal: Goal, session: SessionContext): string {
  const status = goal.wait ? "Parked" : { active: "Active", paused: "Paused", done: "Met" }[goal.status]
  const spent = spentOn(goal, session.info().usage.costUsd)
  const cost = goal.maxCostUsd === undefined ? "" : `, $${spent.toFixed(2)} of $${goal.maxCostUsd}`
  return `${status}, ${turnsOf(goal)}${cost}${goal.wait ? `, ${describeWait(goal.wait)}` : ""}`
}

/** With `whole`, the contract, subgoals and gates as well. */
export function statusOf(goal: Goal | undefined, session: SessionContext, whole = false): string {
  if (!goal) return NO_GOAL
  const terms = termsOf(goal)
  const more = whole ? (terms.length > 0 ? terms : ["It has no contract."]) : []
  const reason = goal.reason && !goal.wait ? [goal.reason] : []
  return [`Goal: ${goal.text}`, ...more, `${standingOf(goal, session)}.`, ...reason].join("\n")
}

/** What the user is told when the goal has moved on. */
export function announcementOf(goal: Goal): string {
  if (goal.status === "done") return `Goal met (${turnsOf(goal)}). ${goal.reason}`
  if (goal.wait) return `Goal parked (${turnsOf(goal)}), ${describeWait(goal.wait)}.`
  if (goal.status === "active") return `Goal not met yet (${turnsOf(goal)}). ${goal.reason}`
  const way = goal.pausedFor === "input" ? "Your next message" : "/goal resume"
  return `Goal paused (${turnsOf(goal)}). ${goal.reason} ${way} carries it on.`
}

export function sidebarOf(goal: Goal, session: SessionContext): View {
  const tick = (isDone: boolean): "done" | "pending" => (isDone ? "done" : "pending")
  const isMet = goal.status === "done"
  return {
    kind: "list",
    title: "Goal",
    items: [
      { text: brief(goal.text), status: goal.status === "active" ? "active" : tick(isMet) },
      ...goal.subgoals.map((subgoal) => ({ text: brief(subgoal), status: tick(isMet) })),
      ...goal.gates.map(({ command, passed }) => ({ text: `Gate: ${brief(command)}`, status: tick(passed) })),
      { text: standingOf(goal, session) },
      ...(goal.reason && !goal.wait ? [{ text: brief(goal.reason) }] : []),
    ],
  }
}
