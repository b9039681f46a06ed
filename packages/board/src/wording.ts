import { basename } from "node:path"
import { clipMiddle, counted, isInside, oneLine, shorten, type View } from "@agent/core"
import { type Card, hasUnappliedChanges } from "./card.ts"

const HEADINGS = { todo: "To do", in_progress: "In progress", waiting: "Waiting", done: "Done" } as const
const ERROR_CHARACTERS = 120

function remarksOn(card: Card, cwd: string): string[] {
  const { error, changes, parent, folder, worker, status } = card
  return [
    worker && status === "waiting" && "queued",
    error && shorten(oneLine(error), ERROR_CHARACTERS),
    changes && (changes.applied ? "applied" : `${counted(changes.count, "file")} to apply`),
    parent && `part of ${parent}`,
    !isInside(folder, cwd) && !isInside(cwd, folder) && `from ${basename(folder)}`,
  ].filter((remark) => typeof remark === "string")
}

export function lineOf(card: Card, cwd: string): string {
  const remarks = remarksOn(card, cwd)
  return `${card.id}  ${card.title}${remarks.length > 0 ? `  (${remarks.join("; ")})` : ""}`
}

/** Grouped by status. Cancelled cards are only counted. */
export function boardView(cards: readonly Card[], cwd: string): View {
  const groups = Object.groupBy(cards, ({ status }) => status)
  const sections = Object.entries(HEADINGS).flatMap(([status, heading]) => {
    const group = groups[status as Card["status"]]
    return group ? [`${heading} (${group.length})`, ...group.map((card) => lineOf(card, cwd))].join("\n  ") : []
  })
  if (sections.length === 0) sections.push("The board is empty. /board add <title> adds a card.")
  if (groups.cancelled) sections.push(`${groups.cancelled.length} cancelled`)
  return { kind: "text", text: sections.join("\n") }
}

/** One line on how a run ended. */
export function headlineOf({ id, title, status, error }: Card): string {
  return `Card ${id} (${title}) ${error ? `is not done: ${error}` : `is ${status.replace("_", " ")}.`}`
}

function changesOf(card: Card): string | undefined {
  if (!card.changes) return undefined
  const { count, files } = card.changes
  const names = files.join(", ") + (count > files.length ? ` and ${count - files.length} more` : "")
  if (!hasUnappliedChanges(card)) return `Applied: ${names}`
  return `Changed, but not applied yet: ${names}\n/board show ${card.id} shows the diff, and /board apply ${card.id} applies it.`
}

export const paragraphs = (...parts: (string | undefined | false)[]): string => parts.filter(Boolean).join("\n\n")

export const reportOf = (card: Card, limit: number = Number.POSITIVE_INFINITY): string =>
  paragraphs(headlineOf(card), card.result && clipMiddle(card.result, limit), changesOf(card))

export function detailsOf(card: Card, parts: readonly Card[], cwd: string): string {
  const list = (heading: string, lines: readonly string[]): string | false =>
    lines.length > 0 && [heading, ...lines].join("\n  ")
  const { id, title, status, creator, folder, run } = card
  return paragraphs(
    `${id}  ${title}\n${status}, added by the ${creator} in ${folder}${run ? `, last run as session ${run}` : ""}`,
    card.body,
    list(
      "Parts:",
      parts.map((part) => `${part.status}  ${lineOf(part, cwd)}`),
    ),
    list("Notes:", card.notes),
    card.result && `Result:\n${card.result}`,
    changesOf(card),
  )
}
