import { type Entry, type JsonObject, stateAfter } from "@agent/core"
import { GOAL_STATE } from "./options.ts"

export interface GoalRequest {
  /** With its contract's labelled lines, if any. */
  readonly text: string
  readonly gates?: readonly string[] | undefined
  readonly maxTurns?: number | undefined
  readonly maxCostUsd?: number | undefined
  /** Sent with the goal, as its first instructions. */
  readonly message?: string | undefined
  /** If the session's unfinished goal is this one, it is carried on and not replaced. */
  readonly carryOn?: boolean | undefined
}

/** The `/goal` line that makes this request, whatever its texts hold. */
export function goalCommandLine({ text, gates = [], maxTurns, maxCostUsd, message, carryOn }: GoalRequest): string {
  const option = (name: string, value: string | number | undefined): string[] =>
    value === undefined ? [] : [`--${name}`, JSON.stringify(value)]
  return [
    "/goal",
    ...(carryOn ? ["--continue"] : []),
    ...gates.flatMap((gate) => option("gate", gate)),
    ...option("turns", maxTurns),
    ...option("cost", maxCostUsd),
    ...option("message", message),
    "--",
    text,
  ].join(" ")
}

/** `entries` are those of a session's snapshot. */
export function isGoalMet(entries: readonly Entry[]): boolean {
  return (stateAfter(entries).get(GOAL_STATE) as JsonObject | undefined)?.status === "done"
}

/** A turn that completes is not enough: it has failed unless the stored goal says that it is met. */
export function judgedByGoal<Ended extends { readonly status: string }>(
  ended: Ended,
  entries: readonly Entry[],
): Ended {
  if (ended.status !== "completed" || isGoalMet(entries)) return ended
  return { ...ended, status: "failed", error: "The turn ended, but the goal is not met." }
}
