import { inOrder, oneLine, shorten, type Tool, ToolResult, tool } from "@agent/core"
import type { Desk } from "./desk.ts"
import { isFinished, isLive, isUnderWay, type Plan, type StepStatus, saveProgress, stepStatuses } from "./plan.ts"
import { type ProposeInput, propose } from "./propose.ts"
import { countOf, stepLines, stepsView } from "./wording.ts"

const actions = ["propose", "view", "update_step", "complete", "block", "abort"] as const

interface Input extends ProposeInput {
  readonly action: (typeof actions)[number]
  readonly step?: number
  readonly status?: StepStatus
  readonly reason?: string
}

const LISTED_STEPS = 10
const MAX_REASON = 2000
const text = { type: "string" }
const input = {
  type: "object",
  properties: {
    action: { enum: actions },
    title: text,
    goal: text,
    details: { ...text, description: "Markdown." },
    steps: {
      type: "array",
      items: {
        type: ["string", "object"],
        properties: { content: text, activeForm: { ...text, description: "Its wording while in progress." } },
        required: ["content"],
      },
    },
    review: { type: "boolean", description: "The user wants to see the plan before it starts." },
    step: { type: "integer", description: "For update_step. From 1." },
    status: { enum: stepStatuses },
    reason: { ...text, description: "For block." },
  },
  required: ["action"],
}

function advanced(plan: Plan, { action, step, status, reason }: Input): Plan {
  if (action === "abort" && isLive(plan)) return { ...plan, status: "aborted" }
  if (action === "complete" && plan.status === "completed") return plan
  if (!isUnderWay(plan)) throw new Error(`The plan is ${plan.status}, and only an approved plan under way can change.`)
  if (action === "block") {
    if (!reason?.trim()) throw new Error("Give the reason.")
    return { ...plan, status: "blocked", reason: shorten(oneLine(reason), MAX_REASON) }
  }
  if (action === "complete") {
    const open = stepLines(plan, (each) => !isFinished(each))
    throw new Error(`Mark these steps completed or skipped first:\n${open.join("\n")}`)
  }
  if (!step || step < 1 || step > plan.steps.length || !status)
    throw new Error(`Give a step from 1 to ${plan.steps.length}, and its status.`)
  const statuses = plan.statuses.with(step - 1, status)
  return { ...plan, statuses, status: statuses.every(isFinished) ? "completed" : "executing", reason: "" }
}

async function track(desk: Desk, given: Input): Promise<ToolResult | string> {
  const { plan, session } = desk
  if (!plan) throw new Error("There is no plan. Propose one first.")
  if (given.action === "view") {
    const heading = `${plan.title} (${plan.status}, ${countOf(plan)})`
    return [heading, plan.goal, plan.details, ...stepLines(plan, () => true)].filter(Boolean).join("\n")
  }
  const next = advanced(plan, given)
  const summary = `The plan is ${next.status}: ${countOf(next)}.`
  // The list is for a front-end that has no panel. A long one, repeated at each step, would bury the work.
  const view = given.action === "update_step" && next.steps.length <= LISTED_STEPS ? stepsView(next) : undefined
  await saveProgress(session, next)
  return new ToolResult(summary, { view })
}

export function planTool(desk: Desk): Tool<Input> {
  /** The calls of one reply run side by side, and each must see the one before it. */
  const inTurn = inOrder()
  return tool<Input>({
    name: "plan",
    description: "Propose a plan for the user's approval, then keep its steps current. A new plan replaces the old.",
    input,
    onDemand: true,
    readOnly: true,
    kind: "think",
    title: ({ action, step, status }) =>
      action === "update_step" ? `Plan: step ${step} ${status?.replace("_", " ")}` : `Plan: ${action}`,
    run: (given, { signal }) =>
      inTurn(async () => {
        signal.throwIfAborted()
        return given.action === "propose" ? propose(desk, given, signal) : track(desk, given)
      }),
  })
}
