import { createHash } from "node:crypto"
import { oneLine } from "@agent/core"
import type { Email } from "postal-mime"
import TurndownService from "turndown"
import type { Incoming } from "../../service.ts"

/** What a reply needs. */
export type Route = { readonly to: string; readonly subject: string; readonly references: string[] }

const MAX_REFERENCES = 20

const digest = (...parts: string[]): string => createHash("sha256").update(parts.join("\0")).digest("hex")

const textOfHtml = (html: string): string =>
  new TurndownService({ headingStyle: "atx", bulletListMarker: "-" })
    .addRule("style", { filter: "style", replacement: () => "" })
    .turndown(html)

/** Leaves out the signature, and the quotation that a mail program puts at the end of a reply. */
function ownWords(body: string, isReply: boolean): string {
  const lines = body.split(/\r?\n/)
  const end = lines.findIndex((line) => line === "-- " || (isReply && /^(-{3,} ?Original Message|_{20,}$)/.test(line)))
  const kept = end < 0 ? lines : lines.slice(0, end)
  const last = kept.findLastIndex((line) => line.trim() && !line.startsWith(">"))
  const hasQuotation = isReply && kept.slice(last + 1).some((line) => line.startsWith(">"))
  if (!hasQuotation) return kept.join("\n").trim()
  // The line that says who wrote it ends in a colon in every language, and may be wrapped.
  const isIntroduced = kept[last]?.trimEnd().endsWith(":")
  const isWrapped = /^On .*\d/.test(kept[last - 1] ?? "")
  return kept
    .slice(0, isIntroduced ? last - Number(isWrapped) : last + 1)
    .join("\n")
    .trim()
}

/** `uid` is where the attachments can be fetched from later. */
export function incomingOf(mail: Email, source: Buffer, uid: string): Incoming {
  const to = mail.from?.address?.toLowerCase() ?? ""
  const subject = oneLine(mail.subject ?? "")
  const earlier = [...new Set(`${mail.references ?? ""} ${mail.inReplyTo ?? ""}`.match(/<[^<>\s]+>/g))]
  const thread = [...earlier, ...(mail.messageId ? [mail.messageId] : [])]
  const references = thread.filter((_, index) => index === 0 || index > thread.length - MAX_REFERENCES)
  const sentAt = Date.parse(mail.date ?? "")
  const body = source.toString("latin1", source.indexOf("\r\n\r\n")).replace(/\s+/g, "")
  // Of signed parts alone, so that a copy with another Message-ID is still a repeat.
  const id = digest(to, `${sentAt}`, subject, body).slice(0, 32)
  const written = mail.text ?? textOfHtml(mail.html ?? "")
  const words = ownWords(written, earlier.length > 0)
  const hasTitle = earlier.length === 0 && subject && !words.startsWith("/")
  return {
    ...{ id, sentAt, sender: { id: to, name: mail.from?.name || to } },
    chat: `${to.replace(/\s/g, "")}/${digest(thread[0] ?? id).slice(0, 8)}`,
    route: { to, subject, references } satisfies Route,
    text: hasTitle ? (words ? `Subject: ${subject}\n\n${words}` : subject) : words,
    files: mail.attachments.map(({ filename }, index) => ({ name: filename ?? "attachment", ref: `${uid}:${index}` })),
  }
}
