import {
  AgentError,
  type Choice,
  type CommandResult,
  type Content,
  messageOf,
  type SessionContext,
  textOf,
} from "@agent/core"
import { recordsOf } from "../records.ts"
import { type Consent, type Context, caveats, goBack, preview } from "../rewind/go-back.ts"
import { lastMove } from "../rewind/last-move.ts"
import { type Plan, planRewind, planUndo } from "../rewind/plan.ts"
import { parseArguments } from "./arguments.ts"

interface Sent {
  readonly seq: number
  readonly parent: number
  readonly content: readonly Content[]
  /** Set for a point that a command made, which has no content. */
  readonly label?: string
}

const WHOLE: Choice = { value: "all", label: "Copy the whole conversation" }
const NO_MESSAGE = "There is no message to go back to."
const WAY_BACK = "/rewind undo takes this back."
const LABEL_LENGTH = 72
const SCOPES: readonly Choice[] = [
  { value: "both", label: "Conversation and code" },
  { value: "conversation", label: "Conversation only", detail: "The files stay as they are" },
  { value: "code", label: "Code only", detail: "The conversation carries on" },
]

const said = (...lines: readonly string[]): CommandResult => ({ view: { kind: "text", text: lines.join("\n") } })

function labelOf(message: Sent): string {
  const line = (message.label ?? textOf(message)).trim().replace(/\s+/g, " ") || "(an image)"
  return line.length > LABEL_LENGTH ? `${line.slice(0, LABEL_LENGTH).toWellFormed()}…` : line
}

const sentMessages = async (session: SessionContext): Promise<Sent[]> => sentIn(await session.history())

/** Newest first. */
function sentIn(path: ReturnType<SessionContext["recent"]>): Sent[] {
  return path
    .flatMap((entry): Sent | [] => {
      const { seq, parent } = entry
      if (entry.type === "message" && entry.message.role === "user" && !entry.message.hidden)
        return { seq, parent, content: entry.message.content }
      const [record] = entry.type === "state" ? recordsOf([entry]) : []
      return record?.kind === "mark" ? { seq, parent, content: [], label: record.label } : []
    })
    .reverse()
}

async function nthLatest(session: SessionContext, number: string): Promise<Sent> {
  const messages = await sentMessages(session)
  const message = messages[Number(number) - 1]
  if (message) return message
  throw new AgentError(
    "usage",
    messages.length ? `There is no message ${number}: the oldest is ${messages.length}.` : NO_MESSAGE,
  )
}

const messageChoices = async (session: SessionContext): Promise<Choice[]> =>
  (await sentMessages(session)).map((message, index) => ({ value: String(index + 1), label: labelOf(message) }))

async function pick({ session, select }: Context): Promise<string> {
  const log = await session.log()
  const choices = await messageChoices(session)
  if (lastMove(log, recordsOf(log))) choices.push({ value: "undo", label: "Take back the last rewind or /clear" })
  if (choices.length === 0) throw new AgentError("usage", NO_MESSAGE)
  return select("Go back to before which message?", choices, { topic: "rewind" })
}

async function planFor({ seq }: Sent, { session, recorder, signal }: Context): Promise<Plan> {
  return planRewind(seq, recordsOf(await session.log()), recorder.store, signal)
}

/** Shows what the plan would change, and what it cannot if a question follows. Returns whether it changes anything. */
function showPlan(plan: Plan | undefined, asks: boolean, { show }: Context): boolean {
  if (!plan || plan.steps.length === 0) return false
  show(preview(plan))
  if (asks && caveats(plan).length > 0) show({ kind: "text", text: caveats(plan).join("\n") })
  return true
}

const dryRun = (plan: Plan | undefined): CommandResult =>
  said(
    `A dry run: nothing was changed.${plan?.steps.length === 0 ? " No file would be." : ""}`,
    ...(plan ? caveats(plan) : []),
  )

async function rewindTo(
  message: Sent,
  { plan, conversation }: { plan: Plan | undefined; conversation: boolean },
  consent: Consent,
  context: Context,
): Promise<CommandResult> {
  const lines = await goBack({ plan, head: conversation ? message.parent : undefined }, consent, context)
  const moved = conversation ? [`The conversation is back to before "${labelOf(message)}".`] : []
  return { ...said(...moved, ...lines), draft: textOf(message) }
}

async function undoRewind(flags: Consent & { "dry-run": boolean }, context: Context): Promise<CommandResult> {
  const { store } = context.recorder
  const log = await context.session.log()
  const records = recordsOf(log)
  const move = lastMove(log, records)
  if (!move) throw new AgentError("usage", "There is no rewind to take back.")
  const plan = move.files && (await planUndo(move.files, records, store))
  showPlan(plan, false, context)
  if (flags["dry-run"]) return dryRun(plan)
  const lines = await goBack({ plan, head: move.head }, flags, context)
  return said(...(move.head === undefined ? [] : ["The conversation is back where it was."]), ...lines)
}

