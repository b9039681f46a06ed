import { existsSync } from "node:fs"
import { isDeepStrictEqual } from "node:util"
import { type FeatureOptions, type LoadedSettings, readTextFile, updateFile } from "@agent/config"
import { type CommandContext, counted, messageOf } from "@agent/core"
import type { Destination } from "./destination.ts"
import type { FoundNotes, Importers } from "./importers.ts"
import { filesIn, MAX_TEXT_BYTES } from "./read.ts"
import type { Report } from "./report.ts"

/** The import from one program. */
export interface Job {
  readonly options: FeatureOptions
  /** As the files were when the import began. */
  readonly loaded: LoadedSettings
  readonly context: CommandContext
  readonly importers: Importers
  readonly destination: Destination
  readonly report: Report
  readonly dryRun: boolean
  /** Shows what a file would be granted. Resolves with whether the user agrees. */
  consent(source: string, grants: readonly string[]): Promise<boolean>
}

/** One part that fails stops no other. */
export async function attempt(job: Job, what: string, work: () => unknown): Promise<void> {
  job.context.signal.throwIfAborted()
  try {
    await work()
  } catch (error) {
    if (job.context.signal.aborted) throw error
    job.report.add("failed", what, messageOf(error))
  }
}

/** Reports a thing that has a value here already, and tells whether it has. */
export function isSettled(job: Job, what: string, ours: unknown, theirs: unknown): boolean {
  if (ours === undefined) return false
  if (isDeepStrictEqual(ours, theirs)) job.report.add("present", what)
  else job.report.add("left", what, "yours differs, and stays")
  return true
}

/** Writes `text` where there is no file yet. Resolves with what was there, if anything. */
export async function createFile(job: Job, file: string, text: string): Promise<string | undefined> {
  if (job.dryRun || existsSync(file)) return readTextFile(file, 5 * MAX_TEXT_BYTES)
  await updateFile(file, async () => (existsSync(file) ? undefined : text))
  return undefined
}

export function reportFolder(job: Job, folder: string, outcome: "inPlace" | "left", remark?: string): void {
  if (filesIn(folder, /./).length > 0) job.report.add(outcome, folder, remark)
}

export async function queueNotes(job: Job, folder: string, found: Omit<FoundNotes, "dryRun">): Promise<void> {
  if (found.notes.length === 0) return
  const added = await job.importers.notes({ ...found, dryRun: job.dryRun }, job.context.session)
  const known = found.notes.length - added
  if (added > 0)
    job.report.add("taken", `${counted(added, "note")} of ${folder}`, "not used until kept in /memory review")
  if (known > 0) job.report.add("present", `${counted(known, "note")} of ${folder}`, "kept, waiting or discarded")
}
