import { oneLine, shorten } from "@agent/core"
import type { Desk } from "@agent/fleet"
import { type JobResult, resultsOf, untilEnded } from "@agent/fleet/client"
import { plainView } from "@agent/terminal/plain"
import { exitCodes } from "../exit-codes.ts"
import { commandProgress } from "../headless/command-progress.ts"
import { printEnd } from "../headless/progress.ts"
import { printError, printLine, printWarning } from "../printable.ts"

export interface Showing {
  readonly format: "text" | "json" | "stream-json"
  readonly patchFolder?: string | undefined
}

const CELL_LENGTH = 60

export async function showProgress(desk: Desk, id: string, quiet: boolean, signal: AbortSignal): Promise<void> {
  const bar = commandProgress()
  await untilEnded(desk, id, {
    signal,
    onProgress(done, total) {
      if (!quiet && total > 1) bar.event({ type: "progress", label: `${done} of ${total} jobs`, done, total })
    },
    onOutage: ({ message }) => printWarning(`${message} Still waiting.`),
  }).finally(() => bar.end())
}

const answerOf = ({ output, view, text = "" }: JobResult): string =>
  output === undefined ? text || (view ? plainView(view) : "") : JSON.stringify(output)

export const cell = (text: string): string => shorten(oneLine(text), CELL_LENGTH)

function printOne(result: JobResult): void {
  const { notes, branch, patch, status, error, refusals = [] } = result
  if (answerOf(result)) printLine(answerOf(result))
  for (const note of notes) printError(`note: ${note}`)
  if (branch) printError(`The changes are on the branch ${branch}.`)
  if (patch) printError(`The changes are in ${patch}. Apply them with: git apply ${patch}`)
  printEnd({ status, error, refusals })
}

function printTable(results: readonly JobResult[]): void {
  const keys = [...new Set(results.flatMap(({ params }) => Object.keys(params)))]
  const hasChanges = results.some(({ branch, patch }) => branch ?? patch)
  const rows = results.map((result) => [
    result.id,
    ...keys.map((key) => cell(Object.hasOwn(result.params, key) ? (result.params[key] ?? "") : "")),
    result.refusals?.length ? `${result.status}, refused calls` : result.status,
    ...(hasChanges ? [result.branch ?? result.patch ?? ""] : []),
    cell(result.error ?? answerOf(result)),
  ])
  const columns = ["Job", ...keys, "Status", ...(hasChanges ? ["Changes"] : []), "Result"]
  printLine(plainView({ kind: "table", columns, rows }))
  const counts = Map.groupBy(results, ({ status }) => status)
  printError(
    `${[...counts].map(([status, each]) => `${each.length} ${status}`).join(", ")}. See one in full with: agent fleet wait JOB`,
  )
}

/** Resolves with the exit code, which for a batch is that of its first job that did not complete. */
export async function printResults(desk: Desk, id: string, { format, patchFolder }: Showing): Promise<number> {
  const results = await resultsOf(desk, id, patchFolder)
  const [first] = results
  if (format === "json") printLine(JSON.stringify({ id, jobs: results }, null, 2))
  else if (format === "stream-json") for (const result of results) printLine(JSON.stringify(result))
  else if (first && results.length === 1) printOne(first)
  else printTable(results)
  return exitCodes[results.find(({ status }) => status !== "completed")?.status ?? "completed"]
}
