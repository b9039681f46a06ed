import { readlinkSync, realpathSync } from "node:fs"
import type { Environment } from "@agent/config"
import { systemPath, type Watchdog } from "@agent/config/process"
import { findProgram, type Interpreter, type Program, wordsOf } from "./invocation.ts"
import { type Launched, Launcher, reportGroup } from "./launcher.ts"

export interface Job {
  readonly program: Program
  readonly wrapper: readonly string[] | undefined
  readonly cwd: string
  /** A launcher is used again only for the same object. */
  readonly env: Environment
  readonly overrides: Environment
  /** Our descriptor of the pipe that takes its output. */
  readonly output: number
}

/** These would change what the launcher itself does. */
const SHELL_SETTING = /^(BASH.*|SHELLOPTS|TMOUT)$/

/** What can tell a fork of a shell from a new one. */
const SEES_ITS_SHELL = [
  // Its ids, and text from elsewhere that may use them.
  /\$\{?[$!#]?[$!]|PPID|BASH|\b(eval|source)\b|(^|[;&|(){!`]|\b(if|then|else|do))\s*\.\s/,
  // A background job. In a fork, `kill %1` would signal the whole command.
  /(?<![&|<>])&(?![&>])|\bcoproc\b/,
  // Options such as tracing, which shows how deep the shell is.
  /\bset\s+-/,
  // A second line. After a failed expansion a new shell goes on to it, and a fork exits.
  /\n./,
]

const hex = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`

/** In ASCII and on one line. */
const quoted = (word: string): string =>
  `$'${Buffer.from(word)
    .toString("latin1")
    .replace(/[^ -~]|['\\]/g, hex)}'`

/** Not the one on the user's path, which a sandboxed command may be able to write. */
function systemBash(): string | undefined {
  try {
    // Commands reach their output through our entry in /proc, which may belong to another process namespace.
    const bash = readlinkSync("/proc/self") === String(process.pid) ? findProgram("bash", systemPath) : undefined
    return bash && realpathSync.native(bash)
  } catch {
    return undefined
  }
}

/**
 * Starts commands from a bash that is already running. Forking this process costs several times more, since every page
 * that it then writes to faults again, and starting a new bash costs several times more than forking one.
 */
export class Launchers {
  readonly #bash = systemBash()
  readonly #interpreter: Interpreter
  readonly #isSameBash: boolean
  readonly #watchdog: Watchdog
  #idle: Launcher | undefined
  #isClosed = false

  constructor(interpreter: Interpreter, watchdog: Watchdog) {
    this.#interpreter = interpreter
    this.#isSameBash = this.#bash !== undefined && this.#bash === realpathSync.native(interpreter.file)
    this.#watchdog = watchdog
  }

  /** Undefined where the caller has to start the command itself. */
  async run(job: Job): Promise<Launched | undefined> {
    const line = this.#lineFor(job)
    const launcher = line === undefined ? undefined : this.#take(job.env)
    if (line === undefined || !launcher) return undefined
    return launcher.run(line, () => {
      if (this.#isClosed || this.#idle) void launcher.close()
      else this.#idle = launcher
    })
  }

  /** One that is running a command is left to the watchdog. */
  async close(): Promise<void> {
    this.#isClosed = true
    await this.#idle?.close()
  }

  #take(env: Environment): Launcher | undefined {
    const idle = this.#idle
    this.#idle = undefined
    this.#watchdog.pipe()
    if (idle?.isOpen && idle.env === env) return idle
    void idle?.close()
    if (!this.#bash || Object.keys(env).some((name) => SHELL_SETTING.test(name))) return undefined
    const launcher = new Launcher(this.#bash, env)
    const { pid } = launcher
    if (pid === undefined) return undefined
    this.#watchdog.watchSession(pid)
    void launcher.gone.then(() => this.#watchdog.forgetSession(pid))
    return launcher
  }

  #lineFor({ program, wrapper, cwd, overrides, output }: Job): string | undefined {
    const { words, piped } = wordsOf(program, this.#interpreter, wrapper)
    if (piped !== undefined) return undefined
    const canFork =
      this.#isSameBash && !wrapper && "script" in program && !SEES_ITS_SHELL.some((sign) => sign.test(program.script))
    const steps = [
      `cd -P ${quoted(cwd)} && unset OLDPWD`,
      ...Object.entries(overrides).map(([name, value]) =>
        value === undefined ? `unset ${name}` : `export ${name}=${quoted(value)}`,
      ),
      `exec </dev/null >/proc/${process.pid}/fd/${output} 2>&1`,
      reportGroup,
    ]
    const command = canFork ? `SECONDS=0; eval -- ${quoted(program.script)}` : `exec ${words.map(quoted).join(" ")}`
    return `${steps.join(" && ")} || exit; ${command}`
  }
}
