import { existsSync } from "node:fs"
import { hostname } from "node:os"
import { resolve } from "node:path"
import { AgentError, counted, realPath } from "@agent/core"
import type { FleetStatus } from "@agent/fleet"
import { storePlaceOf } from "@agent/sessions"
import { copyStore, SessionLibrary } from "@agent/sessions/library"
import { withSchedules } from "@agent/standard/schedules"
import { plainView } from "@agent/terminal/plain"
import { exitCodes } from "../exit-codes.ts"
import { printLine, printWarning } from "../printable.ts"
import { openDesk, unlessStopped } from "./desk.ts"
import { cell, printResults, type Showing, showProgress } from "./results.ts"

function age(seconds: number): string {
  if (seconds < 120) return `${seconds} s`
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`
}

function section(title: string, columns: readonly string[], rows: readonly (readonly unknown[])[]): string {
  if (rows.length === 0) return `${title}: none`
  return `${title}:\n${plainView({ kind: "table", columns, rows: rows.map((row) => row.map(String)) })}`
}

function describeStatus({ members, running, queue }: FleetStatus): string {
  const hasWorkers = members.some(({ role }) => role === "worker")
  return [
    section(
      "Workers and servers",
      ["Id", "Role", "Host", "Pid", "Address", "Version", "Jobs", "Sessions"],
      members.map(({ id, role, host, pid, address, version, jobs, slots, sessions }) => [
        ...[id, role, host, pid, address, version],
        ...[role === "server" && hasWorkers ? jobs : `${jobs} of ${slots}`, sessions],
      ]),
    ),
    section(
      "Running jobs",
      ["Job", "Worker", "Session", "Attempt", "For", "Task"],
      running.map((job) => [job.id, job.member, job.sessionId ?? "", job.attempt, age(job.seconds), cell(job.title)]),
    ),
    section(
      "Queue",
      ["Batch", "Waiting", "For", "Task"],
      queue.map(({ id, waiting, seconds, title }) => [id, waiting, age(seconds), cell(title)]),
    ),
  ].join("\n\n")
}

export async function status(server: string | undefined, format: string, stopped: AbortSignal): Promise<undefined> {
  await using desk = await openDesk(server)
  const found = await unlessStopped(desk.status(), stopped)
  printLine(format === "json" ? JSON.stringify(found, null, 2) : describeStatus(found))
}

/** A signal ends the waiting, and not the job. */
export async function wait(
  server: string | undefined,
  id: string,
  showing: Showing,
  stopped: AbortSignal,
): Promise<number> {
  await using desk = await openDesk(server)
  const shown = showProgress(desk, id, false, stopped).then(() => printResults(desk, id, showing))
  return await unlessStopped(shown, stopped).catch((error: unknown) => {
    if (stopped.aborted) return exitCodes.interrupted
    throw error
  })
}

export async function cancel(server: string | undefined, id: string, stopped: AbortSignal): Promise<undefined> {
  await using desk = await openDesk(server)
  const count = await unlessStopped(desk.cancel({ id }), stopped)
  printLine(count > 0 ? `Cancelled ${counted(count, "job")}.` : `${id} has already ended.`)
}

export async function copy(from: string | undefined, stopped: AbortSignal): Promise<undefined> {
  const place = storePlaceOf(process.env)
  const file = resolve(from ?? place.file)
  if (!place.url) throw new AgentError("usage", "Set AGENT_DATABASE_URL to the database that the store is copied into.")
  if (!existsSync(file)) throw new AgentError("usage", `There is no store at ${file}.`)
  await using source = await SessionLibrary.open(file)
  await using target = await SessionLibrary.open(place)
  const { sessions, records, renumbered, conflicts } = await copyStore(
    source,
    target,
    `${hostname()}:${realPath(file)}`,
    stopped,
  )
  await withSchedules({ warn: printWarning }, (schedules) => schedules.shareRecipes())
  printLine(
    `Sessions: ${sessions.added} added, ${sessions.extended} brought up to date, ${sessions.unchanged} unchanged.`,
  )
  printLine(`Records: ${records.copied} copied, ${records.unchanged} unchanged.`)
  for (const { from, to } of renumbered)
    printLine(`Session ${from} is ${to} in the database, which has another ${from}.`)
  for (const record of conflicts) printWarning(`${record} was not copied: the database has a different one.`)
}
