import type { Entry, EntryOf } from "../schema/entry.ts"
import { callsOf, type Message, type ToolCall, type ToolMessage, text } from "../schema/message.ts"
import { mapStrings } from "../secrets.ts"
import { estimateMessage } from "./tokens.ts"

/** One message as the model gets it. `seq` is the entry that it came from. */
export interface ContextItem {
  readonly seq: number
  readonly message: Message
  readonly tokens: number
}

type Pruned = Record<EntryOf<"prune">["what"], number>

export const INTERRUPTED =
  "Interrupted before a result was recorded. The call may have had effects: check before repeating it."
/** Output this short costs no more than the note that would replace it. */
export const WORTH_PRUNING_TOKENS = 50

export function failedResult({ id, name }: ToolCall, why: string): ToolMessage {
  return { role: "tool", callId: id, name, content: [text(why)], isError: true }
}

/** Undefined when nothing is left to send. */
function sendable(stored: Message, seq: number, pruned: Pruned): Message | undefined {
  const message = mapStrings(stored, (value) => value.toWellFormed())
  const kept = <Part extends Message["content"][number]>(parts: readonly Part[]): Part[] =>
    parts.filter((part) =>
      part.type === "text" ? part.text.trim() : part.type !== "thinking" || seq > pruned.thinking,
    )
  if (message.role === "assistant") {
    const content = kept(message.content)
    return content.some(({ type }) => type !== "thinking") ? { ...message, content } : undefined
  }
  const content = kept(message.content).map((part) =>
    part.type === "image" && seq <= pruned.image ? text("[An image that the provider rejected was left out.]") : part,
  )
  if (message.role === "user") return content.length > 0 ? { ...message, content } : undefined
  const { view: _view, title: _title, ...result } = message
  if (seq <= pruned["tool-output"] && estimateMessage(message) > WORTH_PRUNING_TOKENS) {
    return { ...result, content: [text("[Old output was removed to save space. Run the call again if you need it.]")] }
  }
  return { ...result, content: content.length > 0 ? content : [text("(no output)")] }
}

/** Gives each call exactly one result, right after it. Goes reply by reply, since ids repeat across replies. */
function paired(items: readonly ContextItem[]): ContextItem[] {
  const result: ContextItem[] = []
  for (const [index, item] of items.entries()) {
    if (item.message.role === "tool") continue
    result.push(item)
    const calls = item.message.role === "assistant" ? callsOf(item.message) : []
    if (calls.length === 0) continue
    const answers = new Map<string, ContextItem>()
    for (let next = index + 1; next < items.length; next++) {
      const answer = items[next] as ContextItem
      if (answer.message.role === "assistant") break
      if (answer.message.role === "tool" && !answers.has(answer.message.callId))
        answers.set(answer.message.callId, answer)
    }
    for (const call of calls) {
      result.push(answers.get(call.id) ?? itemOf(item.seq, failedResult(call, INTERRUPTED)))
    }
  }
  return result
}

const itemOf = (seq: number, message: Message): ContextItem => ({ seq, message, tokens: estimateMessage(message) })

/** Turns a path into messages that any provider accepts. The cache keeps a step's cost apart from the history's size. */
export class Conversation {
  #cache = new WeakMap<Entry, ContextItem | undefined>()
  #prunedKey = ""

  build(path: readonly Entry[]): ContextItem[] {
    const pruned: Pruned = { "tool-output": 0, image: 0, thinking: 0 }
    let compaction: EntryOf<"compaction"> | undefined
    for (const entry of path) {
      if (entry.type === "prune") pruned[entry.what] = Math.max(pruned[entry.what], entry.through)
      if (entry.type === "compaction") compaction = entry
    }
    const prunedKey = Object.values(pruned).join()
    if (prunedKey !== this.#prunedKey) this.#cache = new WeakMap()
    this.#prunedKey = prunedKey

    const items: ContextItem[] = []
    const add = (entry: Entry, message: Message): void => {
      if (!this.#cache.has(entry)) {
        const sent = sendable(message, entry.seq, pruned)
        this.#cache.set(entry, sent && itemOf(entry.seq, sent))
      }
      const item = this.#cache.get(entry)
      if (item) items.push(item)
    }
    if (compaction) add(compaction, { role: "user", hidden: true, content: [text(compaction.summary)] })
    for (const entry of path) if (entry.type === "message") add(entry, entry.message)
    return paired(items)
  }
}

/** The calls of the last reply that have no stored result. */
export function unansweredCalls(path: readonly Entry[]): ToolCall[] {
  const answered = new Set<string>()
  for (const entry of path.toReversed()) {
    if (entry.type !== "message") continue
    const { message } = entry
    if (message.role === "tool") answered.add(message.callId)
    else return message.role === "assistant" ? callsOf(message).filter(({ id }) => !answered.has(id)) : []
  }
  return []
}
