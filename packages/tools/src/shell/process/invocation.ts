import { delimiter, isAbsolute, join } from "node:path"
import { isExecutable } from "@agent/config/process"

export type Program = { readonly script: string } | { readonly argv: readonly [string, ...string[]] }

export interface Invocation {
  readonly file: string
  readonly name: string
  readonly args: readonly string[]
  /** What the shell expects to read from descriptor 4. */
  readonly piped?: string
}

/** Linux refuses an argument of 128 KiB. */
const longestArgumentBytes = 100_000
const longestScriptBytes = 8_000_000

/**
 * The shell tells the watchdog its own process group, on descriptor 3, before it runs anything. Until then it holds
 * the watchdog's pipe open, so the watchdog cannot miss it, whenever the agent dies. The write fails only if the
 * watchdog has just been killed, and its successor is told of every group.
 *
 * It shares the script's first line, so that line numbers in errors are right.
 */
const announcement = `trap '' PIPE; echo "watch $$" >&3 2>&-; trap - PIPE; exec 3>&- 2>&1; `

/** A piped script runs only if this arrives, since half of a command may do harm that the whole would not. */
const endOfScript = "#end-of-agent-script"
const runPipedScript =
  "agent_script=$(command -p cat <&4); exec 4<&-; " +
  `case $agent_script in *'${endOfScript}') eval "\${agent_script%'${endOfScript}'}" ;; *) exit 126 ;; esac`

interface Words {
  readonly words: readonly string[]
  readonly piped?: string
}

/** The arguments that start a program. `wrapper` is one that runs the words after its own. */
export function wordsOf(
  program: Program,
  interpreter: Interpreter,
  wrapper: readonly string[] = [],
  prelude = "",
): Words {
  if (("argv" in program ? program.argv : [program.script]).some((text) => text.includes("\0"))) {
    throw new Error("The command contains a NUL character, which no shell accepts. To output one, use printf '\\0'.")
  }
  if ("argv" in program) return { words: [...wrapper, ...program.argv] }

  const bytes = Buffer.byteLength(program.script)
  if (bytes > longestScriptBytes) throw new Error(`The command is ${bytes} bytes. The limit is ${longestScriptBytes}.`)
  const isLong = bytes > longestArgumentBytes
  const { file, name, flags } = interpreter
  const words = [...wrapper, file, ...flags, "-c", prelude + (isLong ? runPipedScript : program.script), name]
  return { words, ...(isLong && { piped: program.script + endOfScript }) }
}

/** A shell that announces itself to the watchdog, and then is or runs the program. */
export function invocation(program: Program, interpreter: Interpreter, wrapper?: readonly string[]): Invocation {
  if ("script" in program && !wrapper) {
    const { words, ...piped } = wordsOf(program, interpreter, [], announcement)
    return { file: interpreter.file, name: interpreter.name, args: words.slice(1), ...piped }
  }
  const { words, ...piped } = wordsOf(program, interpreter, wrapper)
  // This shell runs outside the wrapper, so it is not looked for on a path that the wrapped may be able to write.
  return { file: "/bin/sh", name: "sh", args: ["-c", `${announcement}exec "$@"`, "sh", ...words], ...piped }
}

/** A container may have neither bash nor the working folder. */
export function inContainer(program: Program, cwd: string): readonly string[] {
  if ("argv" in program) return program.argv
  const script = 'cd "$1" 2>/dev/null; command -v bash >/dev/null && exec bash --norc -c "$2"; exec sh -c "$2"'
  return ["sh", "-c", script, "sh", cwd, program.script]
}

/** Bash quotes the whole line in which it finds a syntax error. */
export function withoutPrelude(output: string): string {
  return output.replaceAll(announcement, "")
}

export interface Interpreter {
  readonly file: string
  readonly name: string
  readonly flags: readonly string[]
}

/** Relative folders are left out, so that a file in the project is never taken for the program. */
export function findProgram(name: string, searchPath: string, accepts?: (file: string) => boolean): string | undefined {
  const candidates = searchPath.split(delimiter).map((folder) => join(folder, name))
  return candidates.find((file) => isAbsolute(file) && isExecutable(file) && (accepts?.(file) ?? true))
}

export function findInterpreter(searchPath: string): Interpreter {
  const bash = findProgram("bash", searchPath)
  // Without the flag, bash reads ~/.bashrc when it believes that sshd started it.
  return bash ? { file: bash, name: "bash", flags: ["--norc"] } : { file: "/bin/sh", name: "sh", flags: [] }
}
