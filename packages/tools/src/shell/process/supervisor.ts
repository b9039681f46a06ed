import { spawn } from "node:child_process"
import { once } from "node:events"
import { closeSync } from "node:fs"
import { Socket } from "node:net"
import type { Environment } from "@agent/config"
import { type Container, dockerExec, newMarker, systemPath, Watchdog } from "@agent/config/process"
import { findInterpreter, type Interpreter, inContainer, invocation, type Program } from "./invocation.ts"
import type { Exit, Launched } from "./launcher.ts"
import { Launchers } from "./launchers.ts"
import { type Pipe, Pipes } from "./pipes.ts"

export interface Launch {
  readonly program: Program
  /** A program that runs the words after its own, such as the sandbox. */
  readonly wrapper?: readonly string[] | undefined
  readonly cwd: string
  /** Pass the same object for as long as it holds: the shell that starts commands is kept with it. */
  readonly env: Environment
  /** Variables for this process alone. Undefined removes one. */
  readonly overrides?: Environment
  /** If it has aborted by the time the process would start, it does not start. After that, use `stop`. */
  readonly signal?: AbortSignal
  /** Standard output and error in order, until `exit` resolves. Copy what you keep: the chunk's memory is reused. */
  readonly onOutput: (chunk: Buffer) => void
}

export type { Exit }

export interface RunningProcess {
  /** Does not wait for children left in the background. What they print afterwards is read and dropped. */
  readonly exit: Promise<Exit>
  /** Ends the process and all that it started, by force after a second. */
  stop(): Promise<void>
}

interface Started extends Launched {
  /** Its output, where there is no pipe for it. */
  readonly sockets?: readonly Socket[]
}

/** After the shell exits, a child that still holds the pipe, as in `make > >(tee log)`, has this long to finish. */
const lateOutputMs = 50

/** Starts one session's processes, none of which outlives it. */
export class Supervisor {
  readonly #marker = newMarker()
  readonly #interpreter: Interpreter
  readonly #watchdog: Watchdog
  readonly #container: (Container & { readonly watchdog: Watchdog }) | undefined
  readonly #pipes = new Pipes()
  readonly #launchers: Launchers
  readonly #readers = new Set<Socket>()
  #started = 0
  #closing: Promise<void> | undefined

  /** `searchPath` is where bash is looked for. With a container, every program runs there, with `env` on top of its own. */
  constructor(searchPath: string = systemPath, container?: Container) {
    if (process.platform === "win32") throw new Error("Commands need Linux or macOS. On Windows, run the agent in WSL.")
    const helperPath = `${systemPath}:${searchPath}`
    this.#interpreter = findInterpreter(searchPath)
    this.#watchdog = new Watchdog(`${this.#marker}=`, helperPath)
    this.#container = container && { ...container, watchdog: new Watchdog(`${this.#marker}=`, helperPath, container) }
    this.#launchers = new Launchers(this.#interpreter, this.#watchdog)
  }

