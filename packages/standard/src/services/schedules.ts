import { describeRun, nextDue, pauseJob, runNow, type Schedules, schedulerNote } from "@agent/schedules"
import * as Schema from "effect/Schema"
import { schedulesIn } from "../schedule-host.ts"
import { type ServiceHost, service } from "./service.ts"

const RUNS_SHOWN = 20
const job = { id: Schema.String }

const schedulesOf = ({ records, options: { env, release } }: ServiceHost): Schedules =>
  schedulesIn(records, { env, release })

export const list = service({}, async (_input, host) => {
  const schedules = schedulesOf(host)
  const jobs = (await schedules.list()).map((each) => {
    const { id, cron, timezone, cwd, paused, runs } = each
    return { id, cron, timezone, cwd, next: paused ? undefined : nextDue(each), runs: runs.slice(0, RUNS_SHOWN) }
  })
  return { jobs, note: schedulerNote(await schedules.hasScheduler()) }
})

export const pause = service(job, ({ id }, host) => pauseJob(schedulesOf(host), id))

export const resume = service(job, async ({ id }, host) => {
  await schedulesOf(host).resume(id, process.cwd())
  return `Resumed "${id}".`
})

/** Resolves when the run has ended. */
export const run = service(job, async ({ id }, host) => {
  const schedules = schedulesOf(host)
  const stored = await schedules.get(id)
  return describeRun(stored, await host.work.run((stopped) => runNow(schedules, id, process.cwd(), stopped)))
})
