import type { FeatureOptions } from "@agent/config"
import { messageOf, type SessionContext, type SessionEvent, textOf } from "@agent/core"
import { isAwaiting, isUnderWay, type Plan, PROGRESS, planOf, savePlan } from "./plan.ts"
import { PlanningMode } from "./planning-mode.ts"
import { USE_THE_TOOL } from "./prompts.ts"
import { countOf, stateOf, stepsView } from "./wording.ts"

export type Decision =
  | { readonly kind: "approve"; readonly clear: boolean }
  | { readonly kind: "revise"; readonly feedback: string }
  | { readonly kind: "reject" | "abort" }

/** A front-end keeps a place with this prefix in sight while its sidebar is closed. */
const PANEL = "pinned:plan"
const NUMBERED_STATEMENT = /^\s*\d+[.)] .*[^?\s]\s*$/gm

/** One session's planning: what the tool and the commands share, and what follows from the session's events. */
export class Desk {
  readonly session: SessionContext
  readonly mode: PlanningMode
  running = false
  /** Set while a proposal waits for its answer inside a turn. */
  decideNow: ((decision: Decision) => void) | undefined
  /** The history is to go before the model's next step. */
  clearsHistory = false
  /** A task to be planned has been given, and its message has not reached the conversation yet. */
  #taskIsComing = false
  /** The last message was to be planned first, and its turn ended with no plan approved. */
  #unplanned = false
  #mayRemind = false
  #lastReply = ""
  #hasPanel = false

  constructor(session: SessionContext, options: FeatureOptions) {
    this.session = session
    this.mode = new PlanningMode(session, options)
    const { plan } = this
    if (!plan) return
    // A fork from before an approval has the waiting plan, but plan mode had ended since.
    if (isAwaiting(plan) && !options.flags.mode && !session.setting("mode")) this.#later(this.mode.enter("once"))
    if (isAwaiting(plan)) session.notify("info", `The plan "${plan.title}" awaits approval. /plan shows it.`)
    if (isUnderWay(plan))
      session.notify("info", `The plan "${plan.title}" stopped with ${countOf(plan)}. /plan resume carries on.`)
    this.#draw()
  }

  get plan(): Plan | undefined {
    return planOf(this.session)
  }

  /** Plans the message that comes next. */
  async planNext(): Promise<void> {
    await this.mode.enter("once")
    this.#taskIsComing = true
    this.#mayRemind = true
  }

  /** Runs between two steps, when every call has its result, so that the abandoned branch is whole. */
  async clearIfDue(): Promise<void> {
    const { plan } = this
    if (!this.clearsHistory || !plan) return
    this.clearsHistory = false
    await this.session.moveHead(0)
    await savePlan(this.session, plan)
    this.session.notify("info", "Cleared the conversation, and kept the plan.")
  }

  beforeInput(): void {
    this.#unplanned = false
  }

  onInput(): void {
    this.#taskIsComing = false
  }

  /** Some models write the plan as a reply, which nobody could approve. */
  beforeStop(): string | undefined {
    const reminds = this.#mayRemind && this.mode.isOn && (this.#lastReply.match(NUMBERED_STATEMENT)?.length ?? 0) > 1
    this.#mayRemind = false
    return reminds ? USE_THE_TOOL : undefined
  }

  async afterTurn(): Promise<void> {
    if (!this.mode.isOnce || this.#taskIsComing || isAwaiting(this.plan)) return
    await this.mode.leave()
    this.#unplanned = true
  }

  onEvent(event: SessionEvent): void {
    if (event.type === "setting") this.#later(this.mode.settingChanged(event.key, event.value))
    else if (event.type === "message" && event.message.role === "assistant") this.#lastReply = textOf(event.message)
    else if (event.type === "state" && event.key === PROGRESS && event.value) {
      this.#mayRemind = false
      this.#draw(true)
    } else if (event.type === "turn-start") {
      this.running = true
      this.mode.turnStarted()
      // Background work has woken the agent, and it is still on the task that was to be planned.
      if (this.#unplanned) this.#later(this.mode.enter("once"))
      this.#unplanned = false
      this.#draw()
    } else if (event.type === "turn-end" || event.type === "turn-unsaved") {
      this.running = false
      this.#draw(this.#hasPanel)
    } else if (event.type === "reset") {
      if (isAwaiting(this.plan)) this.#later(this.mode.enter("once"))
      this.#draw()
    }
  }

  /** With `isNews`, a plan that is complete stays in the panel, until the next turn. */
  #draw(isNews = false): void {
    const { plan } = this
    const isShown = plan && (isAwaiting(plan) || isUnderWay(plan) || (isNews && plan.status === "completed"))
    const view = isShown
      ? stepsView(plan, `Plan: ${plan.title} · ${countOf(plan)} · ${stateOf(plan, this.running)}`)
      : undefined
    if (view || this.#hasPanel) this.session.sidebar(PANEL, view)
    this.#hasPanel = view !== undefined
  }

  #later(saving: Promise<void>): void {
    saving.catch((error: unknown) => this.session.notify("warning", `Plan mode was not saved: ${messageOf(error)}`))
  }
}
