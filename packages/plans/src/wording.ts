import { shorten, type View } from "@agent/core"
import { isFinished, type Plan, type StepStatus } from "./plan.ts"

const SHORT_LENGTH = 160
const MARKS = {
  pending: "pending",
  in_progress: "active",
  completed: "done",
  blocked: "pending",
  skipped: "done",
} as const

const short = (text: string): string => shorten(text, SHORT_LENGTH)

export const countOf = ({ statuses }: Plan): string =>
  `${statuses.filter(isFinished).length} of ${statuses.length} done`

/** An approved plan is paused whenever no turn is working on it. */
export function stateOf({ status, reason }: Plan, running: boolean): string {
  if (status === "executing") return running ? "under way" : "paused"
  if (status === "blocked") return `blocked: ${short(reason ?? "")}`
  return status === "draft" ? "being revised" : status.replace("_", " ")
}

export function stepsView(plan: Plan, title?: string): View {
  const items = plan.steps.map(({ content, activeForm }, index) => {
    const status: StepStatus = plan.statuses[index] ?? "pending"
    const remark = status === "blocked" || status === "skipped" ? `(${status}) ` : ""
    return { text: remark + short((status === "in_progress" && activeForm) || content), status: MARKS[status] }
  })
  return { kind: "list", ...(title && { title }), items }
}

export function markdownOf({ title, goal, details, steps }: Plan): string {
  const list = steps.map(({ content }, index) => `${index + 1}. ${content}`).join("\n")
  return [`# Plan: ${title}`, goal, details, `## Steps\n\n${list}`].filter(Boolean).join("\n\n")
}

/** For the model, with the numbers that `update_step` takes. */
export function stepLines(plan: Plan, wanted: (status: StepStatus | undefined) => boolean): string[] {
  return plan.steps.flatMap(({ content }, index) =>
    wanted(plan.statuses[index]) ? `${index + 1}. [${plan.statuses[index]}] ${content}` : [],
  )
}
