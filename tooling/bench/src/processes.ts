// For use inside a PID namespace, where every process but the harness belongs to the program being measured.
import { readdirSync, readFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"

export interface Process {
  readonly pid: number
  readonly name: string
  readonly isHarness: boolean
  readonly isAlive: boolean
  /** It is running, or waits for a core or the disk. */
  readonly isBusy: boolean
  /** Between fork and exec, a child reports its parent's memory as its own. */
  readonly justForked: boolean
  readonly cpuMs: number
}

const TICK_MS = 10
const FORKED_WITHOUT_EXEC = 0x40

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0)

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1")
  } catch {
    return "" // It has just exited.
  }
}

function processes(): Process[] {
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger)
  return pids.flatMap((pid) => {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(readProc(pid, "stat")) ?? []
    if (name === undefined || rest === undefined) return []
    const fields = rest.split(" ")
    const isHarness = pid === 1 || pid === process.pid || name.startsWith("tmux")
    // User and system time, first its own and then that of the children that it has reaped.
    const cpuMs = sum(fields.slice(isHarness ? 13 : 11, 15).map(Number)) * TICK_MS
    const justForked = (Number(fields[6]) & FORKED_WITHOUT_EXEC) !== 0
    return { pid, name, isHarness, isAlive: fields[0] !== "Z", isBusy: /[RD]/.test(fields[0] ?? ""), justForked, cpuMs }
  })
}

export const liveProcesses = (): Process[] => processes().filter(({ isHarness, isAlive }) => isAlive && !isHarness)

/** The program's CPU time so far, over living and reaped processes, in steps of 10 ms. */
export const treeCpuMs = (): number => sum(processes().map(({ cpuMs }) => cpuMs))

/** The resident memory of all of the program's processes now, and the highest that any one has had. */
export function treeMemory(): { readonly nowMb: number; readonly highestMb: number } {
  const statuses = liveProcesses().flatMap(({ pid, justForked }) => (justForked ? [] : readProc(pid, "status")))
  const mb = (field: RegExp): number[] => statuses.map((status) => Number(field.exec(status)?.[1] ?? 0) / 1024)
  return { nowMb: sum(mb(/VmRSS:\s*(\d+)/)), highestMb: Math.max(0, ...mb(/VmHWM:\s*(\d+)/)) }
}

export async function waitFor(condition: () => boolean, timeoutMs: number, everyMs = 20): Promise<boolean> {
  for (const deadline = performance.now() + timeoutMs; performance.now() < deadline; await sleep(everyMs))
    if (condition()) return true
  return false
}

/** Resolves once the program has done nothing for `quietMs`, and with false if it is still at work by the deadline. */
export function untilQuiet(quietMs: number, timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
  let [cpuMs, since] = [-1, 0]
  return waitFor(() => {
    if (signal?.aborted) return true
    const now = treeCpuMs()
    if (now !== cpuMs || liveProcesses().some(({ isBusy }) => isBusy)) [cpuMs, since] = [now, performance.now()]
    return performance.now() - since >= quietMs
  }, timeoutMs)
}
