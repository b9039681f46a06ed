import { execFile } from "node:child_process"
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { promisify } from "node:util"
import { type Step, serveModel } from "@agent/testkit/model-server/server"
import type { Options } from "tsup"
import { withFolder } from "./with-folder.ts"

const timeoutMs = 20_000

const reply = "# Done\n\nA **short** `reply`:\n\n- one\n\n```js\nconst two = 2\n```\n\n| a |\n|---|\n| b |\n\nFinished."
const call = (name: string, input: object): Step => ({ text: "Next.", calls: [{ name, input }] })

const usualTurn: readonly Step[] = [
  call("write", { path: "a.txt", content: "one\n" }),
  call("read", { path: "a.txt" }),
  call("edit", { path: "a.txt", old_text: "one", new_text: "two" }),
  call("search", { pattern: "two" }),
  call("shell", { command: 'ls -a && echo "done" | cat' }),
  { text: reply, deltas: 20 },
]

type Variables = Readonly<Record<string, string>>

/** Types a message into the terminal interface, and ends it after the reply. */
async function useTerminal(bin: string, cwd: string, env: Variables): Promise<void> {
  const { spawn } = await import("@lydell/node-pty")
  const terminal = spawn(process.execPath, [bin], { cwd, env })
  const deadline = setTimeout(() => terminal.kill("SIGKILL"), timeoutMs)
  const cues: [shown: string, answer: () => void][] = [
    ["auto", () => terminal.write("Go")],
    ["Go", () => terminal.write("\r")],
    ["Finished", () => terminal.kill("SIGTERM")],
  ]
  terminal.onData((text) => cues[0] && text.includes(cues[0][0]) && cues.shift()?.[1]())
  await new Promise((exited) => terminal.onExit(exited))
  clearTimeout(deadline)
  if (cues[0]) throw new Error(`The terminal interface never showed "${cues[0][0]}".`)
}

/** Runs the built program as people mostly do, in a home of its own and against a scripted model on loopback. */
async function warm(outDir: string): Promise<void> {
  using home = mkdtempDisposableSync(join(tmpdir(), "agent-build-"))
  const bin = join(home.path, "agent.cjs")
  writeFileSync(bin, `require(${JSON.stringify(resolve(outDir, "start.cjs"))}).start({ shipCache: true })`)
  const model = await serveModel()
  const env: Variables = {
    ...{ PATH: process.env.PATH ?? "", HOME: home.path, TERM: "xterm-256color", AGENT_DISABLE_KEYRING: "1" },
    ...{ OPENAI_API_KEY: "scripted", OPENAI_BASE_URL: `${model.url}/v1`, HF_ENDPOINT: model.url },
    ...{ ANTHROPIC_API_KEY: "scripted", ANTHROPIC_BASE_URL: model.url, AGENT_PROVIDER: "openai", AGENT_MODEL: "m" },
  }
  let projects = 0
  function project(): string {
    const cwd = join(home.path, `project-${++projects}`)
    mkdirSync(cwd)
    writeFileSync(join(cwd, "AGENTS.md"), "Be brief.\n")
    model.load(usualTurn)
    return cwd
  }
  const run = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [bin, ...args], { cwd: project(), env, timeout: timeoutMs })
  try {
    await run("run", "-t", "Go", "--mode", "unsupervised", "--quiet")
    mkdirSync(join(home.path, ".config/agent"), { recursive: true })
    writeFileSync(join(home.path, ".config/agent/config.yaml"), "max_turns: 20\n")
    await run("run", "-t", "Go", "--provider", "anthropic")
    await run("term", "info")
    await useTerminal(bin, project(), { ...env, OPENAI_BASE_PATH: "v1/responses" })
  } finally {
    await model.close()
  }
}

/** Ships the bytecode that a usual session needs. The program works without it, so a failure is only a warning. */
export const withWarmCache = (options: Options): Options =>
  withFolder(options, ".", (outDir) =>
    warm(outDir).catch((error: unknown) =>
      console.warn(`The code cache is incomplete, so start-up is slower. ${error}`),
    ),
  )
