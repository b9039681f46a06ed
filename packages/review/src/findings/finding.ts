import { isAbsolute, posix, relative } from "node:path"
import type { Diff } from "../diff/collect.ts"
import type { FilePatch } from "../diff/patch.ts"
import type { Job } from "../jobs.ts"
import type { Claim } from "./answer.ts"
import { atLeast, findSeverity, type Severity } from "./severity.ts"

export interface Finding {
  readonly severity: Severity
  /** Empty for a finding about the change as a whole. */
  readonly path: string
  /** Both are 0 when the lines are unknown. */
  readonly line_start: number
  readonly line_end: number
  readonly summary: string
  readonly check: string
}

/** The share of their words that two summaries need in common to be one finding. */
const SAME_FINDING = 0.6

/** A model may put any JSON in a field. */
const textIn = (field: unknown): string => (typeof field === "string" || typeof field === "number" ? `${field}` : "")

function patchesNamed(name: string, { root, files }: Diff): FilePatch[] {
  const plain = posix.normalize(isAbsolute(name) ? relative(root, name) : name)
  const named = (wanted: string): FilePatch[] => files.filter(({ path, oldPath }) => [path, oldPath].includes(wanted))
  const exact = named(plain)
  return exact.length > 0 ? exact : named(plain.replace(/^[ab]\//, ""))
}

/** Narrows the claimed lines to those that the diff shows. */
function linesOf(claim: Claim, patches: readonly FilePatch[]): [number, number] {
  const given = [claim.line_start ?? claim.line, claim.line_end]
    .map((line) => Number(textIn(line)))
    .filter((n) => Number.isInteger(n) && n > 0)
  const [start, end] = [Math.min(...given), Math.max(...given)]
  const touched = patches.flatMap(({ hunks }) => hunks).filter(([first, last]) => first <= end && last >= start)
  const [first, last] = [touched[0], touched.at(-1)]
  return first && last ? [Math.max(start, first[0]), Math.min(end, last[1])] : [0, 0]
}

/** Undefined for a claim about a file that the diff does not hold. */
export function placeClaim(claim: Claim, job: Job, diff: Diff): Finding | undefined {
  const name = textIn(claim.path) || textIn(claim.file) || job.path
  const patches = name ? patchesNamed(name, diff) : []
  if (name && patches.length === 0) return undefined
  const [line_start, line_end] = linesOf(claim, patches)
  const check = job.checks.find((each) => each.name === claim.check) ?? (job.main ? undefined : job.checks[0])
  return {
    severity: findSeverity(textIn(claim.severity || check?.severity)) ?? "medium",
    path: patches[0]?.path ?? "",
    line_start,
    line_end,
    summary: claim.summary.trim(),
    check: check?.name ?? "main",
  }
}

const wordsOf = ({ summary }: Finding): Set<string> => new Set(summary.toLowerCase().match(/[\p{L}\p{N}_]+/gu))

function repeats(a: Finding, b: Finding): boolean {
  if (a.path !== b.path || a.line_start > b.line_end || b.line_start > a.line_end) return false
  const [ours, theirs] = [wordsOf(a), wordsOf(b)]
  const shared = [...ours].filter((word) => theirs.has(word)).length
  return a.summary === b.summary || shared / (ours.size + theirs.size - shared) >= SAME_FINDING
}

/** Of findings that say the same about the same lines, keeps the most severe, and of those the first. */
export function mergeRepeats(findings: readonly Finding[]): Finding[] {
  const kept: Finding[] = []
  for (const finding of findings) {
    const index = kept.findIndex((other) => repeats(other, finding))
    const earlier = kept[index]
    if (!earlier) kept.push(finding)
    else if (!atLeast(earlier.severity, finding.severity)) kept[index] = finding
  }
  return kept
}
