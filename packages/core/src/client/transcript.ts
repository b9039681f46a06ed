import { BYTES_PER_TOKEN, estimateMessage } from "../context/tokens.ts"
import type { Entry } from "../schema/entry.ts"
import type { LiveEvent, Question, QueuedInput, SessionEvent } from "../schema/event.ts"
import type { Content, JsonObject, ToolMessage, Usage } from "../schema/message.ts"
import { addUsage, callsOf, textOf, usageOf } from "../schema/parts.ts"
import type { View } from "../schema/view.ts"
import type { ToolKind } from "../tool.ts"
import type { SessionSnapshot } from "./client.ts"

export interface ToolItem {
  readonly type: "tool"
  readonly callId: string
  readonly kind: ToolKind
  readonly title: string
  readonly input: JsonObject
  readonly status: "waiting" | "running" | "done" | "failed"
  /** The end of its output so far. */
  readonly progress: string
  readonly result?: ToolMessage
}

export type TranscriptItem =
  | { readonly type: "user"; readonly seq: number; readonly content: readonly Content[] }
  | { readonly type: "assistant"; readonly seq: number; readonly text: string; readonly thinking: string }
  | ToolItem
  | { readonly type: "compaction"; readonly summary: string }
  | { readonly type: "notice"; readonly level: "info" | "warning" | "error"; readonly text: string }
  | { readonly type: "view"; readonly view: View }

/** What any front-end draws. An item that has not changed keeps its identity, so its drawing can be cached. */
export interface Transcript {
  readonly items: readonly TranscriptItem[]
  /** The reply that is streaming. It is apart from `items`, so that a delta costs the same in a long session. */
  readonly draft: { readonly text: string; readonly thinking: string }
  readonly running: boolean
  readonly compacting: boolean
  readonly retry: Extract<LiveEvent, { type: "retry" }> | undefined
  readonly progress?: Extract<LiveEvent, { type: "progress" }> | undefined
  readonly queue: readonly QueuedInput[]
  readonly questions: readonly Question[]
  readonly sidebar: Readonly<Record<string, View>>
  readonly usage: Usage
  /** The size of the last request and its reply, or after a compaction or an import an estimate of the next. */
  readonly contextTokens: number
  /** The last stored entry seen: where to catch up from. */
  readonly seq: number
}

const NO_DRAFT = { text: "", thinking: "" }
const PROGRESS_CHARACTERS = 4000

/** Changes the latest card with this id, since ids repeat across replies. */
function updateTool(
  items: TranscriptItem[],
  callId: string,
  change: (item: ToolItem) => Partial<ToolItem>,
): TranscriptItem[] {
  const index = items.findLastIndex((item) => item.type === "tool" && item.callId === callId)
  const item = items[index]
  if (item?.type === "tool") items[index] = { ...item, ...change(item) }
  return items
}

/** Changes `items` in place, so that a whole history folds in one pass. */
function addEntry(items: TranscriptItem[], entry: Entry): TranscriptItem[] {
  if (entry.type === "compaction") items.push({ type: "compaction", summary: entry.summary })
  if (entry.type === "turn-end" && entry.status !== "completed") {
    items.push({ type: "notice", level: entry.error ? "error" : "info", text: entry.error ?? "Interrupted." })
  }
  if (entry.type !== "message") return items
  const { message, seq } = entry
  if (message.role === "tool") {
    const status = message.isError ? "failed" : "done"
    return updateTool(items, message.callId, ({ title }) => ({
      status,
      title: message.title ?? title,
      progress: "",
      result: message,
    }))
  }
  if (message.role === "user") {
    if (!message.hidden) items.push({ type: "user", seq, content: message.content })
    return items
  }
  const thinking = message.content.flatMap((part) => (part.type === "thinking" && part.text) || []).join("\n\n")
  const text = textOf(message)
  if (text || thinking) items.push({ type: "assistant", seq, text, thinking })
  for (const { id, name, input } of callsOf(message)) {
    items.push({ type: "tool", callId: id, kind: "other", title: name, input, status: "waiting", progress: "" })
  }
  return items
}

function contextAfter(tokens: number, entry: Entry): number {
  if (entry.type === "compaction") return entry.tokens ?? 0
  if (entry.type !== "message" || entry.message.role !== "assistant") return tokens
  return entry.message.usage.inputTokens + entry.message.usage.outputTokens
}