async function freeSpace(flags: Consent & { "dry-run": boolean }, context: Context): Promise<CommandResult> {
  if (flags["dry-run"]) return dryRun(undefined)
  const question = "Delete the oldest snapshots of all projects, down to half of the cap? Conversations stay."
  if (!flags.yes && !(await context.confirm(question))) return said("Nothing was changed.")
  return said(`The snapshots now take ${Math.ceil((await context.recorder.store.free()) / 1e6)} MB.`)
}

export async function rewind(args: string, context: Context): Promise<CommandResult> {
  const known = ["conversation", "code", "both", "all", "yes", "dry-run"] as const
  const { operand, flags } = parseArguments(args, known, /^([1-9]\d*|undo|free)$/)
  if (operand === "free") return freeSpace(flags, context)
  const chosen = operand ?? (await pick(context))
  if (chosen === "undo") {
    if (flags.code !== flags.conversation) throw new AgentError("usage", "/rewind undo takes back the whole rewind.")
    return undoRewind(flags, context)
  }
  const message = await nthLatest(context.session, chosen)
  const named = flags.code === flags.conversation || flags.both ? "both" : flags.code ? "code" : "conversation"
  const answered = flags.code || flags.conversation || flags.both || flags.yes || flags["dry-run"]
  const scope = answered ? named : await context.select("What should go back?", SCOPES)

  const plan = scope === "conversation" ? undefined : await planFor(message, context)
  if (scope === "code" && plan?.missing && plan.steps.length === 0) {
    throw new AgentError(
      "failed",
      `That message has no checkpoint, because ${plan.missing}. The conversation can still go back.`,
    )
  }
  const asks = !flags.yes && !flags["dry-run"]
  const changesFiles = showPlan(plan, asks, context)
  if (flags["dry-run"]) return dryRun(plan)
  if (changesFiles && asks && !(await context.confirm(`Rewind the files? ${WAY_BACK}`)))
    return said("Nothing was changed.")
  return rewindTo(message, { plan, conversation: scope !== "code" }, flags, context)
}

/** The plan, if the user wants it. Trouble with the files does not keep the conversation from going back. */
async function offerFiles(message: Sent, context: Context): Promise<Plan | undefined> {
  const plan = await planFor(message, context).catch((error: unknown): Plan => {
    context.signal.throwIfAborted()
    return { steps: [], uncovered: [], remark: messageOf(error) }
  })
  if (plan.steps.every(({ author }) => author === "other")) return { ...plan, steps: [], uncovered: [] }
  showPlan(plan, true, context)
  return (await context.confirm("Restore the files too?")) ? plan : undefined
}

export async function undo(args: string, context: Context): Promise<CommandResult> {
  const { flags } = parseArguments(args, ["conversation", "code", "all", "yes"])
  const message = await nthLatest(context.session, "1")
  let plan: Plan | undefined
  if (flags.code || (flags.yes && !flags.conversation)) {
    plan = await planFor(message, context)
    showPlan(plan, false, context)
  } else if (!flags.conversation) plan = await offerFiles(message, context)
  return rewindTo(message, { plan, conversation: true }, flags, context)
}

export async function retry(args: string, { session }: Context): Promise<CommandResult> {
  parseArguments(args, [])
  const isMessage = ({ label }: Sent): boolean => label === undefined
  const message = sentIn(session.recent()).find(isMessage) ?? (await sentMessages(session)).find(isMessage)
  if (!message) throw new AgentError("usage", NO_MESSAGE)
  await session.moveHead(message.parent)
  return { prompt: message.content }
}

async function pickFork({ session, select, capabilities }: Context): Promise<string> {
  const choices = capabilities.includes("tui") || capabilities.includes("page") ? await messageChoices(session) : []
  if (choices.length === 0) return WHOLE.value
  return select("Fork from before which message?", [WHOLE, ...choices], { topic: "fork" })
}

export async function fork(args: string, context: Context): Promise<CommandResult> {
  const { session } = context
  const chosen = parseArguments(args, [], /^([1-9]\d*|all)$/).operand ?? (await pickFork(context))
  const message = chosen === WHOLE.value ? undefined : await nthLatest(session, chosen)
  const id = await session.fork(message?.parent)
  const result = said(`Forked into session ${id}. Session ${session.id} and the files are as they were.`)
  return { ...result, switchTo: id, ...(message && { draft: textOf(message) }) }
}
