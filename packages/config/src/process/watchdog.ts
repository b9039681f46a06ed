import { type ChildProcess, spawn } from "node:child_process"
import { Socket } from "node:net"
import { type Container, dockerExec } from "./container.ts"
import { watchdogScript } from "./watchdog-script.ts"

/** How soon a group that outlived its leader is seen to be empty, after which the system may reuse its id. */
const orphanCheckMs = 250
const longestGraceMs = 1500
/** Reading the environment of a process that is stuck in the kernel can block for ever. */
const longestSweepMs = 2500

export const systemPath = "/usr/bin:/bin"

/**
 * A variable's name that marks processes as ours. The name is the unique part, so that a nested agent's processes
 * carry our marker beside their own. It need not be secret, and loading `node:crypto` costs milliseconds.
 */
export function newMarker(): string {
  const word = (): string => Math.random().toString(36).slice(2).toUpperCase()
  return `AGENT_PROCESS_${word()}${word()}`
}

interface Helper {
  readonly child: ChildProcess
  readonly pipe: Socket
}

/** A small shell in a session of its own, which ends what it watches when this process dies or calls `sweep`. */
export class Watchdog {
  readonly #marker: string
  readonly #searchPath: string
  readonly #container: Container | undefined
  /** The helper is not told of a group `in-session`, since it finds that through the session. */
  readonly #groups = new Map<number, "watch" | "in-session" | "orphaned">()
  readonly #sessions = new Set<number>()
  #helper: Helper | undefined
  #orphanCheck: NodeJS.Timeout | undefined

  /**
   * Besides its groups, it ends every process whose environment holds the text `marker`. Ending `docker exec` ends
   * nothing in a container, so that takes a watchdog inside it, which goes by the marker alone.
   */
  constructor(marker: string, searchPath: string, container?: Container) {
    this.#container = container
    this.#marker = marker
    this.#searchPath = searchPath
  }

  /** The pipe on which a new command announces itself. Starts the helper if none is running. */
  pipe(): Socket {
    this.#helper ??= this.#start()
    if (this.#helper) return this.#helper.pipe
    const why = this.#container ? "docker could not be started" : "the system refused to start another process"
    throw new Error(`The command did not run: ${why}.`)
  }

  /** Records a group that announces itself on the pipe, or that is in a watched session. */
  add(group: number, state: "watch" | "in-session" = "watch"): void {
    this.#groups.set(group, state)
  }

  /** On Linux, covers every group in the session that `leader` leads, from the moment that it forks. */
  watchSession(leader: number): void {
    this.pipe().write(`session ${leader}\n`)
    this.#sessions.add(leader)
  }

  /** Call it when the leader has gone, after which its id may be reused. */
  forgetSession(leader: number): void {
    this.#sessions.delete(leader)
    for (const [group, state] of this.#groups) {
      if (state === "in-session") this.#tell(group, "watch")
    }
    this.#helper?.pipe.write(`forget ${leader}\n`)
  }

  /** For a group that does not announce itself. */
  watch(group: number): void {
    this.pipe().write(`watch ${group}\n`)
    this.add(group)
  }

  leaderExited(group: number): void {
    if (!this.#groups.has(group)) return
    if (!signalGroup(group, 0)) {
      this.#forget(group)
      return
    }
    this.#tell(group, "orphaned")
    this.#orphanCheck ??= setInterval(() => this.#forgetEmptyGroups(), orphanCheckMs).unref()
  }

  /** Ends one group and the processes that hold `marker`, and nothing else. */
  sweepOne(group: number, marker: string): Promise<void> {
    const single = new Watchdog(marker, this.#searchPath, this.#container)
    const state = this.#groups.get(group)
    if (state) single.#groups.set(group, state === "orphaned" ? state : "watch")
    return single.sweep()
  }

  /** Ends everything, with SIGTERM and a second later with SIGKILL. The helper is gone afterwards. */
  async sweep(): Promise<void> {
    this.#forgetEmptyGroups()
    const helper = this.#helper ?? this.#start()
    this.#helper = undefined
    // If the helper is slow or fails, the groups at least are ended from here.
    const force = (): void => {
      this.#forgetEmptyGroups()
      for (const group of this.#groups.keys()) signalGroup(group, "SIGKILL")
    }
    const deadline = setTimeout(force, longestGraceMs)
    if (!helper || !(await release(helper))) force()
    clearTimeout(deadline)
    this.#groups.clear()
    this.#sessions.clear()
    clearInterval(this.#orphanCheck)
  }

  #start(): Helper | undefined {
    // It inherits no variables: neither keys, nor the marker of an outer agent that would end it before its work is done.
    const here = ["/bin/sh", "-c", watchdogScript, "agent-watchdog", this.#marker] as const
    const { argv, env } = this.#container
      ? dockerExec(this.#container, here)
      : { argv: here, env: { PATH: this.#searchPath } }
    const child = spawn(argv[0], argv.slice(1), {
      cwd: "/",
      env,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    })
    // A failure to start shows as a missing id, and a broken pipe as an exit.
    child.on("error", () => {})
    const pipe = child.stdin?.on("error", () => {})
    if (child.pid === undefined || !(pipe instanceof Socket)) return undefined
    child.unref()
    pipe.unref()
    child.on("exit", (_code, signal) => {
      if (this.#helper?.child === child) this.#helper = signal ? this.#start() : undefined
    })
    for (const leader of this.#sessions) pipe.write(`session ${leader}\n`)
    for (const [group, state] of this.#groups) if (state !== "in-session") pipe.write(`${state} ${group}\n`)
    return { child, pipe }
  }

  #forgetEmptyGroups(): void {
    for (const [group, state] of this.#groups) {
      if (state === "orphaned" && !signalGroup(group, 0)) this.#forget(group)
    }
    if ([...this.#groups.values()].includes("orphaned")) return
    clearInterval(this.#orphanCheck)
    this.#orphanCheck = undefined
  }

  #tell(group: number, state: "watch" | "orphaned"): void {
    this.#groups.set(group, state)
    this.#helper?.pipe.write(`${state} ${group}\n`)
  }

  #forget(group: number): void {
    if (this.#groups.get(group) !== "in-session") this.#helper?.pipe.write(`forget ${group}\n`)
    this.#groups.delete(group)
  }
}

/** Closes the helper's pipe. Resolves with whether it finished its work. */
function release({ child, pipe }: Helper): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => child.kill("SIGKILL"), longestSweepMs)
    child.on("exit", (code) => {
      clearTimeout(timer)
      resolve(code === 0)
    })
    child.ref()
    child.kill("SIGCONT")
    // `end` would also shut the copy held by a command that has yet to announce itself.
    pipe.destroy()
  })
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal)
  } catch {
    return false
  }
}
