import { endOfObject } from "@agent/config/json-in-text"
import type { InputSchema, JsonObject } from "@agent/core"
import { severities } from "./severity.ts"

/** A finding as a model gave it. */
export type Claim = Readonly<Record<string, unknown>> & { readonly summary: string }

const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => Object(value)

function isClaim(value: unknown): value is Claim {
  const { summary } = fieldsOf(value)
  return typeof summary === "string" && summary.trim() !== ""
}

export function claimsOf(answer: unknown): readonly Claim[] | undefined {
  const { findings } = fieldsOf(answer)
  return Array.isArray(findings) && findings.every(isClaim) ? findings : undefined
}

const FINDING = {
  type: "object",
  properties: {
    severity: { type: "string", enum: [...severities] },
    path: { type: "string" },
    line_start: { type: "integer" },
    line_end: { type: "integer" },
    summary: { type: "string" },
    check: { type: "string" },
  },
  required: ["path", "summary"],
}

const ANSWER: JsonObject = {
  type: "object",
  properties: { findings: { type: "array", items: FINDING } },
  required: ["findings"],
}

const standard = {
  version: 1,
  vendor: "agent",
  validate: (value: unknown) =>
    claimsOf(value) ? { value } : { issues: [{ message: "findings must be a list, each with a summary" }] },
  jsonSchema: { input: () => ANSWER, output: () => ANSWER },
} as const

/** Asks for more than it insists on: a line number in quotes is not worth another model call. */
export const answerSchema: InputSchema<unknown> = { "~standard": standard }

function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** Enough for any reply, and a bound on the work that a degenerate one causes. */
const MAX_MISSES = 200

/** Every answer in the text counts, so that quoting the empty one first hides nothing. Undefined when it has none. */
export function claimsInText(text: string): readonly Claim[] | undefined {
  const answers: (readonly Claim[])[] = []
  let end = 0
  let misses = 0
  for (const { index } of text.matchAll(/\{\s*"/g)) {
    if (index < end) continue
    const json = text.slice(index, endOfObject(text, index) ?? index)
    const claims = claimsOf(parsed(json))
    if (claims) {
      answers.push(claims)
      end = index + json.length
    } else if (++misses > MAX_MISSES || /^\{\s*"findings"/.test(text.slice(index))) return undefined
  }
  return answers.length > 0 ? answers.flat() : undefined
}
