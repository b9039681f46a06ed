import { type ChildProcess, spawn } from "node:child_process"
import type { Socket } from "node:net"
import { constants } from "node:os"
import type { Environment } from "@agent/config"
import { readLines } from "@agent/config/process"

export interface Exit {
  readonly code: number | null
  readonly signal: NodeJS.Signals | null
}

export interface Launched {
  readonly group: number
  /** Undefined if the launcher was killed, in which case the command may still be running. */
  readonly exit: Promise<Exit | undefined>
}

/**
 * Reads a length and that much text, so that half a command, which is all that a dying agent may leave, never runs.
 * Job control is on only for the fork, which it gives a process group. All is on one line, so that a command's errors
 * have the right line numbers.
 */
const loop =
  'exec 2>&3; while read -r agent_line && read -rN "$agent_line" agent_line; do ' +
  'set -m; (set +m; eval "$agent_line") & set +m; wait $!; echo "exit $?" >&3; done'

/** What a line has to run before its command, and as its last use of the launcher's descriptor. */
export const reportGroup = 'unset agent_line && echo "group $BASHPID" >&3 && exec 3>&-'

function signalOf(status: number): NodeJS.Signals | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0] as NodeJS.Signals
}

/** A bash in a session of its own, which forks for one command at a time. It leaves when its input closes. */
export class Launcher {
  readonly env: Environment
  /** Also the id of its session. Undefined if it could not be started. */
  readonly pid: number | undefined
  readonly gone: Promise<void>
  isOpen = true
  readonly #child: ChildProcess
  readonly #reports: Socket | undefined
  #hear: (line: string | undefined) => void = () => {}

  constructor(bash: string, env: Environment) {
    const child = spawn(bash, ["--norc", "-c", loop, "bash"], {
      ...{ argv0: "agent-launcher", cwd: "/", env, detached: true },
      stdio: ["pipe", "ignore", "ignore", "pipe"],
    })
    this.env = env
    this.pid = child.pid
    this.#child = child
    // Not "exit": a command that has been forked may yet report its group.
    this.gone = new Promise<unknown>((resolve) => child.on("error", resolve).on("close", resolve)).then(() => {
      this.isOpen = false
      this.#hear(undefined)
    })
    this.#reports = child.stdio?.[3] as Socket | undefined
    const hear = (line: string): void => this.#hear(line)
    if (this.#reports) readLines(this.#reports, hear, hear)
    for (const stream of [child.stdin, this.#reports] as (Socket | undefined)[]) stream?.on("error", () => {}).unref()
  }

  /** `line` is ASCII. Resolves with undefined if the command has not run and will not. */
  run(line: string, onFree: () => void): Promise<Launched | undefined> {
    const [started, ended] = [Promise.withResolvers<Launched | undefined>(), Promise.withResolvers<Exit | undefined>()]
    // The launcher's own words, which after the start say that a signal ended the command.
    let hasComplained = false
    this.#hear = (report) => {
      const [, what, number] = /^(group|exit) (\d+)$/.exec(report ?? "") ?? []
      if (what === "group") return started.resolve({ group: Number(number), exit: ended.promise })
      if (report !== undefined && what === undefined) hasComplained = true
      else {
        const signal = hasComplained ? signalOf(Number(number)) : undefined
        this.#hear = () => {}
        this.#keepAlive(false)
        if (what) onFree()
        started.resolve(undefined)
        ended.resolve(what ? { code: signal ? null : Number(number), signal: signal ?? null } : undefined)
      }
    }
    this.#keepAlive(true)
    this.#child.stdin?.write(`${line.length}\n${line}`, "latin1")
    return started.promise
  }

  /** For one that is running no command. */
  close(): Promise<void> {
    this.#keepAlive(true)
    this.#child.kill("SIGKILL")
    return this.gone
  }

  #keepAlive(isNeeded: boolean): void {
    for (const handle of [this.#child, this.#reports]) handle?.[isNeeded ? "ref" : "unref"]()
  }
}
