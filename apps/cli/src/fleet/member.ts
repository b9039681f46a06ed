import { once } from "node:events"
import { resolve } from "node:path"
import { counted, messageOf } from "@agent/core"
import type { FleetEvent, FleetMember } from "@agent/fleet"
import { joinStandardFleet, type StandardOptions } from "@agent/standard"
import { settingsFromFlags } from "../commands/flags.ts"
import type { WorkerFlags } from "../commands/worker.ts"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine, printWarning } from "../printable.ts"
import { stopSignals } from "../signals.ts"
import { release } from "../version.ts"

function warnOfTrouble(event: FleetEvent): void {
  if (event.type === "database-away") printWarning(`${event.reason} Trying again.`)
  if (event.type === "database-back") printError("The database is back.")
  if (event.type === "job-left") printWarning(`Job ${event.id} is left for another attempt. ${event.reason}`)
}

function report(event: FleetEvent): void {
  if (event.type === "job-start")
    printLine(`Job ${event.id} started${event.attempt > 1 ? `, attempt ${event.attempt}` : ""}.`)
  if (event.type === "job-end") printLine(`Job ${event.id} ended: ${event.outcome.status}.`)
  warnOfTrouble(event)
}

/** A server's standard output is for its address alone. */
export async function joinAsServer(options: StandardOptions): Promise<FleetMember> {
  const member = await joinStandardFleet(options, { role: "server", report: warnOfTrouble })
  void member.expelled.then(({ message }) => {
    printError(`error: ${message}`)
    process.exitCode = exitCodes.failed
    process.kill(process.pid, "SIGTERM")
  })
  return member
}

/** `agent worker`. */
export async function runWorker(flags: WorkerFlags, stopped: AbortSignal): Promise<undefined> {
  const impatient = new AbortController()
  const schedulers: Promise<unknown>[] = []
  async function schedule(handOver: AbortSignal): Promise<void> {
    const { hostScheduler } = await import("@agent/standard/schedules")
    const relieved = AbortSignal.any([handOver, stopped])
    const scheduling = hostScheduler({ release, warn: printWarning, relieved }, impatient.signal)
    schedulers.push(
      scheduling.catch((error: unknown) => printWarning(`The scheduler has stopped: ${messageOf(error)}`)),
    )
    await scheduling
  }
  await using member = await joinStandardFleet(
    { flags: settingsFromFlags(flags.settings), trust: flags.trust, release },
    {
      ...{ role: "worker", slots: flags.jobs, address: flags.address, singleton: schedule, report },
      cloneFolder: flags.cloneFolder && resolve(flags.cloneFolder),
    },
  )
  const { id, address, slots } = member.self
  printLine(`Worker ${id} has joined the fleet at ${address}, and runs ${counted(slots, "job")} at a time.`)

  const reason = await Promise.race([member.expelled, stopped.aborted || once(stopped, "abort")])
  if (reason instanceof Error) {
    impatient.abort()
    throw reason
  }
  printError("Waiting for running jobs and turns to end. Another signal hands them to the other workers.")
  for (const signal of stopSignals) process.once(signal, () => impatient.abort())
  setTimeout(() => impatient.abort(), flags.drainSeconds * 1000).unref()
  await Promise.all([member.drain(impatient.signal), ...schedulers])
}
