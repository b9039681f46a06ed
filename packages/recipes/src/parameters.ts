import { nearest, pathFrom, readTextFile } from "@agent/config"
import { AgentError, type Asking } from "@agent/core"
import type { Values } from "./load.ts"
import type { Parameter } from "./schema.ts"

const MAX_VALUE_FILE_BYTES = 10_000_000

export interface Folders {
  readonly cwd: string
  readonly home: string
}

/** Resolves with the answer, and rejects when the question is dismissed. */
export type Ask = (question: Extract<Asking, { message: string }>) => Promise<string | boolean>

export const isNeeded = (parameter: Parameter): boolean =>
  parameter.default === undefined && parameter.requirement !== "optional"

export function describeParameter(parameter: Parameter): string {
  const { key, input_type, options, description } = parameter
  const need =
    parameter.default === undefined
      ? isNeeded(parameter)
        ? "required"
        : "optional"
      : `default: ${JSON.stringify(parameter.default)}`
  const type = input_type === "select" && options?.length ? options.join("|") : input_type
  return `${key} (${type}, ${need})${description ? `: ${description.trim()}` : ""}`
}

/** Reads `key=value` arguments. */
export function valuesFromPairs(pairs: readonly string[]): Values {
  const entries = pairs.map((pair) => {
    const at = pair.indexOf("=")
    if (at < 1) throw new AgentError("usage", `A parameter is given as KEY=VALUE, not as "${pair}".`)
    return [pair.slice(0, at), pair.slice(at + 1)]
  })
  return Object.fromEntries(entries)
}

/** Returns the keys that the recipe does not take, unless one looks like a mistyping of a key that was left out. */
export function unusedKeys(parameters: readonly Parameter[], given: Values): string[] {
  const keys = parameters.map(({ key }) => key)
  const unused = Object.keys(given).filter((key) => !keys.includes(key))
  for (const key of unused) {
    const meant = nearest(
      key,
      keys.filter((each) => !Object.hasOwn(given, each)),
    )
    if (meant) throw new AgentError("failed", `The recipe has no parameter "${key}". Did you mean "${meant}"?`)
  }
  return unused
}

function isDate(text: string): boolean {
  const day = /^\d{4}-\d\d-\d\d(?=$|[T ])/.exec(text)?.[0]
  return day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day)
}

/** The value as a template gets it, or for a file its path. */
export function checkedValue({ key, input_type, options = [], default: usual }: Parameter, given: string): string {
  const value = given.trim()
  const refuse = (expected: string): string => {
    // A default may be a stand-in, such as "" for no date.
    if (given === usual) return given
    throw new AgentError(
      "failed",
      `The parameter "${key}" must be ${expected}, not ${JSON.stringify(given.slice(0, 80))}.`,
    )
  }
  switch (input_type) {
    case "number":
      return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value) ? value : refuse("a number")
    case "boolean":
      if (/^(true|yes|on|1)$/i.test(value)) return "true"
      return /^(false|no|off|0)$/i.test(value) ? "false" : refuse("true or false")
    case "date":
      return isDate(value) ? value : refuse("a date such as 2026-01-31")
    case "select":
      return options.length === 0 || options.includes(given) ? given : refuse(`one of ${options.join(", ")}`)
    default:
      return given
  }
}

function questionFor({ key, description, input_type, options = [] }: Parameter): Parameters<Ask>[0] {
  const message = description ? `${description.trim()} (${key})` : key
  if (input_type === "boolean") return { kind: "confirm", message }
  if (input_type !== "select" || options.length === 0) return { kind: "input", message }
  return { kind: "select", message, choices: options.map((value) => ({ value, label: value })) }
}

export interface ValueOptions extends Folders {
  readonly ask?: Ask | undefined
  /** How the caller gives a value, for the error. */
  readonly howToGive?: ((key: string) => string) | undefined
}

/** What was given, then the default, then the user's answer. An optional parameter may stay undefined. */
export async function resolveValues(
  parameters: readonly Parameter[],
  given: Values,
  options: ValueOptions,
): Promise<Values> {
  const { ask, howToGive = (key) => `--params ${key}=…` } = options
  const isOpen = (parameter: Parameter): boolean => isNeeded(parameter) && !Object.hasOwn(given, parameter.key)
  const missing = parameters.filter((each) => isOpen(each) && !(ask && each.requirement === "user_prompt"))
  if (missing.length > 0) {
    const lines = missing.map((parameter) => `\n  ${describeParameter(parameter)}`).join("")
    const advice = missing.map(({ key }) => howToGive(key)).join(" ")
    throw new AgentError("failed", `The recipe needs a value for:${lines}\nAdd ${advice}`)
  }
  const values = new Map<string, string>()
  for (const parameter of parameters) {
    const { key } = parameter
    const stated = Object.hasOwn(given, key) ? given[key] : parameter.default
    const typed = ask && isOpen(parameter) ? String(await ask(questionFor(parameter))) : stated
    if (typed === undefined) continue
    const isFile = parameter.input_type === "file" && typed !== parameter.default
    const path = pathFrom(typed, options)
    const value = isFile ? await readTextFile(path, MAX_VALUE_FILE_BYTES) : checkedValue(parameter, typed)
    if (value === undefined)
      throw new AgentError("failed", `The parameter "${key}" names ${path}, which does not exist.`)
    values.set(key, value)
  }
  return Object.fromEntries(values)
}
