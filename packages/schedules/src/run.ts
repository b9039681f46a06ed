import { existsSync } from "node:fs"
import { AgentError, messageOf } from "@agent/core"
import { activeRun, type Job, MAX_RUNS, nextDue, type Run, withRunChanged } from "./job.ts"
import type { Lease } from "./leases.ts"
import type { RunResult } from "./recipes.ts"
import type { Schedules } from "./schedules.ts"

const MAX_DETAIL = 500

type Ending = Pick<Run, "outcome" | "detail" | "sessionId">

/** The right to run a job once. It must be handed to `perform`, which releases it. */
export interface Claim {
  readonly job: Job
  readonly run: Run
  readonly lease: Lease
}

const withNewRun = (job: Job, run: Run): Job => ({ ...job, runs: [run, ...job.runs].slice(0, MAX_RUNS) })

/** `decide` is given the job as it is stored and a run that it may add. */
async function claim(
  { store, clock }: Schedules,
  id: string,
  decide: (job: Job, run: Run) => Job,
): Promise<Claim | undefined> {
  const lease = await (await store.coordination()).take()
  let claimed: Claim | undefined
  try {
    const job = await store.update(
      id,
      (stored) => stored && decide(stored, { id: lease.id, startedAt: clock.now(), outcome: "running" }),
    )
    const run = job && activeRun(job)
    if (job && run?.id === lease.id) claimed = { job, run, lease }
    return claimed
  } finally {
    if (!claimed) await lease[Symbol.asyncDispose]()
  }
}

/** Deals with every occurrence up to now at once, so any number of missed ones make a single run. */
export function claimOccurrence(schedules: Schedules, id: string): Promise<Claim | undefined> {
  return claim(schedules, id, (job, run) => {
    if (job.paused) return job
    const due = nextDue(job)
    if (due > run.startedAt) return job
    const handled = { ...job, handledUntil: run.startedAt }
    const active = activeRun(job)
    if (active) return withRunChanged(handled, active.id, { skipped: (active.skipped ?? 0) + 1 })
    return withNewRun(handled, { ...run, due })
  })
}

function endingOf({ sessionId, status, error, refusals }: RunResult): Ending {
  const refused = refusals.length > 0 ? `Refused: ${refusals.map(({ title }) => title).join("; ")}` : undefined
  const outcome = status === "completed" && refused ? "refused calls" : status
  return { sessionId, outcome, detail: [error, refused].filter(Boolean).join(" ") }
}

async function attempt(
  { store, recipes }: Schedules,
  job: Job,
  stopped: AbortSignal,
  onSession: (id: string) => void,
): Promise<Ending> {
  const { id, params, cwd, settings, timeoutMinutes } = job
  if (!cwd || !existsSync(cwd)) return { outcome: "failed", detail: `Its folder ${cwd} is gone.` }
  const recipe = await store.localRecipe(job)
  const timeout = AbortSignal.timeout(Math.ceil(timeoutMinutes * 60_000))
  const signal = AbortSignal.any([stopped, timeout])
  const ending = await recipes
    .run({
      source: recipe,
      params,
      cwd,
      flags: settings,
      name: `Scheduled job: ${id}`,
      kind: "scheduled",
      signal,
      onSession,
    })
    .then(
      endingOf,
      (error): Ending =>
        signal.aborted ? { outcome: "interrupted" } : { outcome: "failed", detail: messageOf(error) },
    )
  if (ending.outcome !== "interrupted" || !timeout.aborted) return ending
  return { ...ending, outcome: "limit", detail: `Stopped at its timeout of ${timeoutMinutes} min.` }
}

export async function perform(schedules: Schedules, claimed: Claim, stopped: AbortSignal): Promise<Run> {
  await using _lease = claimed.lease
  const { store, clock } = schedules
  const { job } = claimed
  let { run } = claimed
  function record(change: Partial<Run>): Promise<Job | undefined> {
    run = { ...run, ...change }
    return store.update(job.id, (stored) => stored && withRunChanged(stored, run.id, change))
  }
  // Recorded at once, so that a killed run has its session. If that fails, the last write says it again.
  const ending = await attempt(
    schedules,
    job,
    stopped,
    (sessionId) => void record({ sessionId }).catch(() => undefined),
  )
  const detail = ending.detail?.slice(0, MAX_DETAIL) ?? ""
  const stored = await record({ ...run, ...ending, detail, endedAt: clock.now() })
  if (stored?.instance !== job.instance) await store.removeRecipe(job.instance)
  return run
}

/** Runs a job in this process, paused or not, and leaves its next occurrence alone. */
export async function runNow(schedules: Schedules, id: string, here: string, stopped: AbortSignal): Promise<Run> {
  const claimed = await claim(schedules, id, (job, run) => (activeRun(job) ? job : withNewRun(job, run)))
  if (claimed) return perform(schedules, { ...claimed, job: { cwd: here, ...claimed.job } }, stopped)
  await schedules.get(id)
  throw new AgentError("busy", `"${id}" is running already.`)
}
