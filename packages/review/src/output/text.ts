import { counted } from "@agent/core"
import { quoted } from "../diff/patch.ts"
import type { Finding } from "../findings/finding.ts"
import { severities } from "../findings/severity.ts"
import type { ReviewResult } from "../orchestrate.ts"

function describeFinding({ severity, path, line_start, line_end, summary, check }: Finding): string {
  const lines = line_start === 0 ? "" : line_end > line_start ? `:${line_start}-${line_end}` : `:${line_start}`
  const place = path ? quoted(path) + lines : "the whole change"
  return `${severity.toUpperCase()}  ${place}  (${quoted(check)})\n  ${summary.replaceAll("\n", "\n  ")}\n\n`
}

/** The most severe first. Control characters are left for the front-end to show. */
export const describeFindings = (findings: readonly Finding[]): string =>
  severities
    .toReversed()
    .flatMap((level) => findings.filter(({ severity }) => severity === level).map(describeFinding))
    .join("")

export function describeOutcome({ findings, dropped, problems }: ReviewResult, shown: readonly Finding[]): string[] {
  const hidden = findings.length - shown.length
  const tally = `${counted(shown.length, "finding")}${hidden > 0 ? ` shown, and ${hidden} less severe (see --severity low)` : ""}.`
  return [
    ...(findings.length > 0 ? [tally] : problems.length + dropped > 0 ? [] : ["No findings."]),
    ...(dropped > 0 ? [`Dropped ${counted(dropped, "finding")} about files outside the diff.`] : []),
    ...(problems.length > 0 ? ["The review is incomplete:", ...problems.map((problem) => `  ${problem}`)] : []),
  ]
}
