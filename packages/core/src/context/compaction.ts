import * as Effect from "effect/Effect"
import { clipMiddle } from "../clip.ts"
import { AgentError } from "../errors.ts"
import { ModelError } from "../model.ts"
import { text, textOf } from "../schema/message.ts"
import type { Session } from "../session/session.ts"
import { sideCall } from "../turn/model-call.ts"
import type { ContextItem } from "./conversation.ts"
import { fitRequests } from "./requests.ts"
import { asText, compactedText, summaryRequest, summarySystem } from "./summary-prompt.ts"
import { frozenSections, withUpdatesFrozen } from "./system-prompt.ts"
import { BYTES_PER_TOKEN, estimateText } from "./tokens.ts"

export interface CompactionPlan {
  readonly items: readonly ContextItem[]
  /** The items from this index on stay as they are. */
  readonly keepFrom: number
  /** The tokens that the model is believed to take. */
  readonly window: number
  readonly hint?: string | undefined
}

export class EmptySummary extends Error {}

const REQUESTS_STATE = "requests"
const MAX_REQUESTS_TOKENS = 8000
/** A longer conversation loses its middle, so that one compaction has a bounded cost. */
const MAX_PIECES = 12
const SMALLEST_PIECE = 500
const MAX_SUMMARY_WORDS = 1500

const summarisePieces = Effect.fnUntraced(function* (session: Session, whole: string, size: number, hint?: string) {
  const conversation = clipMiddle(whole, size * MAX_PIECES - 100)
  const words = Math.max(100, Math.min(MAX_SUMMARY_WORDS, Math.floor(size / 20)))
  let summary = ""
  for (let start = 0; start < conversation.length; start += size) {
    const parts = {
      soFar: clipMiddle(summary, size / 2),
      conversation: conversation.slice(start, start + size),
      hint,
      words,
    }
    const messages = [{ role: "user", content: [text(summaryRequest(parts).toWellFormed())] } as const]
    if (conversation.length > size) {
      session.events.notify("info", `Summarising part ${start / size + 1} of ${Math.ceil(conversation.length / size)}.`)
    }
    const reply = yield* sideCall(session, "compaction", { system: summarySystem, messages })
    summary = reply.stop === "refusal" ? "" : textOf(reply).trim()
    if (!summary)
      return yield* Effect.fail(new EmptySummary("The model wrote no summary, so the conversation is as it was."))
  }
  return summary
})

/**
 * Works through the text in pieces of half a window. For as long as the provider finds a piece too long, the window
 * is taken to be half as large. Resolves with the window that worked, too.
 */
function summarise(
  session: Session,
  whole: string,
  window: number,
  hint?: string,
): Effect.Effect<{ summary: string; window: number }, Error> {
  const tokens = estimateText(whole)
  const size = Math.max(SMALLEST_PIECE, Math.floor((window / 2) * (whole.length / tokens)))
  return Effect.catchIf(
    Effect.map(summarisePieces(session, whole, size, hint), (summary) => ({ summary, window })),
    (error) =>
      error instanceof ModelError && error.kind === "overflow" && Math.min(size, whole.length) > SMALLEST_PIECE,
    () => summarise(session, whole, Math.min(window / 2, tokens), hint),
  )
}

/** Nothing is stored until there is a summary, so a failure leaves the history as it was. */
export const compact = Effect.fnUntraced(function* (
  session: Session,
  { items, keepFrom, window: believed, hint }: CompactionPlan,
) {
  const { log } = session
  const old = items.slice(0, keepFrom).map(({ message }) => message)
  if (old.length === 0) return yield* Effect.fail(new AgentError("failed", "There is nothing to compact yet."))
  session.events.emit({ type: "compacting" })
  const { summary, window } = yield* summarise(session, old.map(asText).join("\n\n"), believed, hint)

  const said = old.flatMap((message) => (message.role === "user" && !message.hidden && textOf(message)) || [])
  const earlier = (log.state.get(REQUESTS_STATE) ?? []) as readonly string[]
  const requests = fitRequests([...earlier, ...said], Math.min(window * 0.1, MAX_REQUESTS_TOKENS) * BYTES_PER_TOKEN)
  const carried = session.registry.features.flatMap((feature) => feature.carryOver?.() ?? [])
  const compacted = compactedText(
    clipMiddle(summary, Math.max(2000, window * 0.2 * BYTES_PER_TOKEN)),
    requests,
    carried,
  )
  const texts = [compacted, ...Object.values(frozenSections(log.state)), JSON.stringify(session.registry.specs)]
  yield* log.append({
    type: "compaction",
    summary: compacted,
    tokens: items.slice(keepFrom).reduce((sum, { tokens }) => sum + tokens, estimateText(texts.join(""))),
    firstKept: items[keepFrom]?.seq ?? log.info.seq + 1,
    state: { ...withUpdatesFrozen(log.state), [REQUESTS_STATE]: requests },
  })
  return summary
})
