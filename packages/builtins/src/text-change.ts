import type { JsonObject } from "@agent/core"

function sharedLength(limit: number, isSame: (offset: number) => boolean): number {
  let length = 0
  while (length < limit && isSame(length)) length++
  return length
}

/** The call that turns a file's text `from` into `to`: an edit of whole lines that are found once, so none else is touched. */
export function changeBetween(path: string, from: string, to: string): [tool: string, input: JsonObject] {
  if (from === "" || from === to) return ["write", { path, content: to }]
  const shorter = Math.min(from.length, to.length)
  const head = sharedLength(shorter, (offset) => from[offset] === to[offset])
  const tail = sharedLength(shorter - head, (offset) => from.at(-1 - offset) === to.at(-1 - offset))
  for (let margin = 1; ; margin *= 2) {
    const start = head < margin ? 0 : from.lastIndexOf("\n", head - margin) + 1
    const end = from.indexOf("\n", from.length - tail + margin - 1) + 1 || from.length
    const quoted = from.slice(start, end)
    if (from.indexOf(quoted) === from.lastIndexOf(quoted))
      return ["edit", { path, old_text: quoted, new_text: to.slice(start, end + to.length - from.length) }]
  }
}

/** `added` becomes whole lines after line `after`, where 0 is the start and -1 the end. */
export function withLinesInserted(text: string, after: number, added: string): string {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? []
  if (after < -1 || after > lines.length) throw new Error(`insert_line must be from 0 to ${lines.length}, or -1.`)
  const above = after === -1 ? text : lines.slice(0, after).join("")
  const block = added.replaceAll("\r\n", "\n").replace(/\n$/, "")
  return above && !above.endsWith("\n") ? `${above}\n${block}` : `${above}${block}\n${text.slice(above.length)}`
}
