import { shellWord } from "@agent/config/shell-word"
import { namesIn, splitAtTags } from "./tags.ts"

export const SHELL_FILTER = "shell_text"
/** Words, paths and patterns, which a recipe may well want split and expanded. */
const PLAIN_WORDS = /^[\p{L}\p{N}_./:@%+,=~*? -]*$/u

function spelled(text: string, closer: string | undefined): string {
  if (closer === "\n") return ""
  if (closer === "'") return shellWord(text).slice(1, -1)
  if (closer === '"') return text.replace(/["$`\\]/g, "\\$&")
  return PLAIN_WORDS.test(text) ? text : shellWord(text)
}

/** `open` is from `closersAt`, for the place where the value goes. */
export function asShellText(value: unknown, open: string): string {
  const text = spelled(String(value ?? ""), open.at(-1))
  // Backquotes take one layer of backslashes off before the command inside them is read.
  return open.includes("`") ? text.replace(/[$`\\]/g, "\\$&") : text
}

/** What would close each quote, substitution and comment that is open at the end of `command`, the innermost last. */
function closersAt(command: string): string {
  let open = ""
  for (let at = 0; at < command.length; at++) {
    const [character, closer] = [command[at], open.at(-1)]
    if (character === closer) open = open.slice(0, -1)
    else if (closer === "'" || closer === "\n") continue
    else if (character === "\\") at++
    else if (character === "`") open += "`"
    else if (command.startsWith("$(", at)) [open, at] = [`${open})`, at + 1]
    else if (closer === '"') continue
    else if (character === '"' || character === "'") open += character
    else if (character === "(") open += ")"
    else if (character === "#" && !command[at - 1]?.trim()) open += "\n"
  }
  return open
}

/** Keeps each value in a command's template from adding commands. One that stands where a command starts is meant as one. */
export function withQuotedValues(template: string): string {
  const { tags, parts } = splitAtTags(template)
  let command = ""
  const pieces = parts.map((part, index) => {
    const tag = tags[index] ?? ""
    command += part
    if (!tag.startsWith("{{") || namesIn(tag).read.length === 0) return part + tag
    const open = closersAt(command)
    const startsCommand = !/["'\n]$/.test(open) && /(^|[;&|\n])$/.test(command.replace(/(?<![ \t])[ \t]+$/, ""))
    command += "x"
    const filtered = `$1 ($2) | ${SHELL_FILTER}(${JSON.stringify(open)}) $3`
    return part + (startsCommand ? tag : tag.replace(/^(\{\{[-+]?)(.*?)([-+]?\}\})$/s, filtered))
  })
  return pieces.join("")
}
