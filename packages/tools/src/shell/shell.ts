import { existsSync, mkdirSync } from "node:fs"
import type { Environment } from "@agent/config"
import { type SessionContext, type ToolContext, ToolResult } from "@agent/core"
import type { Confine } from "../sandbox/sandbox.ts"
import { type StartedCommand, startConfined, type Walls } from "./confined.ts"
import { commandEnvironment } from "./environment.ts"
import { CapturedOutput } from "./output/captured-output.ts"
import { throttledProgress } from "./output/progress.ts"
import { withoutPrelude } from "./process/invocation.ts"
import { type Exit, type Launch, type RunningProcess, Supervisor } from "./process/supervisor.ts"

const longestTimeoutSeconds = 24 * 60 * 60

export interface Order {
  readonly command: string
  readonly timeout: number | undefined
  /** Present when the command is to run in the sandbox. */
  readonly confine: Confine | undefined
}

export function checkedTimeout(seconds: number): number {
  if (seconds < 1) throw new Error("timeout must be at least 1 second.")
  return Math.min(seconds, longestTimeoutSeconds)
}

/** Runs one session's commands, and words their results for the model. */
export class Shell {
  readonly #session: SessionContext
  readonly #inherited: Environment
  readonly #logFolder: string | undefined
  readonly #container: string | undefined
  #supervisor: Supervisor
  #stopping: Promise<unknown> | undefined
  #isClosed = false
  #filtered: { readonly secrets: string; readonly env: Environment } | undefined

  constructor(session: SessionContext, inherited: Environment, logFolder: string | undefined, container?: string) {
    this.#session = session
    this.#inherited = inherited
    this.#logFolder = logFolder
    this.#container = container
    this.#supervisor = this.#newSupervisor()
  }

  /** `signal` counts only until the command has started. */
  async start({ command, confine }: Order, signal: AbortSignal, onOutput: Launch["onOutput"]): Promise<StartedCommand> {
    this.#requireWorkingFolder()
    // A container keeps its own environment.
    const env = this.#container ? commandEnvironment({}, [], this.#session.id) : this.#environment()
    const start = (walls: Walls): Promise<RunningProcess> =>
      this.#supervisor.start({ program: { script: command }, cwd: this.#session.cwd, env, signal, ...walls })
    if (!confine) return { ...(await start({ onOutput })), finish: async () => [] }
    return startConfined(() => confine(command), start, onOutput)
  }

  async run(order: Order, timeoutSeconds: number, { signal, progress }: ToolContext): Promise<ToolResult> {
    const seconds = checkedTimeout(timeoutSeconds)
    const output = new CapturedOutput(this.#logFolder, this.#session.secrets())
    const live = throttledProgress(output, progress)
    const running = await this.start(order, signal, (chunk) => {
      output.append(chunk)
      live.schedule()
    })

    let interruption: { readonly reason: string; readonly stopped: Promise<void> } | undefined
    const interrupt = (reason: string): void => {
      interruption ??= { reason, stopped: running.stop() }
    }
    const cancel = (): void => interrupt("Cancelled")
    const timer = setTimeout(interrupt, seconds * 1000, `Timed out after ${seconds} s`)
    signal.addEventListener("abort", cancel)
    if (signal.aborted) cancel()

    const exit = await running.exit
    clearTimeout(timer)
    signal.removeEventListener("abort", cancel)
    live.cancel()
    await interruption?.stopped

    const failure = interruption?.reason ?? describeFailure(exit)
    const { text, isCut } = output.finish()
    const status = failure ?? (isCut || text === "" ? "Exit status 0" : undefined)
    const notes = await running.finish(text, failure !== undefined)
    const parts = [withoutPrelude(text), ...[...notes, status].map((note) => note && `[${note}]`)]
    return new ToolResult(parts.filter(Boolean).join("\n"), { isError: failure !== undefined })
  }

  /** Ends every process so far, those that commands left behind included. Later commands run as usual. */
  async stopAll(): Promise<void> {
    this.#stopping = Promise.all([this.#stopping, this.#supervisor.close()])
    if (!this.#isClosed) this.#supervisor = this.#newSupervisor()
    await this.#stopping
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.stopAll()
  }

  #newSupervisor(): Supervisor {
    const env = this.#environment()
    return new Supervisor(env.PATH, this.#container ? { id: this.#container, env } : undefined)
  }

  /** Reading `process.env` is slow, so it is filtered again only when the session's secrets change. */
  #environment(): Environment {
    const current = this.#session.secrets()
    const secrets = current.join("\0")
    if (this.#filtered?.secrets !== secrets) {
      this.#filtered = { secrets, env: commandEnvironment(this.#inherited, current, this.#session.id) }
    }
    return this.#filtered.env
  }

  /** Running in a parent folder instead would point a command such as `rm -r *` at the wrong files. */
  #requireWorkingFolder(): void {
    const { cwd } = this.#session
    if (existsSync(cwd)) return
    mkdirSync(cwd, { recursive: true })
    throw new Error(`The command did not run: the working folder ${cwd} was deleted. It has been created again, empty.`)
  }
}

export function describeFailure({ code, signal }: Exit): string | undefined {
  if (signal) return `Killed by ${signal}`
  return code === 0 ? undefined : `Exit status ${code}`
}
