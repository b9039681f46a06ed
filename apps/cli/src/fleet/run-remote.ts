import { serverUrl } from "@agent/acp/client"
import { AgentError, hasCode, messageOf } from "@agent/core"
import type { RunFlags } from "../commands/run.ts"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine, printWarning } from "../printable.ts"
import { deskAt, unlessStopped } from "./desk.ts"
import { printResults, showProgress } from "./results.ts"
import { submissionOf } from "./submission.ts"

const CANCEL_MS = 5000

/** `agent run --remote`. A signal cancels the jobs, as it would stop a run here. */
export async function runRemote(url: string, flags: RunFlags, stopped: AbortSignal): Promise<number> {
  const submission = await submissionOf(flags, stopped)
  const { id, params } = submission
  const { format, quiet, remote } = flags
  await using desk = await deskAt(url)
  try {
    await unlessStopped(desk.submit(submission), stopped).catch((error: unknown) => {
      if (!hasCode(error, "storage")) throw error
      throw new AgentError("storage", `${error.message} Job ${id} is not confirmed as stored.`)
    })
    if (remote.detach) printLine(format === "text" ? id : JSON.stringify({ id, jobs: params.length }))
    const accepted = params.length === 1 ? `Job ${id} is accepted.` : `${params.length} jobs are accepted, as ${id}.`
    if (!quiet)
      printError(
        remote.detach ? `${accepted} For the result: agent fleet wait ${id} --remote ${serverUrl(url)}` : accepted,
      )
    if (remote.detach) return exitCodes.completed
    await unlessStopped(showProgress(desk, id, quiet, stopped), stopped)
  } catch (error) {
    if (!stopped.aborted) throw error
    await unlessStopped(desk.cancel({ id }), AbortSignal.timeout(CANCEL_MS)).then(
      () => printError(`Cancelled ${id}.`),
      (problem: unknown) => printWarning(`${id} may still be running: ${messageOf(problem)}`),
    )
    return exitCodes.interrupted
  }
  return await unlessStopped(printResults(desk, id, { format, patchFolder: remote.patchFolder }), stopped)
}
