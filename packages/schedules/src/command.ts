import { AgentError, type CommandContext, type CommandResult, firstWord } from "@agent/core"
import { activeRun, type Job } from "./job.ts"
import type { NewJob, Schedules } from "./schedules.ts"
import { describeJob, listing, schedulerNote } from "./views.ts"

/** `/schedule [list | pause [id] | resume [id]]` */
export async function runScheduleCommand(
  schedules: Schedules,
  args: string,
  context: CommandContext,
): Promise<CommandResult | string> {
  const [action, named] = firstWord(args)
  if (action === "" || action === "list") {
    const { view, note } = await listing(schedules)
    if (!note) return { view }
    context.show(view)
    return note
  }
  if (action !== "pause" && action !== "resume")
    throw new AgentError(
      "usage",
      "Use /schedule, /schedule pause [id] or /schedule resume [id]. For the rest, see: agent schedule --help",
    )

  const choices = (await schedules.list())
    .filter(({ paused }) => paused === (action === "resume"))
    .map(({ id, cron }) => ({ value: id, label: id, detail: cron }))
  if (!named && choices.length === 0) return `There is no job to ${action}.`
  const id = named || (await context.select(`Which job should ${action}?`, choices))
  return action === "pause" ? pauseJob(schedules, id) : resumeJob(schedules, id, context.session.cwd)
}

export async function pauseJob(schedules: Schedules, id: string): Promise<string> {
  return `Paused "${id}".${stillRunning(await schedules.pause(id))}`
}

export async function removeJob(schedules: Schedules, id: string): Promise<string> {
  return `Removed "${id}". Its sessions stay.${stillRunning(await schedules.remove(id))}`
}

export async function resumeJob(schedules: Schedules, id: string, here: string): Promise<string> {
  return announce(schedules, "Resumed", await schedules.resume(id, here))
}

export async function addJob(schedules: Schedules, job: NewJob): Promise<string> {
  return announce(schedules, "Added", await schedules.add(job))
}

async function announce(schedules: Schedules, verb: string, job: Job): Promise<string> {
  return `${verb} "${job.id}".\n${describeJob(job)}\n${schedulerNote(await schedules.hasScheduler())}`
}

const stillRunning = (job: Job): string => (activeRun(job) ? " Its run in progress is left to finish." : "")
