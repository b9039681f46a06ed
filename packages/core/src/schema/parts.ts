// Apart from the schemas, so that a front-end can read messages without loading them.
import type { Entry } from "./entry.ts"
import type { AssistantMessage, Message, Text, ToolCall, Usage } from "./message.ts"

export const text = (value: string): Text => ({ type: "text", text: value })

/** The answer text of a message, without its thinking, images or calls. */
export function textOf(message: Pick<Message, "content">): string {
  return message.content
    .filter((part) => part.type === "text")
    .map((part) => part.text)
    .join("\n")
}

export function callsOf(message: Pick<AssistantMessage, "content">): ToolCall[] {
  return message.content.filter((part) => part.type === "tool-call")
}

export const noUsage: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }

export function addUsage(a: Usage, b: Usage): Usage {
  const priced = a.costUsd !== undefined || b.costUsd !== undefined
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    ...(priced && { costUsd: (a.costUsd ?? 0) + (b.costUsd ?? 0) }),
    ...((a.estimated || b.estimated) && { estimated: true }),
  }
}

/** What the entry cost, if it records a model call. */
export function usageOf(entry: Entry): Usage | undefined {
  if (entry.type === "usage") return entry.usage
  return entry.type === "message" && entry.message.role === "assistant" ? entry.message.usage : undefined
}