/** Imported and edited replies come with no count. */
function estimateContext(entries: readonly Entry[]): number {
  const encoder = new TextEncoder()
  const estimate = (text: string): number => Math.ceil(encoder.encode(text).length / BYTES_PER_TOKEN)
  return entries.reduce((sum, entry) => {
    if (entry.type === "message") return sum + estimateMessage(entry.message, estimate)
    return entry.type === "compaction" ? sum + estimate(entry.summary) : sum
  }, 0)
}

export const itemsOf = (entries: readonly Entry[]): TranscriptItem[] => entries.reduce(addEntry, [])

const conversationOf = (entries: readonly Entry[]): Pick<Transcript, "items" | "contextTokens"> => ({
  items: itemsOf(entries),
  contextTokens: entries.reduce(contextAfter, 0) || estimateContext(entries),
})

export function transcriptOf({ entries, info, queue, running, sidebar }: SessionSnapshot): Transcript {
  return {
    ...conversationOf(entries),
    draft: NO_DRAFT,
    running,
    compacting: false,
    retry: undefined,
    queue,
    sidebar,
    questions: [],
    usage: info.usage,
    seq: info.seq,
  }
}

function reduceEntry(state: Transcript, entry: Entry): Transcript {
  if (entry.seq <= state.seq) return state
  const spent = usageOf(entry)
  const endsReply = entry.type === "turn-end" || (entry.type === "message" && entry.message.role === "assistant")
  return {
    ...state,
    seq: entry.seq,
    items: addEntry([...state.items], entry),
    usage: spent ? addUsage(state.usage, spent) : state.usage,
    contextTokens: contextAfter(state.contextTokens, entry),
    ...(endsReply && { draft: NO_DRAFT, retry: undefined }),
    ...(entry.type === "turn-end" && { running: false, compacting: false }),
    ...(entry.type === "compaction" && { compacting: false }),
  }
}

export function reduceTranscript(state: Transcript, event: SessionEvent): Transcript {
  if ("seq" in event) return reduceEntry(state, event)
  const withItem = (item: TranscriptItem): Transcript => ({ ...state, items: [...state.items, item] })
  switch (event.type) {
    case "text":
    case "thinking": {
      const draft = { ...state.draft, [event.type]: state.draft[event.type] + event.text }
      return { ...state, draft, retry: undefined, compacting: false }
    }
    case "retry":
      return { ...state, draft: NO_DRAFT, retry: event }
    case "turn-start":
      return { ...state, running: true }
    case "turn-unsaved":
      return { ...withItem({ type: "notice", level: "error", text: event.error }), running: false, draft: NO_DRAFT }
    case "compacting":
      return { ...state, compacting: state.running }
    case "tool-start": {
      const { callId, kind, title, input } = event
      return {
        ...state,
        items: updateTool([...state.items], callId, () => ({ kind, title, input, status: "running" })),
      }
    }
    case "tool-progress": {
      const add = ({ progress }: ToolItem): Partial<ToolItem> => ({
        progress: (progress + event.text).slice(-PROGRESS_CHARACTERS),
      })
      return { ...state, items: updateTool([...state.items], event.callId, add) }
    }
    case "question":
      return { ...state, questions: [...state.questions, event.question] }
    case "question-closed":
      return { ...state, questions: state.questions.filter(({ id }) => id !== event.id) }
    case "queue":
      return { ...state, queue: event.inputs }
    case "notice":
    case "view":
      return withItem(event)
    case "rejoined":
      return {
        ...state,
        draft: NO_DRAFT,
        running: false,
        compacting: false,
        retry: undefined,
        progress: undefined,
        queue: [],
        sidebar: {},
      }
    case "reset":
      return { ...state, ...conversationOf(event.entries) }
    case "progress":
      return { ...state, progress: event.done < event.total ? event : undefined }
    case "sidebar": {
      const { [event.id]: _replaced, ...others } = state.sidebar
      return { ...state, sidebar: event.view ? { ...state.sidebar, [event.id]: event.view } : others }
    }
    case "tool-end":
    case "suggest":
    case "decision":
      return state
  }
}
