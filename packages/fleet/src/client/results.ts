import { mkdir, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { AgentError, hasCode } from "@agent/core"
import type { Desk } from "../desk.ts"
import type { JobOutcome, JobReport } from "../jobs/job.ts"

/** `patch` is the file that the job's changes were saved in. */
export type JobResult = Omit<JobReport, "hasPatch" | "outcome"> & JobOutcome & { readonly patch?: string | undefined }

export interface Waiting {
  readonly signal: AbortSignal
  /** Called first, and then whenever more jobs have ended. */
  onProgress(done: number, total: number): void
  onOutage(error: AgentError): void
}

const POLL_MS = 300

/** Waits for a job or a batch. It outlasts an outage of the database, which the jobs do too. */
export async function untilEnded(desk: Desk, id: string, { signal, onProgress, onOutage }: Waiting): Promise<void> {
  for (let known = -1; ; await sleep(POLL_MS, undefined, { signal })) {
    const progress = await desk.progress({ id }).catch((error: unknown) => {
      if (!hasCode(error, "storage")) throw error
      onOutage(error)
    })
    if (!progress) continue
    const { done, total } = progress
    if (done !== known) onProgress(done, total)
    if (done === total) return
    known = done
  }
}

async function savePatch(desk: Desk, id: string, folder = "."): Promise<string> {
  // The id comes from the server, and must not lead out of the folder.
  const file = join(folder, `${encodeURIComponent(id)}.patch`)
  await mkdir(folder, { recursive: true })
  await writeFile(file, (await desk.patch({ id })) ?? "", "base64")
  return file
}

/** Saves the patches, by default in the current folder. */
export async function resultsOf(desk: Desk, id: string, patchFolder: string | undefined): Promise<JobResult[]> {
  const results: JobResult[] = []
  for (;;) {
    const page = await desk.reports({ id, skip: results.length })
    if (page.length === 0) return results
    for (const { hasPatch, outcome, ...job } of page) {
      if (!outcome) throw new AgentError("failed", `Job ${job.id} has not ended.`)
      results.push({ ...job, ...outcome, patch: hasPatch ? await savePatch(desk, job.id, patchFolder) : undefined })
    }
  }
}
