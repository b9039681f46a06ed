import { endReports, findChat, startReports } from "@agent/channels/admin"
import { DEFAULT_PROFILE, loadSettings } from "@agent/config"
import { realPath } from "@agent/core"
import { valuesFromPairs } from "@agent/recipes"
import * as jobs from "@agent/schedules"
import { hostScheduler, withSchedules } from "@agent/standard/schedules"
import { plainView } from "@agent/terminal/plain"
import { parseSettingFlags } from "../commands/flags.ts"
import type { AddFlags } from "../commands/schedule.ts"
import { exitCodes } from "../exit-codes.ts"
import { limitOf } from "../limit.ts"
import { printError, printLine, printWarning } from "../printable.ts"
import { release } from "../version.ts"

const host = { release, warn: printWarning }
const here = (): string => realPath(process.cwd())

async function say(action: (schedules: jobs.Schedules) => Promise<string>, trust?: boolean): Promise<undefined> {
  printLine(await withSchedules({ ...host, trust }, action))
  return undefined
}

export async function add({
  id,
  cron,
  timezone,
  source,
  pairs,
  timeout,
  reportTo,
  trust,
  settings,
}: AddFlags): Promise<undefined> {
  const { profile, provider, model, mode } = settings
  const flags: jobs.JobSettings = parseSettingFlags({ profile, provider, model, mode })
  const cwd = here()
  const loaded = await loadSettings({ env: process.env, cwd, profile: flags.profile })
  const defaults = { ...loaded.settings, profile: loaded.profile ?? DEFAULT_PROFILE }
  const timeoutMinutes = timeout === undefined ? undefined : Number(timeout)
  const job = { id, cron, timezone, source, params: valuesFromPairs(pairs), cwd, flags, defaults, timeoutMinutes }
  return say(async (schedules) => {
    const { records } = schedules.store
    const chat = reportTo === undefined ? undefined : await findChat(records, reportTo)
    const added = await jobs.addJob(schedules, job)
    if (!chat) return added
    await startReports(records, `schedule:${id}`, chat)
    return `${added}\nIts runs are reported to ${reportTo} while agent serve runs.`
  }, trust)
}

export const list = (): Promise<undefined> =>
  say(async (schedules) => {
    const { view, note } = await jobs.listing(schedules)
    return note ? `${plainView(view)}\n\n${note}` : plainView(view)
  })

export const remove = (id: string): Promise<undefined> =>
  say(async (schedules) => {
    const removed = await jobs.removeJob(schedules, id)
    await endReports(schedules.store.records, `schedule:${id}`)
    return removed
  })

export const pause = (id: string): Promise<undefined> => say((schedules) => jobs.pauseJob(schedules, id))
export const resume = (id: string): Promise<undefined> => say((schedules) => jobs.resumeJob(schedules, id, here()))

export function sessions(id: string, limit: string | undefined): Promise<undefined> {
  const count = limitOf(limit)
  return say(async (schedules) => plainView(jobs.runsView(await schedules.get(id), count)))
}

const runExitCodes: Readonly<Partial<Record<jobs.Outcome, number>>> = {
  ...exitCodes,
  "refused calls": exitCodes.completed,
}

export function runNow(id: string, stopped: AbortSignal): Promise<number> {
  return withSchedules(host, async (schedules) => {
    const job = await schedules.get(id)
    printError(`Running "${id}"…`)
    const run = await jobs.runNow(schedules, id, here(), stopped)
    printLine(jobs.describeRun(job, run))
    return runExitCodes[run.outcome] ?? exitCodes.failed
  })
}

export async function daemon(stopped: AbortSignal): Promise<undefined> {
  function report(event: jobs.SchedulerEvent): void {
    if (event.type === "ready") printLine("The scheduler is running. Stop it with Ctrl+C or SIGTERM.")
    else if (event.type === "run") printLine(jobs.describeRun(event.job, event.run))
    else printWarning(event.message)
  }
  await hostScheduler({ ...host, report }, stopped)
  printLine("The scheduler has stopped.")
  return undefined
}

export const cronHelp = async (): Promise<undefined> => void printLine(jobs.CRON_HELP)
