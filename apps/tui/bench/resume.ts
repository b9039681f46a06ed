// The time from launch until a resumed session's last reply is drawn. It needs util-linux's `script`, for a terminal.
import { execFileSync, spawn } from "node:child_process"
import { randomBytes } from "node:crypto"
import { once } from "node:events"
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createAgent, text } from "@agent/core"
import { scriptedModel } from "@agent/core/testing"
import { sqliteStore } from "../../../packages/sessions/src/index.ts"

const MESSAGES = 20_000
const MESSAGES_PER_IMAGE = 100
const LAST = "LastReply"
const IMAGE_BYTES = 200_000
const RUNS = 5
const WORDS = "Please look at the failing test and explain it. ".repeat(4)
const bins = process.argv.slice(2)
if (bins.length === 0) bins.push(join(import.meta.dirname, "../../cli/bin/agent.js"))
const home = realpathSync(mkdtempSync(join(tmpdir(), "agent-bench-")))

const env = {
  PATH: process.env.PATH,
  HOME: home,
  TERM: "xterm-256color",
  AGENT_HOME: home,
  AGENT_CLI_THEME: "dark",
  AGENT_DISABLE_KEYRING: "1",
  OPENAI_API_KEY: "none",
  OPENAI_BASE_URL: "http://127.0.0.1:1/v1",
}
const agent = (...args: string[]): string =>
  execFileSync(process.execPath, [bins[0] ?? "", ...args], { cwd: home, env, encoding: "utf8" })

/** Stores a session, and returns its id. */
function imported(name: string, count: number): string {
  const image = (): object => ({
    type: "image",
    mimeType: "image/png",
    data: randomBytes(IMAGE_BYTES).toString("base64"),
  })
  const messages = Array.from({ length: count }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: [text(n === count - 1 ? LAST : WORDS), ...(n % MESSAGES_PER_IMAGE === 2 ? [image()] : [])],
  }))
  const file = join(home, `${name}.jsonl`)
  writeFileSync(
    file,
    [{ description: name, working_dir: home }, ...messages].map((line) => JSON.stringify(line)).join("\n"),
  )
  agent("session", "import", file)
  const listed: { id: string; name: string }[] = JSON.parse(agent("session", "list", "-f", "json"))
  return listed.find((session) => session.name === name)?.id ?? ""
}

async function compacted(resume: string): Promise<string> {
  const store = sqliteStore(join(home, "data/sessions.db"))
  await using session = await createAgent({ store, resume, model: scriptedModel(() => LAST) })
  await session.command("/compact")
  await session.run(WORDS)
  return resume
}

async function timeResume(bin: string, id: string): Promise<number> {
  const variables = { ...env, NODE: process.execPath, BIN: bin }
  const line = `stty cols 120 rows 40; exec "$NODE" "$BIN" --provider openai --model bench --resume ${id}`
  const started = performance.now()
  const child = spawn("script", ["-qfc", line, "/dev/null"], { cwd: home, env: variables })
  let shown = ""
  while (!shown.includes(LAST)) shown += await once(child.stdout, "data", { signal: AbortSignal.timeout(60_000) })
  const time = performance.now() - started
  child.stdin.write("exit\r")
  await once(child, "close")
  return time
}

try {
  const sessions = {
    "2 messages": imported("short", 2),
    [`${MESSAGES} messages, compacted`]: await compacted(imported("compacted", MESSAGES)),
    [`${MESSAGES} messages, never compacted`]: imported("whole", MESSAGES),
  }
  for (const [name, id] of Object.entries(sessions)) {
    for (const bin of bins) {
      const times: number[] = []
      for (let run = 0; run < RUNS; run++) times.push(await timeResume(bin, id))
      console.log(`${name}: ${times.toSorted((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms (${bin})`)
    }
  }
} finally {
  rmSync(home, { recursive: true })
}
