import { type Entry, fenced, type Message, oneLine } from "@agent/core"
import { labelOf } from "../describe.ts"
import { readMessage } from "../import/message.ts"
import { type Rating, ratingsOf } from "../portable.ts"
import { asideOf } from "./conversation.ts"
import type { WholeSession } from "./session.ts"

function partsOf(message: Message): string[] {
  return message.content.flatMap((part) => {
    if (part.type === "image") return `*Image (${part.mimeType})*`
    if (part.type === "tool-call") {
      const input = part.malformed ? fenced(part.malformed) : fenced(JSON.stringify(part.input, null, 2), "json")
      return [`#### Tool Call: \`${oneLine(part.name)}\``, input]
    }
    if (!part.text) return []
    if (part.type === "thinking") return `**Thinking:**\n${part.text.replace(/^/gm, "> ")}`
    return message.role === "tool" ? fenced(part.text) : part.text
  })
}

export function shownMessages(entry: Entry): Message[] {
  const aside = asideOf(entry)
  const messages = aside ? readMessage(aside).messages : entry.type === "message" ? [entry.message] : []
  return messages.filter((message) => !(message.role === "user" && message.hidden))
}

const ratingText = ({ rating, comment }: Rating): string => `*Rated ${rating}*${comment ? `: ${comment}` : ""}`

export function toMarkdown({ info, path }: WholeSession): string {
  const ratings = new Map(ratingsOf(info).map((rating) => [rating.seq, ratingText(rating)]))
  const blocks: string[] = []
  let count = 0
  for (const entry of path) {
    for (const message of shownMessages(entry)) {
      count++
      if (message.role === "tool") blocks.push("#### Tool Response:", ...(message.isError ? ["**Failed**"] : []))
      else blocks.push("---", message.role === "user" ? "### User:" : "### Assistant:")
      blocks.push(partsOf(message).join("\n\n"), ratings.get(entry.seq) ?? "")
    }
  }
  const head = [`# Session Export: ${oneLine(labelOf(info))}`, `*Total messages: ${count}*`]
  return `${[...head, ...blocks].filter(Boolean).join("\n\n")}\n`
}
