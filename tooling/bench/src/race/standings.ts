import { median } from "@agent/testkit/bench"
import type { Failure } from "../namespaces.ts"
import { type ContenderName, contenderNames } from "./contenders.ts"
import type { Figure, Figures, WorkloadName } from "./workloads.ts"

export type Sample = Figures & Partial<Failure> & { readonly workload: WorkloadName; readonly name: ContenderName }

export interface RaceResult {
  readonly runs: number
  readonly machine: { readonly cores: number; readonly cpu: string; readonly node: string; readonly load: number }
  readonly samples: readonly Sample[]
}

export interface Row {
  readonly label: string
  readonly workload: WorkloadName
  readonly figure: Figure
  readonly unit: "ms" | "MB" | "bytes"
  /** The highest ratio to the best peer that is acceptable, and the one to aim at. */
  readonly limits?: readonly [must: number, goal: number]
  /** The workload that the peers' figures come from, where they do not run this one. */
  readonly against?: WorkloadName
}

const rows: readonly Row[] = [
  { label: "One reply: wall time", workload: "oneshot", figure: "wallMs", unit: "ms", limits: [1, 0.5] },
  { label: "One reply: peak memory", workload: "oneshot", figure: "peakMb", unit: "MB", limits: [0.75, 0.5] },
  { label: "One reply, new home folder: wall time", workload: "oneshot", figure: "newHomeMs", unit: "ms" },
  { label: "One reply, 20,000 files: wall time", workload: "bigrepo", figure: "wallMs", unit: "ms", limits: [1, 0.5] },
  { label: "First request: size", workload: "prompt", figure: "bytes", unit: "bytes", limits: [1, 1] },
  { label: "100 commands: one step", workload: "loop", figure: "stepMs", unit: "ms", limits: [0.75, 0.5] },
  { label: "100 commands: CPU", workload: "loop", figure: "cpuMs", unit: "ms", limits: [0.5, 0.4] },
  { label: "100 programs: one step", workload: "programs", figure: "stepMs", unit: "ms" },
  { label: "100 programs: CPU", workload: "programs", figure: "cpuMs", unit: "ms" },
  { label: "One step, ours alone sandboxed", workload: "sandboxed", figure: "stepMs", unit: "ms", against: "loop" },
  { label: "200 KB reply: CPU", workload: "stream", figure: "cpuMs", unit: "ms", limits: [1, 0.5] },
  { label: "Terminal: launch to typing", workload: "tui", figure: "readyMs", unit: "ms", limits: [1, 0.5] },
  { label: "Terminal: idle memory", workload: "tui", figure: "idleMb", unit: "MB", limits: [0.75, 0.5] },
  { label: "Terminal, 200 KB reply: CPU", workload: "tui-stream", figure: "cpuMs", unit: "ms", limits: [1, 0.5] },
]

export interface Score {
  /** Of the trials that finished. */
  readonly median: number | undefined
  readonly errors: readonly string[]
}

export type Verdict = "lost" | "misses the must" | "won" | "meets the must" | "meets the goal"

export interface Standing extends Row {
  readonly scores: Readonly<Record<ContenderName, Score>>
  /** Ours to the best peer's. */
  readonly ratio: number | undefined
  readonly verdict: Verdict | undefined
}

function verdictOf(ratio: number, limits: Row["limits"]): Verdict {
  if (ratio > 1) return "lost"
  if (!limits) return "won"
  if (ratio > limits[0]) return "misses the must"
  return ratio > limits[1] ? "meets the must" : "meets the goal"
}

function standingOf(row: Row, samples: readonly Sample[]): Standing {
  function scoreOf(name: ContenderName): Score {
    const workload = name === "agent" ? row.workload : (row.against ?? row.workload)
    const own = samples.filter((sample) => sample.name === name && sample.workload === workload)
    const values = own.flatMap((sample) => sample[row.figure] ?? [])
    return { median: values.length > 0 ? median(values) : undefined, errors: own.flatMap(({ error }) => error ?? []) }
  }
  const scores = Object.fromEntries(contenderNames.map((name) => [name, scoreOf(name)])) as Standing["scores"]
  const { agent: ours, ...peers } = scores
  const theirs = Object.values(peers).flatMap((score) => score.median ?? [])
  const ratio = ours.median !== undefined && theirs.length > 0 ? ours.median / Math.min(...theirs) : undefined
  // One failed trial of ours loses the row, however fast the others were.
  const verdict = ours.errors.length > 0 ? "lost" : ratio === undefined ? undefined : verdictOf(ratio, row.limits)
  return { ...row, scores, ratio, verdict }
}

export const standingsOf = ({ samples }: RaceResult): Standing[] =>
  rows.filter((row) => samples.some(({ workload }) => workload === row.workload)).map((row) => standingOf(row, samples))

export const missesItsMust = ({ limits, verdict }: Standing): boolean =>
  limits !== undefined && (verdict === "lost" || verdict === "misses the must")
