import { AgentError, firstWord } from "@agent/core"

export interface Order {
  readonly count: number
  readonly task: string
  readonly gates: readonly string[]
  /** The attempts take these in turn. With none, they use the session's. */
  readonly models: readonly string[]
  readonly gateSeconds: number
}

/** An order as somebody typed it. */
export interface Wording extends Pick<Order, "task" | "gates" | "models"> {
  readonly count: string
  readonly gateSeconds?: string | undefined
}

const MAX_ATTEMPTS = 16
const DEFAULT_GATE_SECONDS = 300
const MAX_GATE_SECONDS = 86_400
const EXAMPLE = '/attempts 3 --gate "npm test" Fix the failing test'
const OPTION = /^--([\w-]+)(?:(?:=|\s+)(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\s"']\S*))(?:\s+|$))?/s

function wholeNumber(text: string, most: number, what: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text)
  throw new AgentError("usage", `${what} must be a whole number from 1 to ${most}, not "${text}".`)
}

function checked({ task, gates, models, gateSeconds = `${DEFAULT_GATE_SECONDS}`, ...wording }: Wording): Order {
  const count = wholeNumber(wording.count, MAX_ATTEMPTS, "The number of attempts")
  const refuse = (message: string): never => {
    throw new AgentError("usage", message)
  }
  if (gates.length === 0) refuse('Attempts need a gate to tell which has succeeded, such as --gate "npm test".')
  if ([...gates, ...models].some((value) => !value.trim())) refuse("A gate or a model cannot be empty.")
  if (models.length > count) refuse(`${models.length} models need at least ${models.length} attempts.`)
  if (!task.trim()) refuse(`Give the task after the options: ${EXAMPLE}`)
  const seconds = wholeNumber(gateSeconds, MAX_GATE_SECONDS, "The gates' timeout in seconds")
  return { count, task: task.trim(), gates, models, gateSeconds: seconds }
}

/** Reads the arguments of `/attempts`. The task is the rest of the line, as it was typed. */
export function parseOrder(args: string): Order {
  const [count, after] = firstWord(args)
  if (!count) throw new AgentError("usage", `Give a number, a gate and a task: ${EXAMPLE}`)
  const values = new Map<string, string[]>(["gate", "model", "gate-timeout"].map((name) => [name, []]))
  let rest = after
  for (let option = OPTION.exec(rest); option; option = OPTION.exec(rest)) {
    const [whole, name = "", double, single, bare] = option
    const value = double?.replace(/\\(["\\])/g, "$1") ?? single ?? bare
    if (!values.has(name))
      throw new AgentError("usage", `There is no option --${name}. The options are --gate, --model and --gate-timeout.`)
    if (value === undefined) throw new AgentError("usage", `--${name} needs a value, in quotes if it has spaces.`)
    values.get(name)?.push(value)
    rest = rest.slice(whole.length)
  }
  const [gates = [], models = [], seconds = []] = values.values()
  return checked({ count, gates, models, gateSeconds: seconds.at(-1), task: rest.replace(/^--(\s|$)/, "") })
}

/** The command line that gives this order. Throws if the order is wrong. */
export function attemptsLine(wording: Wording): string {
  const { count, task, gates, models, gateSeconds } = checked(wording)
  const options = (name: string, values: readonly string[]): string[] =>
    values.map((value) => `--${name} "${value.replace(/["\\]/g, "\\$&")}"`)
  const timeout = gateSeconds === DEFAULT_GATE_SECONDS ? [] : [`--gate-timeout ${gateSeconds}`]
  return ["/attempts", count, ...options("gate", gates), ...options("model", models), ...timeout, "--", task].join(" ")
}
