// A server with no SDK behind it, so that it can misbehave. Its one argument is JSON that says how.
import { spawn } from "node:child_process"
import { appendFileSync, existsSync } from "node:fs"
import { createInterface } from "node:readline"

const {
  label = "",
  count = 0,
  noisy,
  mute: isAlwaysMute,
  muteIf,
  stubborn,
  journal,
  brokenIf,
  odd,
} = JSON.parse(process.argv[2] ?? "{}")
const mute = isAlwaysMute || (muteIf && existsSync(muteIf))
const note = (line) => journal && appendFileSync(journal, `${line}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
const text = (value) => ({ content: [{ type: "text", text: value }] })
const never = () => new Promise(() => {})

const waiting = new Map()
function request(method, params) {
  const id = `r${waiting.size}`
  send({ id, method, params })
  return new Promise((resolve) => waiting.set(id, resolve))
}

const numbered = (index) => ({
  name: `fetch_record_kind_${index}`,
  description: `Fetches one record of kind ${index} from the archive, with its history. It never changes anything.`,
  inputSchema: { type: "object", properties: { id: { type: "string", description: "The record's id" } } },
})
const actions = {
  look: () => text(`seen by ${label}`),
  change: (input) => text(`changed ${JSON.stringify(input)}`),
  env: () => text(JSON.stringify({ ...process.env, ARGS: process.argv.slice(3) })),
  reply: (result) => result,
  big: () => text(`first\n${"x".repeat(5_000_000)}\nlast`),
  ask: async ({ method, params }) => text(JSON.stringify(await request(method, params))),
  hang: never,
  die() {
    process.stderr.write("out of luck\n", () => process.exit(7))
    return never()
  },
  grow() {
    tools.push(numbered(999))
    send({ method: "notifications/tools/list_changed" })
    return text("grown")
  },
}
const tools: object[] = odd ?? [
  ...Object.keys(actions).map((name) => ({
    name,
    description: `Does ${name}.`,
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: name !== "change" },
  })),
  ...Array.from({ length: count }, (_, index) => numbered(index)),
]
if (label === "bench") tools.splice(0, Object.keys(actions).length)

const methods = {
  initialize: ({ protocolVersion }) =>
    mute ? never() : { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "test", version: "1" } },
  "tools/list"({ cursor = 0 }) {
    const end = Number(cursor) + Math.ceil(tools.length / 3)
    return { tools: tools.slice(Number(cursor), end), ...(end < tools.length && { nextCursor: String(end) }) }
  },
  "tools/call"({ name, arguments: input }) {
    note(`call ${name}`)
    if (noisy) process.stdout.write("working... ")
    return actions[name]?.(input) ?? text(`ran ${name} ${JSON.stringify(input)}`)
  },
  "notifications/cancelled": () => note("cancelled"),
}

note(`pid ${process.pid}`)
if (brokenIf && existsSync(brokenIf)) process.exit(3)
if (mute) console.error("waiting for a licence")
if (noisy) {
  console.log("Welcome! {not json}")
  console.error(`${"\u001b[2Jnoise ".repeat(10)}\n`.repeat(40_000))
}
if (stubborn) {
  const stay = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
  note(`pid ${spawn(process.execPath, ["-e", stay], { detached: true, stdio: "inherit" }).pid}`)
  setInterval(() => {}, 1000)
}
createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line)
  if (!method) return waiting.get(id)(result)
  const answer = await methods[method]?.(params ?? {})
  if (id !== undefined) send({ id, result: answer ?? {} })
})
