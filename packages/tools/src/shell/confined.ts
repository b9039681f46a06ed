import { messageOf } from "@agent/core"
import type { Confinement } from "../sandbox/sandbox.ts"
import { mostWallAttempts } from "../sandbox/wall-attempts.ts"
import type { Exit, Launch, RunningProcess } from "./process/supervisor.ts"

export interface StartedCommand extends RunningProcess {
  /** Call it after the exit. Resolves with the sandbox's notes for the model. */
  finish(output: string, failed: boolean): Promise<string[]>
}

export type Walls = Pick<Launch, "wrapper" | "overrides" | "onOutput">
type Start = (walls: Walls) => Promise<RunningProcess>

/** Prints a NUL from inside the walls. Output that has none is the sandbox's own, and the command never began. */
const announcer = ["/bin/sh", "-c", 'printf "\\0"; exec "$@"', "sh"]

interface Attempt {
  readonly confinement: Confinement
  readonly running: RunningProcess
  /** What the sandbox printed. Undefined once the command has begun. */
  complaint(): Buffer | undefined
}

async function attempt(confinement: Confinement, start: Start, onOutput: Launch["onOutput"]): Promise<Attempt> {
  let held: Buffer | undefined = Buffer.alloc(0)
  const running = await start({
    wrapper: [...confinement.wrapper, ...announcer],
    overrides: confinement.env,
    onOutput(chunk) {
      if (!held) return onOutput(chunk)
      held = Buffer.concat([held, chunk])
      const mark = held.indexOf(0)
      if (mark < 0) return
      const shown = Buffer.concat([held.subarray(0, mark), held.subarray(mark + 1)])
      held = undefined
      if (shown.length > 0) onOutput(shown)
    },
  })
  return { confinement, running, complaint: () => held }
}

/** Starts a command in the sandbox. Walls that could not be put up are planned again. */
export async function startConfined(
  confine: () => Promise<Confinement>,
  start: Start,
  onOutput: Launch["onOutput"],
): Promise<StartedCommand> {
  let current = await attempt(await confine(), start, onOutput)
  let isStopped = false

  async function lastExit(attemptsLeft: number): Promise<Exit> {
    const exit = await current.running.exit
    const complaint = current.complaint()
    if (!complaint) return exit
    if (!isStopped && attemptsLeft > 0 && exit.code !== null) {
      const failed = current.confinement
      const next = await confine()
        .then((confinement) => attempt(confinement, start, onOutput))
        .catch(() => undefined)
      if (next) {
        current = next
        if (isStopped) void next.running.stop()
        await failed.finish("", false).catch(() => undefined)
        return lastExit(attemptsLeft - 1)
      }
    }
    onOutput(complaint)
    return exit
  }

  return {
    exit: lastExit(mostWallAttempts - 1),
    stop() {
      isStopped = true
      return current.running.stop()
    },
    finish: (output, failed) =>
      current.confinement.finish(output, failed).catch((error: unknown) => [`Sandbox: ${messageOf(error)}`]),
  }
}
