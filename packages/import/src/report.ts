import type { View } from "@agent/core"

/** In the order of the report, which ends with what needs attention. */
const HEADINGS = {
  taken: "Imported",
  present: "Already here",
  inPlace: "Read where it is, so not copied",
  left: "Left",
  unenforced: "NOT enforced here",
  failed: "Failed",
} as const

export type Outcome = keyof typeof HEADINGS

/** What became of each thing that was found in one program's files. */
export class Report {
  readonly #lines: { readonly outcome: Outcome; readonly text: string }[] = []

  add(outcome: Outcome, what: string, remark?: string): void {
    this.#lines.push({ outcome, text: remark ? `${what}: ${remark}` : what })
  }

  /** Left out, `outcome` is any. */
  lines(outcome?: Outcome): string[] {
    return this.#lines.filter((line) => line.outcome === (outcome ?? line.outcome)).map(({ text }) => text)
  }

  views(program: string, dryRun: boolean, shown: (text: string) => string): View[] {
    return Object.entries(HEADINGS).flatMap(([outcome, heading]) => {
      const items = this.lines(outcome as Outcome).map((text) => ({ text: shown(text) }))
      const title = `${dryRun && outcome === "taken" ? "Would be imported" : heading} (${program})`
      return items.length > 0 ? [{ kind: "list", title, items } as const] : []
    })
  }
}
