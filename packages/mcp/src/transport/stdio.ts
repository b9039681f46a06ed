import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import type { Environment } from "@agent/config"
import { dockerExec, newMarker, readLines, systemPath, Watchdog } from "@agent/config/process"
import { deserializeMessage, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js"
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js"

export interface Program {
  readonly argv: readonly [string, ...string[]]
  readonly cwd: string
  readonly inherited: Environment
  /** The entry's own, which alone go into a container. */
  readonly variables: Environment
  readonly container: string | undefined
  /** Standard error, and whatever on standard output is no message. */
  onNoise(text: string): void
  /** Why the connection is about to close by itself. */
  onLost(cause: string): void
}

/** How long a server has to leave by itself once its input ends, and its last output has to arrive once it has left. */
const graceMs = 200

/** The SDK's own transport ends only its direct child, and only if it is asked to. */
export class ProcessTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  readonly #program: Program
  readonly #watchdogs: Watchdog[] = []
  #child: ChildProcessWithoutNullStreams | undefined
  #ended: Promise<unknown> = Promise.resolve()
  #closing: Promise<void> | undefined

  constructor(program: Program) {
    this.#program = program
  }

  async start(): Promise<void> {
    const { cwd, inherited, variables, container: id, onNoise } = this.#program
    if (!existsSync(cwd)) throw new Error(`its folder ${cwd} does not exist`)
    const marker = newMarker()
    const marked = { ...variables, [marker]: "1" }
    const container = id ? { id, env: inherited } : undefined
    const { argv, env } = container
      ? dockerExec(container, this.#program.argv, marked)
      : { argv: this.#program.argv, env: { ...inherited, ...marked } }
    const helperPath = `${systemPath}:${inherited.PATH}`
    const watchdog = new Watchdog(`${marker}=`, helperPath)
    this.#watchdogs.push(watchdog)
    watchdog.pipe()

    const child = spawn(argv[0], argv.slice(1), { cwd, env, detached: true })
    const group = child.pid
    if (group === undefined) {
      const [{ code }] = await once(child, "error")
      throw new Error(`the command ${argv[0]} ${code === "ENOENT" ? "was not found" : `could not be run (${code})`}`)
    }
    this.#child = child
    this.#ended = new Promise((resolve) => child.on("close", resolve))
    watchdog.watch(group)
    // A broken pipe shows as the exit.
    child.stdin.on("error", () => {})
    child.stderr.setEncoding("utf8").on("data", onNoise)
    readLines(
      child.stdout,
      (line) => this.#deliver(line),
      (cause) => this.#lose(`it ${cause}`),
    )
    child.on("exit", (code, signal) => {
      watchdog.leaderExited(group)
      this.#lose(signal ? `it was killed by ${signal}` : `it exited with status ${code}`)
    })
    if (container) {
      const inside = new Watchdog(`${marker}=`, helperPath, container)
      this.#watchdogs.push(inside)
      inside.pipe()
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message))
  }

  /** Resolves when the server and all that it started have ended. */
  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    this.#child?.stdin.end()
    await Promise.race([this.#ended, sleep(graceMs, undefined, { ref: false })])
    this.onclose?.()
    await Promise.all(this.#watchdogs.map((watchdog) => watchdog.sweep()))
    for (const stream of this.#child?.stdio ?? []) stream?.destroy()
  }

  #lose(cause: string): void {
    if (!this.#closing) this.#program.onLost(cause)
    void this.close()
  }

  #deliver(line: string): void {
    const message = parsed(line)
    if (message) this.onmessage?.(message)
    else this.#program.onNoise(`${line}\n`)
  }
}

/** A banner or a progress dot with no line break after it comes before the message. */
function parsed(line: string): JSONRPCMessage | undefined {
  const start = line.indexOf("{")
  try {
    return start < 0 ? undefined : deserializeMessage(line.slice(start))
  } catch {
    return undefined
  }
}
