import {
  AgentError,
  type Approval,
  type ApprovalAnswer,
  type CommandContext,
  type CommandResult,
  type Question,
} from "@agent/core"

/** The approvals that wait in other engines, such as the other members of a fleet. */
export interface ApprovalsElsewhere {
  list(): Promise<{ readonly questions: readonly Question[]; readonly unreached: readonly string[] }>
  answer(questionId: string, answer: ApprovalAnswer): Promise<boolean>
}

const ANSWERS: readonly ApprovalAnswer[] = ["once", "session", "always", "deny"]

/** Resolves with a question's id and the answer to it. */
async function pick(waiting: readonly (Question & Approval)[], { select, show }: CommandContext): Promise<string[]> {
  const calls = waiting.map(({ id, sessionId, tool, title }) => ({
    value: id,
    label: `${tool} ${title}`,
    detail: `session ${sessionId}`,
  }))
  const id = await select("Which call?", calls, { topic: "approvals" })
  const { view, input, reason, rules } = waiting.find((question) => question.id === id) as Approval
  show(view ?? { kind: "code", language: "json", text: JSON.stringify(input, null, 2) })
  const lasting = [
    { value: "session", label: "Allow for that session", detail: rules.join(", ") },
    { value: "always", label: "Always allow in that project", detail: rules.join(", ") },
  ]
  // The refusal comes first, so that one Enter too many approves nothing.
  const answers = [
    { value: "deny", label: "Deny" },
    { value: "once", label: "Allow once" },
    ...(rules.length > 0 ? lasting : []),
  ]
  return [id, await select(reason, answers)]
}

export async function approvals(
  args: string,
  context: CommandContext,
  elsewhere?: ApprovalsElsewhere,
): Promise<CommandResult | string> {
  const { session, capabilities } = context
  const { questions = [], unreached = [] } = (await elsewhere?.list()) ?? {}
  if (unreached.length > 0) session.notify("warning", `No answer from ${unreached.join(", ")}, where more may wait.`)
  const waiting = [...session.questions(), ...questions].filter((question) => question.kind === "approval")
  if (waiting.length === 0 && (!args || args === "list")) return "Nothing is waiting for approval."
  if (args === "list" || (!args && capabilities.length === 0)) {
    const rows = waiting.map(({ id, sessionId, tool, title, reason }) => [id, sessionId, `${tool} ${title}`, reason])
    return { view: { kind: "table", columns: ["Id", "Session", "Call", "Why"], rows } }
  }
  const [id = "", given] = args ? args.split(/\s+/) : await pick(waiting, context)
  const answer = ANSWERS.find((known) => known === given)
  if (!answer) throw new AgentError("usage", `Answer with one of: ${ANSWERS.join(", ")}.`)
  const isWaiting = waiting.some((question) => question.id === id)
  if (!isWaiting || !(session.answer(id, answer) || (await elsewhere?.answer(id, answer)))) {
    throw new AgentError("failed", `${id} is not waiting. It may have been answered elsewhere.`)
  }
  return `Answered ${id}: ${answer}.`
}