  async start(launch: Launch): Promise<RunningProcess> {
    // The full stop keeps the marker of command 1 from matching that of command 10.
    const serial = `${++this.#started}.`
    const marked = { ...launch, overrides: { ...launch.overrides, [this.#marker]: serial } }
    let listener: Launch["onOutput"] | undefined = launch.onOutput
    const forward = (chunk: Buffer): void => listener?.(chunk)
    const pipe = await this.#pipes.open(forward)

    let started: Started
    try {
      started = (pipe && (await this.#launch(marked, pipe))) ?? (await this.#spawn(marked, pipe))
    } catch (error) {
      pipe?.reader.destroy()
      throw error
    } finally {
      if (pipe) closeSync(pipe.writer)
    }

    const { group, sockets = [] } = started
    const readers = pipe ? [pipe.reader] : sockets.map((socket) => socket.on("data", forward))
    const drained = Promise.all(readers.map((reader) => this.#track(reader)))
    let stopping: Promise<void> | undefined
    const stop = (): Promise<void> => {
      stopping ??= this.#closing ?? this.#sweep((watchdog) => watchdog.sweepOne(group, `${this.#marker}=${serial}`))
      return stopping
    }
    const exit = started.exit.then(async (known): Promise<Exit> => {
      // With its launcher gone, nobody would learn when the command ends.
      if (!known) await stop()
      this.#watchdog.leaderExited(group)
      // A wrapper dies at the first signal, while the command may still be cleaning up and saying so.
      if (stopping) await stopping
      if (readers.some((reader) => !reader.readableEnded)) await lateOutput(drained)
      listener = undefined
      for (const reader of readers) if (!reader.destroyed) reader.unref()
      return known ?? { code: null, signal: "SIGTERM" }
    })
    return { exit, stop }
  }

  #obstacle(signal: AbortSignal | undefined): Error | undefined {
    if (this.#closing) return new Error("The command did not run: the session is closed.")
    return signal?.aborted ? new Error("Cancelled before the command started.") : undefined
  }

  /** The cheap way, where it works. */
  async #launch(
    { program, wrapper, cwd, env, overrides = {}, signal }: Launch,
    pipe: Pipe,
  ): Promise<Started | undefined> {
    if (this.#container || this.#obstacle(signal)) return undefined
    const started = await this.#launchers.run({ program, wrapper, cwd, env, overrides, output: pipe.writer })
    if (started) this.#watchdog.add(started.group, "in-session")
    return started
  }

  async #spawn({ program, wrapper, cwd, signal, ...launch }: Launch, pipe: Pipe | undefined): Promise<Started> {
    const env = { ...launch.env, ...launch.overrides }
    const obstacle = this.#obstacle(signal)
    if (obstacle) throw obstacle
    const contained = this.#container && dockerExec(this.#container, inContainer(program, cwd), env)
    const { file, name, args, piped } = invocation(contained ?? program, this.#interpreter, wrapper)
    this.#container?.watchdog.pipe()
    const output = pipe?.writer ?? "pipe"
    const child = spawn(file, args, {
      argv0: name,
      cwd,
      env: contained?.env ?? env,
      detached: true,
      stdio: ["ignore", output, output, this.#watchdog.pipe(), piped === undefined ? "ignore" : "pipe"],
    })
    if (child.pid === undefined) {
      const [error] = await once(child, "error")
      throw new Error(`Could not start ${file} in ${cwd}: ${error.code}`, { cause: error })
    }
    this.#watchdog.add(child.pid)
    const script = child.stdio[4]
    // A shell that is stopped early leaves the script unread, and its exit says so.
    if (script instanceof Socket) script.on("error", () => {}).end(piped ?? "")
    return {
      group: child.pid,
      sockets: [child.stdout, child.stderr].filter((stream) => stream instanceof Socket),
      exit: new Promise((resolve) => child.on("exit", (code, signal) => resolve({ code, signal }))),
    }
  }

  /** Resolves when every process has ended. */
  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    this.#pipes.close()
    await this.#launchers.close()
    if (this.#started > 0) await this.#sweep((watchdog) => watchdog.sweep())
    for (const reader of this.#readers) reader.destroy()
  }

  async #sweep(sweep: (watchdog: Watchdog) => Promise<void>): Promise<void> {
    await Promise.all([sweep(this.#watchdog), this.#container && sweep(this.#container.watchdog)])
  }

  /** Resolves when the reader has no more to give, for whatever reason. */
  #track(reader: Socket): Promise<void> {
    this.#readers.add(reader)
    return new Promise((resolve) => {
      const done = (): void => {
        this.#readers.delete(reader)
        resolve()
      }
      reader.on("end", done).on("close", done).on("error", done)
    })
  }
}

async function lateOutput(drained: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined
  // After a stall, timers run before input is read. The immediate lets what is already in the pipe through.
  const expired = new Promise((resolve) => {
    timer = setTimeout(() => setImmediate(resolve), lateOutputMs)
  })
  await Promise.race([drained, expired])
  clearTimeout(timer)
}
