import { AgentError } from "@agent/core"

/** Leaves out what YAML 1.1 would take for something else, as it takes an id such as 20251108_1 for a number. */
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null|e-?\d+)$)[a-z/][\w ./,!?'()-]*(?<! )$/i
/** What a parser refuses, or takes for the end of a line, unless it is escaped. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu
/** YAML looks only so far for the colon after a key. */
const LONGEST_SIMPLE_KEY = 1000

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

const oneLine = (text: string): string => (PLAIN.test(text) ? text : JSON.stringify(text).replace(UNPRINTABLE, escaped))

function textOf(text: string, indent: string): string {
  const body = text.replace(/\n$/, "")
  if (!text.includes("\n") || !body || body !== body.trim() || text.search(UNPRINTABLE) >= 0) return oneLine(text)
  return `${body === text ? "|-" : "|"}\n${indent}${body.replace(/\n(?!\n)/g, `\n${indent}`)}`
}

/** `lead` is what parts a collection from the key or dash before it. Its lines after the first get `indent`. */
function written(value: unknown, indent: string, lead: string): string {
  if (typeof value === "string") return ` ${textOf(value, indent)}`
  // YAML 1.1 wants a point before an exponent.
  if (typeof value !== "object" || !value) return ` ${JSON.stringify(value ?? null).replace(/^(-?\d)e/, "$1.0e")}`
  const deeper = `${indent}  `
  function pair([name, item]: [string, unknown]): string | [] {
    if (item === undefined) return []
    const key = oneLine(name)
    return `${key.length > LONGEST_SIMPLE_KEY ? `? ${key}\n${indent}` : key}:${written(item, deeper, `\n${deeper}`)}`
  }
  const isList = Array.isArray(value)
  const lines = isList ? value.map((item) => `-${written(item, deeper, " ")}`) : Object.entries(value).flatMap(pair)
  if (lines.length === 0) return isList ? " []" : " {}"
  return lead + lines.join(`\n${indent}`)
}

/** For a list or an object of JSON data. The general writers take most of the time of a long session's export. */
export const toYaml = (data: object): string => `${written(data, "", " ").slice(1)}\n`

export async function fromYaml(text: string): Promise<unknown> {
  const { LineCounter, parseDocument } = (await import("yaml")).default
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false })
  const [error] = document.errors
  if (!error) return document.toJS()
  throw new AgentError("failed", `line ${lineCounter.linePos(error.pos[0]).line} is not valid YAML (${error.message})`)
}
