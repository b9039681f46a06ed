import { shellWord } from "@agent/config/shell-word"
import { namesIn, splitAtTags } from "./tags.ts"

export const SHELL_FILTER = "shell_text"
/** Words, paths and patterns, which a recipe may well want split and expanded. */
const PLAIN_WORDS = /^[\p{L}\p{N}_./:@%+,=~*? -]*$/u

/** `quote` is the one that is open where the value goes, if any. */
export function asShellText(value: unknown, quote: string): string {
  const text = String(value ?? "")
  if (quote === "'") return shellWord(text).slice(1, -1)
  if (quote === '"') return text.replace(/["$`\\]/g, "\\$&")
  return PLAIN_WORDS.test(text) ? text : shellWord(text)
}

function openQuote(command: string): string {
  return /["']/.exec(command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(["']).*/gs, "$1"))?.[0] ?? ""
}

/** Keeps each value in a command's template from adding commands. One that stands where a command starts is meant as one. */
export function withQuotedValues(template: string): string {
  const { tags, parts } = splitAtTags(template)
  let command = ""
  const pieces = parts.map((part, index) => {
    const tag = tags[index] ?? ""
    command += part
    if (!tag.startsWith("{{") || namesIn(tag).read.length === 0) return part + tag
    const quote = openQuote(command)
    const startsCommand = !quote && /(^|[;&|\n])$/.test(command.replace(/(?<![ \t])[ \t]+$/, ""))
    command += "x"
    const filtered = `$1 ($2) | ${SHELL_FILTER}(${JSON.stringify(quote)}) $3`
    return part + (startsCommand ? tag : tag.replace(/^(\{\{[-+]?)(.*?)([-+]?\}\})$/s, filtered))
  })
  return pieces.join("")
}
