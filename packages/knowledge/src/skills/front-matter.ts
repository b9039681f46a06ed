import { splitFrontMatter } from "@agent/config/front-matter"
import { messageOf, oneLine } from "@agent/core"

/** A top-level key, and all up to the next one. */
const FIELD = /^["']?([\w-]+)["']?[ \t]*:([^\n]*(?:\n(?:[ \t\u00a0#-][^\n]*)?(?=\n))*)/gm
/** One line that YAML would read as that very text, or else refuse. */
const PLAIN = /^[^\n"'[{>|&*!#][^\n#]*$/

/** Other spellings that need no parser, which takes longer to load than 200 skills take to read. */
const SIMPLE = /^(?:[>|][+-]?[ \t]*\n([^#]*)|"([^"\\]*)"|'([^']*)')$/
const SIMPLE_LIST = /^(?:\n *- +\w[^\n#]*)+$/

export interface Document {
  /** Each top-level key with its unparsed lines. */
  readonly fields: ReadonlyMap<string, string>
  readonly body: string
}

export function splitDocument(text: string): Document {
  const found = splitFrontMatter(text)
  const { head = "", body = text.trim() } = found ?? {}
  if (!found && /^\s*---[ \t]*\n[\w-]+:/.test(text)) throw new Error("its front matter has no closing ---")
  const fields = new Map([...head.matchAll(FIELD)].map(([, key = "", value = ""]) => [key, value]))
  return { fields, body }
}

/**
 * Fields are parsed one at a time, only those in use, and with no care for white space. People write `description: Use when: …` and
 * `argument-hint: [a] [b]`, which Claude Code takes and YAML does not, so such a line counts as text.
 */
export async function fieldOf({ fields }: Document, key: string): Promise<unknown> {
  const lines = fields.get(key)
  const value = lines?.trim()
  if (!lines || !value) return undefined
  const onOneLine = !lines.trimEnd().includes("\n")
  if (onOneLine && PLAIN.test(value)) return value
  const simple = SIMPLE.exec(value)
  if (simple) return simple[1] ?? simple[2] ?? simple[3]
  if (SIMPLE_LIST.test(lines.trimEnd())) return lines.split(/\n *- +/).slice(1)
  try {
    const { parse } = (await import("yaml")).default
    return parse(`value: ${lines}\n`, { schema: "failsafe", prettyErrors: false, logLevel: "error" }).value
  } catch (error) {
    if (onOneLine || /^ *\p{L}/u.test(lines)) return oneLine(value)
    throw new Error(`its ${key} is not valid YAML: ${oneLine(messageOf(error))}`)
  }
}
