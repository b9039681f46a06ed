import { type Asking, oneLine, shorten } from "@agent/core"
import { askForDecision, decide } from "./decision.ts"
import type { Decision, Desk } from "./desk.ts"
import { type Plan, type Proposal, type Step, savePlan } from "./plan.ts"
import { TICKING } from "./prompts.ts"
import { markdownOf } from "./wording.ts"

export interface ProposeInput {
  readonly title?: string
  readonly goal?: string
  readonly details?: string
  readonly steps?: readonly (string | Step)[]
  readonly review?: boolean
}

const LIMITS = { steps: 64, line: 2000, title: 120, details: 20_000 }
const PATIENCE_MS = 10 * 60_000
const NOT_APPROVED =
  "The plan has been shown, and is not approved. Changes are still refused. End your turn: the user can decide later."

/** What is too long is cut, since an error would make the model write it all again. */
function proposalOf({ title, goal = "", details = "", steps = [] }: ProposeInput): Proposal & { isCut: boolean } {
  let isCut = false
  function cut(text: string, limit: number): string {
    isCut ||= text.length > limit
    return shorten(text, limit)
  }
  const line = (text: string, limit = LIMITS.line): string => cut(oneLine(text), limit)
  const given = steps
    .map((step): Step => (typeof step === "string" ? { content: step } : step))
    .filter(({ content }) => content.trim())
  const kept = given
    .slice(0, LIMITS.steps)
    .map(({ content, activeForm }) => ({ content: line(content), ...(activeForm && { activeForm: line(activeForm) }) }))
  if (!kept[0]) throw new Error("A plan needs at least one step.")
  const text = {
    title: line(title?.trim() || goal.trim() || kept[0].content, LIMITS.title),
    goal: line(goal),
    details: cut(details.trim(), LIMITS.details),
  }
  return { ...text, steps: kept, isCut: isCut || given.length > kept.length }
}

/** The first of the question's answer and a `/plan` command. Undefined after a dismissal or a long silence. */
async function awaitDecision(desk: Desk, plan: Plan, signal: AbortSignal): Promise<Decision | undefined> {
  const closing = new AbortController()
  const timer = setTimeout(() => closing.abort(), PATIENCE_MS)
  let commanded: Decision | undefined
  desk.decideNow = (decision) => {
    commanded ??= decision
    closing.abort()
  }
  async function ask(asking: Exclude<Asking, { kind: "approval" }>): Promise<string | undefined> {
    const answer = await desk.session.ask(asking, AbortSignal.any([signal, closing.signal]))
    return typeof answer === "string" ? answer : undefined
  }
  try {
    const answered = await askForDecision(desk, plan, {
      select: (message, choices) => ask({ kind: "select", message, choices, topic: "plan" }),
      input: (message) => ask({ kind: "input", message }),
    })
    return answered ?? commanded
  } finally {
    clearTimeout(timer)
    desk.decideNow = undefined
  }
}

export async function propose(desk: Desk, input: ProposeInput, signal: AbortSignal): Promise<string> {
  const { session, mode } = desk
  const { isCut, ...proposal } = proposalOf(input)
  const remark = isCut ? ' The plan was cut to fit its limits: the "view" action shows what is left.' : ""
  const statuses = proposal.steps.map(() => "pending" as const)
  if (session.policy().mode === "unsupervised" && !input.review) {
    await savePlan(session, { ...proposal, statuses, status: "executing" })
    return `The plan has started. ${TICKING}${remark}`
  }

  // This also stores a plan mode that came from a flag, so that a resumed session is still held to it.
  await mode.enter("once")
  const plan: Plan = { ...proposal, statuses, status: "awaiting_approval" }
  await savePlan(session, plan)
  session.show({ kind: "markdown", text: markdownOf(plan) })
  if (!session.attended()) {
    const how = "Answer with /plan approve, /plan revise <feedback> or /plan reject"
    const script = `agent run --resume --session-id ${session.id} -t '/plan approve'`
    session.notify("warning", `Nobody is here to approve this plan. ${how}, as in: ${script}`)
    return NOT_APPROVED + remark
  }
  const decision = await awaitDecision(desk, plan, signal)
  if (!decision) {
    session.notify("info", "The plan is not approved. /plan shows it again.")
    return NOT_APPROVED + remark
  }
  const said = await decide(desk, plan, decision)
  if (decision.kind !== "approve") return `The user says: ${said}${remark}`
  // The prompt is only read again when input waits, and it still says that changes are refused.
  session.tell(`The user says: ${said}`)
  return `Approved, to run in ${mode.under} mode.${remark}`
}
