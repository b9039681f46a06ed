import { addUsage, type Entry, inOrder, type Json, noUsage, type Records, type Usage, usageOf } from "@agent/core"

/** The calls made to one model for one purpose. */
export interface Line {
  /** `provider/id` */
  readonly model: string
  readonly purpose: string
  readonly calls: number
  /** Those whose price is unknown. `usage.costUsd` leaves them out. */
  readonly unpricedCalls: number
  readonly usage: Usage
}

const COLLECTION = "usage"

/** `YYYY-MM-DD`, by the user's own clock. */
export function localDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

/** Undefined unless the entry records a model call. */
export function lineOf(entry: Entry): Line | undefined {
  const usage = usageOf(entry)
  const call = entry.type === "message" ? entry.message : entry
  // A reply that was cut off before the provider counted it has nothing to add.
  if (!usage || !("model" in call) || !(usage.inputTokens || usage.outputTokens || usage.costUsd)) return undefined
  return {
    model: `${call.model.provider}/${call.model.id}`,
    purpose: entry.type === "usage" ? entry.purpose : "conversation",
    calls: 1,
    unpricedCalls: usage.costUsd === undefined ? 1 : 0,
    usage,
  }
}

function add(a: Line, b: Line): Line {
  return {
    ...a,
    calls: a.calls + b.calls,
    unpricedCalls: a.unpricedCalls + b.unpricedCalls,
    usage: addUsage(a.usage, b.usage),
  }
}

export const total = (lines: readonly Line[]): Line =>
  lines.reduce(add, { model: "", purpose: "", calls: 0, unpricedCalls: 0, usage: noUsage })

/** One line for each model and purpose. */
export function combine(lines: readonly Line[]): Line[] {
  const groups = Map.groupBy(lines, ({ model, purpose }) => `${model}\n${purpose}`)
  return [...groups.values()].map((group) => group.reduce(add))
}

/** One profile's use, as a record of lines for each day. */
export class Ledger {
  readonly #records: Records
  readonly #profile: string
  /** By day. */
  readonly #unsaved = new Map<string, Line[]>()
  readonly #inOrder = inOrder()

  constructor(records: Records, profile: string) {
    this.#records = records
    this.#profile = profile
  }

  /** Kept in memory until `save`. */
  note(day: string, line: Line): void {
    const lines = this.#unsaved.get(day)
    if (lines) lines.push(line)
    else this.#unsaved.set(day, [line])
  }

  /** What could not be written is kept for the next try. */
  save(): Promise<void> {
    return this.#inOrder(async () => {
      for (const [day, lines] of [...this.#unsaved]) {
        this.#unsaved.delete(day)
        const added = (stored: Json | undefined): Json => combine([...linesIn(stored), ...lines]) as unknown as Json
        await this.#records.update(COLLECTION, `${this.#profile}/${day}`, added).catch((error: unknown) => {
          for (const line of lines) this.note(day, line)
          throw error
        })
      }
    })
  }

  /** What every process has used. */
  async read(day: string): Promise<{ today: Line[]; month: Line[] }> {
    const month = day.slice(0, 7)
    const days = await this.between(`${month}-01`, `${month}-31`)
    return { today: days.get(day) ?? [], month: [...days.values()].flat() }
  }

  /** By day, with both ends included. */
  async between(first: string, last: string): Promise<Map<string, Line[]>> {
    await this.save()
    const prefix = `${this.#profile}/`
    const records = await this.#records.list(COLLECTION, { from: prefix + first, to: prefix + last })
    return new Map(records.map(({ key, value }) => [key.slice(prefix.length), linesIn(value)]))
  }
}

const linesIn = (stored: Json | undefined): Line[] => (stored ?? []) as unknown as Line[]
