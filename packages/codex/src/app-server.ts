import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process"
import { setTimeout as sleep } from "node:timers/promises"
import { promisify, stripVTControlCharacters } from "node:util"
import { type Environment, withoutProviderKeys } from "@agent/config"
import { newMarker, readLines, systemPath, Watchdog } from "@agent/config/process"
import { messageOf } from "@agent/core"
import type { Calls, Notification, Request } from "./protocol.ts"

const PROGRAM = "codex"
/** How long Codex has to save its thread and leave by itself. */
const GRACE_MS = 700
const KEPT_NOISE = 1000

const cannotRun = (error: NodeJS.ErrnoException): Error =>
  new Error(
    error.code === "ENOENT"
      ? "Codex is not installed. Run `npm install -g @openai/codex`, then `codex login`."
      : `Codex could not be run: ${error.message}`,
  )

export async function installedVersion(env: Environment): Promise<string> {
  const running = promisify(execFile)(PROGRAM, ["--version"], { env: withoutProviderKeys(env), timeout: 20_000 })
  return (await running.catch((error) => Promise.reject(cannotRun(error)))).stdout.trim()
}

export interface Listener {
  onNotification(notification: Notification): void
  /** A rejection is sent as the request's error. */
  onRequest(request: Request): Promise<unknown>
  onLost(cause: Error): void
}

interface Message {
  readonly id?: number | string
  readonly method?: string
  readonly result?: unknown
  readonly error?: { readonly message: string }
}

/** One `codex app-server`, spoken to in JSON-RPC lines. Nothing that it starts outlives it, or us. */
export class AppServer {
  readonly #child: ChildProcessWithoutNullStreams
  readonly #watchdog: Watchdog
  readonly #listener: Listener
  readonly #exited: Promise<unknown>
  readonly #waiting = new Map<Message["id"], (reply: Message) => void>()
  #calls = 0
  #noise = ""

  constructor(env: Environment, listener: Listener) {
    const marker = newMarker()
    const watchdog = new Watchdog(`${marker}=`, `${systemPath}:${env.PATH}`)
    watchdog.pipe()
    // Started outside any project, so that it loads no project's settings before it is told not to.
    const child = spawn(PROGRAM, ["app-server"], {
      cwd: "/",
      env: { ...withoutProviderKeys(env), [marker]: "1" },
      detached: true,
    })
    this.#child = child
    this.#watchdog = watchdog
    this.#listener = listener
    this.#exited = new Promise((resolve) => child.on("close", resolve))
    child.on("error", (error) => listener.onLost(cannotRun(error)))
    const group = child.pid
    if (group === undefined) return
    watchdog.watch(group)
    // A broken pipe shows as the exit.
    child.stdin.on("error", () => {})
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#remember(text))
    readLines(
      child.stdout,
      (line) => this.#receive(line),
      (cause) => listener.onLost(new Error(`Codex ${cause}.`)),
    )
    child.on("exit", async (code, signal) => {
      watchdog.leaderExited(group)
      await this.#lastWords()
      const how = signal ? `was killed by ${signal}` : `exited with status ${code}`
      listener.onLost(new Error(`Codex ${how}. ${stripVTControlCharacters(this.#noise)}`.trim()))
    })
  }

  /** Never settles if Codex is lost first, which the listener hears of. */
  async call<Method extends keyof Calls>(method: Method, params: Calls[Method][0]): Promise<Calls[Method][1]> {
    const id = ++this.#calls
    this.send({ id, method, params })
    const { result, error } = await new Promise<Message>((resolve) => this.#waiting.set(id, resolve))
    this.#waiting.delete(id)
    if (error) throw new Error(`Codex turned down ${method}: ${error.message}`)
    return result as Calls[Method][1]
  }

  send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`)
  }

  async close(): Promise<void> {
    this.#child.stdin.end()
    await this.#lastWords()
    await this.#watchdog.sweep()
    for (const stream of this.#child.stdio) stream?.destroy()
  }

  #lastWords(): Promise<unknown> {
    return Promise.race([this.#exited, sleep(GRACE_MS, undefined, { ref: false })])
  }

  #remember(text: string): void {
    this.#noise = (this.#noise + text).slice(-KEPT_NOISE)
  }

  #receive(line: string): void {
    // Whatever starts Codex may print a banner first.
    if (!line.startsWith("{")) {
      this.#remember(`${line}\n`)
      return
    }
    try {
      const message: Message = JSON.parse(line)
      const { id, method } = message
      if (method === undefined) this.#waiting.get(id)?.(message)
      else if (id === undefined) this.#listener.onNotification(message as Notification)
      else {
        this.#listener.onRequest(message as Request).then(
          (result) => this.send({ id, result }),
          (error) => this.send({ id, error: { code: -32603, message: messageOf(error) } }),
        )
      }
    } catch (error) {
      this.#listener.onLost(new Error(`Codex sent a message that could not be read: ${messageOf(error)}`))
    }
  }
}
