import { AgentError, type CommandContext, type CommandResult, counted, firstWord, messageOf } from "@agent/core"
import type { Board } from "./board.ts"
import { type Card, hasUnappliedChanges } from "./card.ts"
import type { Run } from "./crew.ts"
import { APPLIED_NOTE } from "./index.ts"
import { boardView, paragraphs } from "./wording.ts"

interface Context extends CommandContext {
  readonly board: Board
  readonly yes: boolean
}

type Action = (cards: readonly Card[], context: Context) => Promise<CommandResult | string>

const forEach =
  (act: (card: Card, context: Context) => Promise<string>): Action =>
  async (cards, context) => {
    const lines: string[] = []
    for (const card of cards) {
      const line = await act(card, context).catch((error: unknown) => {
        throw lines.length > 0 ? new AgentError("failed", [...lines, messageOf(error)].join("\n")) : error
      })
      lines.push(line)
    }
    return lines.join("\n")
  }

const moveTo = (status: Card["status"], verb: string): Action =>
  forEach(async (card, { board }) => {
    await board.move(card, status)
    return `${verb} ${card.id}: ${card.title}`
  })

const run: Action = async (cards, context) => {
  const { board, session, signal } = context
  await session.model()
  const runs: Run[] = []
  const waits = !session.attended()
  const started = await forEach(async (card) => {
    signal.throwIfAborted()
    const each = await board.start(card)
    runs.push(each)
    if (signal.aborted) each.stop.abort()
    if (!waits) board.reportLater(each)
    return `Started ${card.id}: ${card.title}`
  })(cards, context)
  if (!waits) return started
  // With nobody there, the process would end before the cards did.
  const ended = await Promise.all(runs.map((each) => each.ended))
  const reports = paragraphs(...(await Promise.all(ended.map((card) => board.report(card)))))
  if (ended.some(({ status }) => status !== "done")) throw new AgentError("failed", reports)
  return reports
}

const show: Action = async (cards, { board, show }) => {
  for (const card of cards) {
    show({ kind: "text", text: await board.details(card) })
    if (card.changes)
      show(
        await board.diff(card).then(
          (patch) => ({ kind: "diff", patch }) as const,
          (error: unknown) => ({ kind: "text", text: messageOf(error) }) as const,
        ),
      )
  }
  return {}
}

const del = forEach(async (card, { board, yes, confirm }) => {
  const question = `${card.id} has changes that were not applied. Delete them with it?`
  if (hasUnappliedChanges(card) && !yes && !(await confirm(question))) return `Kept ${card.id}.`
  await board.delete(card)
  return `Deleted ${card.id}: ${card.title}`
})

const apply = forEach(async (card, { board, session, signal }) => {
  const report = await board.apply(card, signal)
  await session.setState(APPLIED_NOTE, `The user applied card ${card.id} of the task board. ${report}`)
  return report
})

const ACTIONS = new Map([
  ["run", run],
  ["done", moveTo("done", "Finished")],
  ["cancel", moveTo("cancelled", "Cancelled")],
  ["del", del],
  ["show", show],
  ["apply", apply],
])

async function clear({ board, yes }: Context): Promise<string> {
  const done = (await board.list()).filter(({ status }) => status === "done")
  const mayGo = (card: Card): boolean => card.status === "done" && (yes || !hasUnappliedChanges(card))
  const kept: string[] = []
  for (const card of done) if (!(await board.delete(card, mayGo))) kept.push(card.id)
  const cleared = `Cleared ${counted(done.length - kept.length, "done card")}.`
  if (kept.length === 0) return cleared
  return `${cleared} Kept for changes that were not applied: ${kept.join(", ")}. /board clear --yes deletes those too.`
}

export async function boardCommand(args: string, given: CommandContext, board: Board): Promise<CommandResult | string> {
  const [name, rest] = firstWord(args || "list")
  if (name === "add") {
    const { id, title } = await board.add({ title: rest, creator: "user" })
    return `Added ${id}: ${title}`
  }
  const words = rest.split(/\s+/).filter(Boolean)
  const ids = words.filter((word) => word !== "--yes")
  const context = { ...given, board, yes: ids.length < words.length }
  if (name === "list" || name === "clear") {
    if (ids.length > 0) throw new AgentError("usage", `/board ${name} takes no "${ids[0]}".`)
    return name === "clear" ? clear(context) : { view: boardView(await board.list(), given.session.cwd) }
  }
  const action = ACTIONS.get(name)
  if (!action)
    throw new AgentError("usage", `/board has no "${name}". It has add, ${[...ACTIONS.keys()].join(", ")} and clear.`)
  if (ids.length === 0) throw new AgentError("usage", `Say which card: /board ${name} <id>`)
  const cards = await Promise.all(ids.map((id) => board.find(id)))
  return action([...new Map(cards.map((card) => [card.id, card])).values()], context)
}
