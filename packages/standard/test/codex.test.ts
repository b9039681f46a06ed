import { readFileSync } from "node:fs"
import { join } from "node:path"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { fakeCodex, handOver } from "./codex-rig.ts"
import { product } from "./product.ts"

/** A Codex that goes wrong in a way that the real one cannot be made to: it runs `turn` once a turn starts. */
function faultyCodex(turn: string) {
  const folder = temporaryFolder({
    "server.mjs": `import { createInterface } from "node:readline"
const send = (message) => console.log(JSON.stringify(message))
const result = { codexHome: import.meta.dirname, config: {}, thread: { id: "t" }, turn: { id: "u" } }
const finish = (text) => {
  send({ method: "item/completed", params: { item: { id: "m", type: "agentMessage", text } } })
  send({ method: "turn/completed", params: { turn: { status: "completed", error: null } } })
}
console.log("A banner")
for await (const line of createInterface(process.stdin)) {
  const { id, method, ...reply } = JSON.parse(line)
  if (!method) finish(JSON.stringify(reply))
  else if (id) send({ id, result })
  if (method === "turn/start") { ${turn} }
}`,
  })
  return fakeCodex(`exec ${process.execPath} ${folder}/server.mjs`)
}

async function outcomeOf(turn: string, flags = {}) {
  const codex = faultyCodex(turn)
  const user = await product({ env: codex.env, flags: { codex: true, ...flags } })
  const { result } = await user.attempt(handOver())
  await expect.poll(codex.running, { timeout: 20_000 }).toEqual([])
  return result
}

test("off, the model hears nothing of Codex and cannot reach it; /codex changes that at once and for good", async () => {
  const { env } = fakeCodex("echo codex-cli 9.9")
  const user = await product({ env, cwd: temporaryFolder({ "my app/a": "" }) })
  expect((await user.attempt(handOver())).result).toContain('There is no tool "codex_session"')
  expect(user.model.requests[0].system).not.toMatch(/codex/i)

  expect(await user.command("/codex on")).toContain("codex-cli 9.9")
  await user.agent.run("hi").catch(() => undefined)
  expect(JSON.stringify(user.model.requests.at(-1))).toContain("To hand a coding task to Codex")
  expect(await user.command("/codex sandbox full-access")).toContain("workspace-write (full-access holds only in")
  expect(await user.command('/codex cwd "my app"')).toContain(join(user.cwd, "my app"))
  await user.command("/codex tools off")
  const later = await product({ env, home: user.home, flags: { mode: "unsupervised" } })
  expect(await later.command("/codex")).toMatch(/is on.*Sandbox: full-access.*Tools: +off/)

  await user.command("/codex off")
  expect((await user.attempt(handOver())).result).toContain("There is no tool")
  expect(readFileSync(join(user.home, ".config/agent/config.yaml"), "utf8")).toContain("codex: false")
})

test("/codex names what is wrong", async () => {
  const user = await product({ env: { PATH: temporaryFolder() } })
  await expect(user.command("/codex on")).rejects.toThrow("Codex is not installed")
  await expect(user.command("/codex sandbox wide")).rejects.toThrow("read-only|workspace-write|full-access")
  await expect(user.command("/codex cwd nowhere")).rejects.toThrow("nowhere is not a folder")
  expect(await user.command("/codex")).toContain("Codex is off")
  const on = await product({ env: { PATH: temporaryFolder() }, flags: { codex: true } })
  expect((await on.attempt(handOver())).result).toContain("Codex is not installed")
})

test("an untrusted project cannot turn Codex on", async () => {
  const user = await product({ cwd: temporaryFolder({ ".agents/config.yaml": "codex: true\n" }) })
  expect((await user.attempt(handOver())).result).toContain("There is no tool")
})

test("Codex does not start in plan mode, beside a container, or outside the workspace unasked", async () => {
  const codex = fakeCodex("exit 1")
  const refusal = async (flags, call = handOver()) =>
    (await (await product({ env: codex.env, flags: { codex: true, ...flags } })).attempt(call)).result
  expect(await refusal({ mode: "plan" })).toContain("plan mode does not let the agent use codex_session")
  expect(await refusal({ container: "box" })).toContain("belong in a container")
  expect(await refusal({}, handOver("go", { cwd: temporaryFolder() }))).toContain("Codex may not work in")
  expect(await refusal({}, { name: "codex_command", input: { command: "ls" } })).toContain("Only Codex can call")
  expect(codex.groups()).toEqual([])
})

test("a Codex that dies, garbles or acts unasked is a failure that says so", async () => {
  expect(await outcomeOf('console.error("out of cheese"); process.exit(7)')).toMatch(/status 7.*out of cheese/s)
  expect(await outcomeOf('console.log("{oops")')).toContain("could not be read")
  const item = { id: "c", type: "commandExecution", command: "/bin/bash -lc ls", status: "completed", exitCode: 0 }
  expect(await outcomeOf(`send(${JSON.stringify({ method: "item/completed", params: { item } })})`)).toContain(
    "it ran `ls` without asking",
  )
})

test("Unicode's line separators, which JSON leaves as they are, do not end a message", async () => {
  expect(await outcomeOf(String.raw`finish("a\u2028b\u2029c")`)).toBe("a\u2028b\u2029c")
})

test("a silent Codex and an endless one are stopped", async () => {
  const [silent, endless] = await Promise.all([
    outcomeOf("", { codex_idle_timeout: 1 }),
    outcomeOf('setInterval(send, 50, { method: "warning" })', { codex_timeout: 1 }),
  ])
  expect(silent).toContain("1 s of silence")
  expect(endless).toContain("after 1 s (codex_timeout)")
})

test("a request that cannot be judged is granted nothing", async () => {
  const asking = (method, params = {}) =>
    outcomeOf(`send(${JSON.stringify({ id: 0, method, params })})`, { mode: "unsupervised" })
  const answers = await Promise.all([
    asking("item/permissions/requestApproval", { permissions: { network: { enabled: true } } }),
    asking("item/fileChange/requestApproval", { itemId: "unheard of" }),
    asking("item/tool/call", { tool: "agent_shell", arguments: { command: "ls" } }),
    asking("item/tool/requestUserInput"),
  ])
  expect(answers).toEqual([
    '{"result":{"permissions":{},"scope":"turn"}}',
    expect.stringContaining('"decline"'),
    expect.stringContaining("There is no tool agent_shell"),
    expect.stringContaining("does not answer"),
  ])
})
