import { inOrder, type Json, type SessionContext } from "@agent/core"
import * as Schema from "effect/Schema"
import { Goal, NO_GOAL, usageError } from "./goal.ts"
import { GOAL_STATE } from "./options.ts"

const isGoal = Schema.is(Goal)

/** One session's goal. Changes are made one at a time, each to the result of the one before. */
export class GoalStore {
  readonly #session: SessionContext
  readonly #onChange: () => void
  readonly #inOrder = inOrder()

  constructor(session: SessionContext, onChange: () => void) {
    this.#session = session
    this.#onChange = onChange
  }

  get current(): Goal | undefined {
    const stored = this.#session.state(GOAL_STATE)
    if (stored === undefined) return undefined
    if (isGoal(stored)) return stored
    this.#session.notify("warning", "The stored goal cannot be read and is ignored.", { once: true })
    return undefined
  }

  /** The goal, once every change that was asked for has been made. */
  settled(): Promise<Goal | undefined> {
    return this.#inOrder(async () => this.current)
  }

  /** Returning undefined removes the goal. */
  update<Next extends Goal | undefined>(change: (goal: Goal | undefined) => Next): Promise<Next> {
    return this.#inOrder(async () => {
      const before = this.current
      const next = change(before)
      if (next === before) return next
      await this.#session.setState(GOAL_STATE, (next ?? null) as Json)
      this.#onChange()
      return next
    })
  }

  updateIfActive(change: (goal: Goal) => Goal): Promise<Goal | undefined> {
    return this.update((goal) => (goal?.status === "active" ? change(goal) : goal))
  }

  /** For a command, which has to say so when there is nothing to change. */
  edit(change: (goal: Goal) => Goal): Promise<Goal> {
    return this.update((goal) => {
      if (!goal) throw usageError(NO_GOAL)
      if (goal.status === "done") throw usageError("The goal is met already. Set another with /goal <text>.")
      return change(goal)
    })
  }
}
