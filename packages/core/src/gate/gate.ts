import type { Contribution, PendingCall } from "../feature.ts"
import { inOrder } from "../in-order.ts"
import type { Answer, Approval, ApprovalAnswer, Decision } from "../schema/event.ts"
import type { JsonObject } from "../schema/message.ts"
import type { View } from "../schema/view.ts"
import { Judge, strictest, type Verdict } from "./decide.ts"
import { modes } from "./modes.ts"
import type { Policy } from "./policy.ts"

export interface GateRequest {
  readonly tool: string
  readonly title: string
  readonly input: JsonObject
  readonly signal: AbortSignal | undefined
  preview(): View | undefined | Promise<View | undefined>
}

export interface GateWiring {
  /** Resolves with undefined when nobody can answer. */
  ask(approval: Approval, signal: AbortSignal | undefined): Promise<Answer | undefined>
  report(decision: Decision): void
  /** Stores rules that the user granted for good. */
  remember(rules: readonly string[]): Promise<void>
}

/** How a subagent's gate follows its parent's. */
export interface Inheritance {
  readonly gate: Gate
  judge(inherited: Policy, own: Policy): Judge
}

/** The one place where a call is allowed, asked about or refused. Its methods resolve with the refusal, if any. */
export class Gate {
  #own: Judge
  #derived: { readonly from: Judge; readonly judge: Judge } | undefined
  readonly #inheritance: Inheritance | undefined
  /** A subagent that began during planning was never given an approved task, and may outlast the mode. */
  readonly #onlyPlans: boolean
  readonly #wiring: GateWiring
  /** Questions are put one at a time, so that "for this session" also answers those that wait behind it. */
  readonly #asking = inOrder()

  constructor(policy: Policy, wiring: GateWiring, inheritance?: Inheritance) {
    this.#own = new Judge(policy)
    this.#wiring = wiring
    this.#inheritance = inheritance
    this.#onlyPlans = inheritance?.gate.judge.policy.mode === "plan"
  }

  get judge(): Judge {
    if (!this.#inheritance) return this.#own
    const from = this.#inheritance.gate.judge
    if (this.#derived?.from !== from) {
      const mode = this.#onlyPlans && modes[from.policy.mode].read === "allow" ? "plan" : from.policy.mode
      this.#derived = { from, judge: this.#inheritance.judge({ ...from.policy, mode }, this.#own.policy) }
    }
    return this.#derived.judge
  }

  /** The gate whose user answers, and which keeps what they grant. */
  get #root(): Gate {
    return this.#inheritance?.gate ?? this
  }

  update(change: Partial<Policy>): void {
    this.#own = new Judge({ ...this.#own.policy, ...change })
    this.#derived = undefined
  }

  async admit(call: PendingCall, request: GateRequest, features: readonly Contribution[]): Promise<string | undefined> {
    return this.settle(request, async () => {
      const { judge } = this
      const verdict = judge.call(call.tool, judge.allowsEverything ? undefined : await call.footprint())
      if (verdict.action === "deny" || verdict.byRule) return verdict
      return strictest([verdict, ...(await Promise.all(features.map((feature) => feature.review?.(call))))])
    })
  }

  async settle(request: GateRequest, decide: () => Verdict | Promise<Verdict>): Promise<string | undefined> {
    const judge = this.judge
    const verdict = await decide()
    if (verdict.action !== "ask") return this.#resolve(verdict, request)
    return this.#root.#asking(async () => this.#resolve(judge === this.judge ? verdict : await decide(), request))
  }

  async #resolve({ action, reason, rules = [] }: Verdict, request: GateRequest): Promise<string | undefined> {
    if (action === "allow") return undefined
    const { tool, title, input, signal } = request
    const report = (outcome: ApprovalAnswer, by: Decision["by"]): void =>
      this.#wiring.report({ type: "decision", tool, title, outcome, by, reason })
    if (action === "deny") {
      report("deny", "gate")
      return `Refused: ${reason}. Do not try to get around this.`
    }

    const view = await request.preview()
    const approval: Approval = { kind: "approval", tool, title, input, reason, rules, ...(view && { view }) }
    const answer = await this.#wiring.ask(approval, signal)
    signal?.throwIfAborted()
    if (answer === undefined) {
      report("deny", "nobody")
      return `Refused: ${reason}, and nobody is here to give it. Do what you can without it, and say what is left undone.`
    }
    const outcome = answer === true ? "once" : (["once", "session", "always"] as const).find((yes) => yes === answer)
    report(outcome ?? "deny", "user")
    if (outcome === undefined) return "Refused by the user. Do not try to get around this."
    if (outcome !== "once" && rules.length > 0) {
      this.#root.update({ allow: [...this.#root.judge.policy.allow, ...rules] })
      if (outcome === "always") await this.#wiring.remember(rules)
    }
    return undefined
  }
}
