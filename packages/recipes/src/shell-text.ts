import { shellWord } from "@agent/config/shell-word"
import { EXPANDED, LITERAL, type Place, placesAt, VALUE } from "./shell-place.ts"
import { namesIn, splitAtTags } from "./tags.ts"

export const SHELL_FILTER = "shell_text"
/** Words, paths and patterns, which a recipe may well want split and expanded. */
const PLAIN_WORDS = /^[\p{L}\p{N}_./:@%+,=~*? -]*$/u
/** Put on each line that a value reaches in a here-document, around the line that would end it. */
const MARK = /\0([^\0]*)\0/g
/** In place of a value that cannot be quoted. MiniJinja would drop the message of an error thrown in a filter. */
const REFUSED = "\0;\0"

const escaped = (text: string): string => text.replace(/[$`\\]/g, "\\$&")

function spelled(text: string, closer: string | undefined): string {
  if (closer === "\n") return ""
  if (closer === LITERAL) return text
  if (closer === EXPANDED) return escaped(text)
  if (closer === "'") return shellWord(text).slice(1, -1)
  if (closer === '"') return text.replace(/["$`\\]/g, "\\$&")
  return PLAIN_WORDS.test(text) ? text : shellWord(text)
}

function spelledAt(text: string, { open, isUnsure }: Place): string {
  if (isUnsure && !PLAIN_WORDS.test(text)) return REFUSED
  // Backquotes take one layer of backslashes off before the command inside them is read.
  return open.includes("`") ? escaped(spelled(text, open.at(-1))) : spelled(text, open.at(-1))
}

/** `where` is the JSON of the value's places. The command that it goes into must pass through `checkedCommand`. */
export function asShellText(value: unknown, where: string): string {
  const places: readonly Place[] = JSON.parse(where)
  const text = places.reduceRight(spelledAt, String(value ?? "").replaceAll("\0", ""))
  const marks = places.map(({ end }) => (end === undefined ? "" : `\0${end}\0`)).join("")
  return marks + text.replaceAll("\n", () => `\n${marks}`)
}

/** No quoting keeps a line from ending a here-document, and only the whole command shows what a value's lines are. */
export function checkedCommand(marked: string): string {
  if (marked.includes(REFUSED))
    throw new Error(
      "a value with shell syntax cannot be quoted after $ or \\, in $'…', or in a here-document that has no end",
    )
  for (const line of marked.split("\n")) {
    const text = line.replace(MARK, "").replace(/^\t+/, "")
    // Inside `$(…)`, bash also takes a line that starts with the word and has a `)`.
    for (const [, end = ""] of line.matchAll(MARK))
      if (text === end || (text.startsWith(end) && text.includes(")")))
        throw new Error(`a value's line "${text}" would end the here-document that it is in`)
  }
  return marked.replace(MARK, "")
}

function startsCommand(before: string, places: readonly Place[]): boolean {
  const isText = /["'\n<>]$/.test(places.at(-1)?.open ?? "")
  return !isText && /(^|[;&|\n])$/.test(before.replace(/(?<![ \t])[ \t]+$/, ""))
}

const isValue = (tag: string): boolean => tag.startsWith("{{") && namesIn(tag).read.length > 0
const rawTextOf = (tag: string): string =>
  /^\{%[-+]?\s*raw\s*[-+]?%\}(.*?)(?:\{%[-+]?\s*endraw\s*[-+]?%\})?$/s.exec(tag)?.[1] ?? ""

/** Keeps each value in a command's template from adding commands. One that stands where a command starts is meant as one. */
export function withQuotedValues(template: string): string {
  const { tags, parts } = splitAtTags(template)
  const outline = parts.map((part, index) => part + (isValue(tags[index] ?? "") ? VALUE : rawTextOf(tags[index] ?? "")))
  const command = outline.join("")
  const pieces = parts.map((part, index) => {
    const tag = tags[index] ?? ""
    if (!isValue(tag)) return part + tag
    const before = outline.slice(0, index).join("") + part
    const found = placesAt(command, before.length)
    const places = startsCommand(before, found)
      ? found.with(-1, { ...found.at(-1), open: LITERAL, isUnsure: false })
      : found
    const filter = `${SHELL_FILTER}(${JSON.stringify(JSON.stringify(places))})`
    return (
      part +
      tag.replace(/^(\{\{[-+]?)(.*?)([-+]?\}\})$/s, (_, start, code, end) => `${start} (${code}) | ${filter} ${end}`)
    )
  })
  return pieces.join("")
}
