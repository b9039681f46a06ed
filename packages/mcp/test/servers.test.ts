import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { textOf } from "@agent/core"
import { connectExtension } from "@agent/mcp/connect"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test, vi } from "vitest"
import { isAlive, newJournal, optionsFor, serverScript, start, stdio } from "./harness.ts"

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 })

test("a silent server and a missing one are named with their causes, and the others work", async () => {
  const { call, command, notices } = await start({
    good: stdio({ label: "good" }),
    silent: stdio({ mute: true }, { timeout: 3 }),
    missing: { type: "stdio", cmd: "no-such-program" },
    keyless: stdio({}, { env_keys: ["SERVICE_TOKEN"] }),
  })
  expect(await call("good__look")).toBe("seen by good")
  const status = await command("/mcp")
  expect(status).toContain("silent is not available: it did not answer within 3 s.\n  | waiting for a licence")
  expect(status).toContain("the command no-such-program was not found")
  expect(status).toContain("SERVICE_TOKEN is not set")
  expect(notices.join()).toContain("no-such-program")
  expect(await call("missing__anything")).toContain("was not found")
})

test("a turn goes ahead without a silent server, and later starts do not wait for it until it has answered", async () => {
  const place = { home: temporaryFolder() }
  const muteIf = join(temporaryFolder({ mute: "" }), "mute")
  const servers = { fickle: stdio({ muteIf }) }
  const first = await start(servers, place)
  expect(await first.systemPrompt()).toContain("fickle: still starting")
  await first.agent.close()

  // It would answer now, so a turn that had waited would list its tools.
  rmSync(muteIf)
  const second = await start(servers, place)
  expect(await second.systemPrompt()).toContain("fickle: still starting")
  expect(await second.call("fickle__look")).toContain("seen by")

  expect(await (await start(servers, place)).systemPrompt()).toContain("fickle__look")
})

test("a healthy server's tools are in the first request beside one that is known to be silent", async () => {
  const place = { home: temporaryFolder() }
  const silent = stdio({ mute: true }, { timeout: 1 })
  expect(await (await start({ silent }, place)).systemPrompt()).toContain("did not answer within 1 s")
  expect(await (await start({ silent, good: stdio() }, place)).systemPrompt()).toContain("good__look")
})

test("megabytes of standard error and a banner on standard output disturb nothing", async () => {
  const { call, command, notices } = await start({ loud: stdio({ label: "loud", noisy: true }) })
  expect(await call("loud__look")).toBe("seen by loud")
  expect(await command("/mcp loud")).not.toContain("\u001b")
  expect(notices).toEqual([])
})

test("a server that dies fails its call once, and is restarted a bounded number of times", async () => {
  const { journal, lines, pids } = newJournal()
  const brokenIf = join(temporaryFolder(), "broken")
  const { call, command } = await start({ a: stdio({ label: "a", journal, brokenIf }) })
  expect(await call("a__die")).toBe("a: it exited with status 7\nout of luck")
  expect(await call("a__look")).toBe("seen by a")
  expect(lines().filter((line) => line === "call die")).toHaveLength(1)

  writeFileSync(brokenIf, "")
  await call("a__die")
  for (const attempt of [1, 2, 3]) expect(await call("a__look", { attempt })).toContain("exited with status 3")
  expect(await call("a__look")).toContain("stays off until /mcp reload a")
  expect(pids()).toHaveLength(5)
  expect(await command("/mcp reload a")).toContain("exited with status 3")
  expect(pids()).toHaveLength(6)
})

test("a cancelled call ends, the server hears of it, and the connection lives on", async () => {
  const { journal, lines, pids } = newJournal()
  const { agent, call } = await start({ a: stdio({ label: "a", journal }) })
  await call("a__look")
  const hanging = call("a__hang").catch(() => {})
  await eventually(() => expect(lines()).toContain("call hang"))
  await agent.cancel()
  await hanging
  expect(await call("a__look")).toBe("seen by a")
  expect(lines().slice(1)).toEqual(["call look", "call hang", "cancelled", "call look"])
  expect(pids()).toHaveLength(1)
})

test("a call that takes too long says so", async () => {
  const { call } = await start({ a: stdio({}, { timeout: 3 }) })
  expect(await call("a__hang")).toBe("a: it did not answer within 3 s")
})

test("reloading and closing end a wrapper's children, even those that leave its group and ignore signals", async () => {
  const { journal, pids } = newJournal()
  const args = ["-c", '"$@"; true', "sh", process.execPath, serverScript, JSON.stringify({ journal, stubborn: true })]
  const { agent, command } = await start({ a: { type: "stdio", cmd: "sh", args } })
  await command("/mcp a")
  await command("/mcp reload")
  expect(pids().map(isAlive)).toEqual([false, false, true, true])
  await agent.close()
  expect(pids().filter(isAlive)).toEqual([])
})

test("every page is read, again after a change, and tools of the same name stay apart", async () => {
  const { call, systemPrompt } = await start({ a: stdio({ label: "a", count: 9 }), b: stdio({ label: "b" }) })
  expect([await call("a__look"), await call("b__look")]).toEqual(["seen by a", "seen by b"])
  expect((await systemPrompt()).match(/a__fetch_record/g)).toHaveLength(9)
  expect(await call("a__fetch_record_kind_999", null)).toContain("There is no tool")
  await call("a__grow")
  expect(JSON.parse(await call("a__fetch_record_kind_999", null)).parameters.properties).toHaveProperty("id")
  expect((await call("search_tools", { query: "a" })).match(/a__fetch_record/g)).toHaveLength(10)
})

test("many tools stay within the prompt's budget, can be found, and show their cost", async () => {
  const { call, command, systemPrompt, model } = await start({
    small: stdio(),
    medium: stdio({ count: 150 }),
    huge: stdio({ count: 2000 }),
  })
  const table = await command("/mcp")
  const prompt = await systemPrompt()
  expect(prompt.length).toBeLessThan(6500)
  expect(prompt).toMatch(/huge: 2009 tools\n- medium__\{look, .*fetch_record_kind_149\}\n- small__/)
  expect(model.requests[0].tools.map(({ name }) => name)).toEqual(["use_tool"])
  expect(await call("search_tools", { query: "record 1234" })).toMatch(/^- huge__fetch_record_kind_1234: Fetches/)
  expect(table).toMatch(/medium \| ready \| user \| 159 \| \d{3,4} \| \d{4,5}\n/)
})

test("large, binary and structured results are capped or kept, never dropped", async () => {
  const { call, result } = await start({ a: stdio() })
  const big = await call("a__big")
  expect(big.length).toBeLessThan(31_000)
  expect(big).toMatch(/^first\n[\s\S]*\nlast\n/)
  expect(readFileSync(/Saved as (.*)\]/.exec(big)[1], "utf8")).toHaveLength(5_000_011)

  expect(await call("a__reply", { content: [], structuredContent: { degrees: 21 } })).toBe('{"degrees":21}')
  const repeated = { content: [{ type: "text", text: '{ "n": 1 }' }], structuredContent: { n: 1 } }
  expect(await call("a__reply", repeated)).toBe('{ "n": 1 }')
  const image = { type: "image", data: "aGk=", mimeType: "image/png" }
  const mixed = await result("a__reply", {
    isError: true,
    content: [
      image,
      { type: "audio", data: "aGk=", mimeType: "audio/wav" },
      { type: "resource", resource: { uri: "note://1", text: "a note" } },
      { type: "resource_link", uri: "note://2", name: "other" },
      { type: "hologram", depth: 3 },
    ],
  })
  expect(mixed).toMatchObject({ isError: true, content: [{ type: "text" }, image] })
  expect(textOf(mixed)).toMatch(/audio\/wav, 2 bytes[\s\S]*a note[\s\S]*note:\/\/2: other[\s\S]*"depth":3/)
})

test("odd names and schemas cost no tool, and a call goes out under the server's own name", async () => {
  const long = `files.${"x".repeat(74)}`
  const odd = [
    { name: long, inputSchema: { anyOf: [{ required: ["a"] }, { $ref: "#/nowhere" }] } },
    {
      name: "list ids[]",
      inputSchema: { type: "object", properties: { "ids[]": { type: "array" } }, required: ["ids[]"] },
    },
    { name: "list ids()" },
    { description: "no name" },
  ]
  const { call } = await start({ "Мой сервер": stdio({ odd }) }, { answer: () => "session" })
  expect(await call(`мойсервер__${long}`, { a: 1 })).toBe(`ran ${long} {"a":1}`)
  expect(await call("мойсервер__list_ids__", { "ids[]": [1] })).toBe('ran list ids[] {"ids[]":[1]}')
  expect(await call("мойсервер__list_ids__")).toContain("ids[] is missing. Its input schema")
  expect(await call("мойсервер__list_ids___2")).toBe("ran list ids() {}")
})

test("a server gets its own variables and no provider key, and offers only its available tools", async () => {
  const key = "sk-a-provider-key-0000000000"
  const env = { OPENAI_API_KEY: key, COPY: `key=${key}`, SERVICE_TOKEN: "from-outside", REGION: "north" }
  const envs = { PORT: 80, AT: `\${REGION}-\${ZONE:-1}`, LEAK: `\${OPENAI_API_KEY}` }
  const entry = stdio({}, { envs, env_keys: ["SERVICE_TOKEN"], available_tools: ["env"] })
  const { call } = await start({ a: { ...entry, args: [...entry.args, "$PORT", "$REGION"] } }, { env })
  const seen = await call("a__env")
  expect(seen).not.toContain(key)
  expect(JSON.parse(seen)).toMatchObject({
    PORT: "80",
    AT: "north-1",
    SERVICE_TOKEN: "from-outside",
    ARGS: ["80", "$REGION"],
  })
  expect(await call("a__look")).toContain("There is no tool")
})

test("inline Python is handed to uvx with its dependencies", async () => {
  const bin = temporaryFolder()
  writeFileSync(join(bin, "uvx"), `#!/bin/sh\nexec "${process.execPath}" "${serverScript}" {} "$@"\n`, { mode: 0o755 })
  const entry = { type: "inline_python", code: `print("\${HOME}")`, dependencies: ["numpy"] }
  const { call } = await start({ py: entry }, { env: { PATH: `${bin}:${process.env.PATH}` } })
  expect(JSON.parse(await call("py__env")).ARGS).toEqual([
    "--with",
    "mcp",
    "--with",
    "numpy",
    "python",
    "-c",
    entry.code,
  ])
})

test("a server learns the roots, and can put a form to the user", async () => {
  const answers = [true, "Ada", "many", "7", "", "b"]
  const { call, cwd, asked } = await start({ a: stdio() }, { answer: () => answers.shift() ?? false })
  expect(JSON.parse(await call("a__ask", { method: "roots/list" })).roots[0].uri).toBe(`file://${cwd}`)
  const properties = {
    name: { type: "string" },
    age: { type: "integer", maximum: 150 },
    city: { type: "string", default: "Oslo" },
    plan: { type: "string", enum: ["a", "b"] },
  }
  const form = {
    method: "elicitation/create",
    params: { message: "Who?", requestedSchema: { type: "object", properties } },
  }
  expect(JSON.parse(await call("a__ask", form))).toEqual({
    action: "accept",
    content: { name: "Ada", age: 7, city: "Oslo", plan: "b" },
  })
  expect(asked[0].message).toContain("The extension a asks: Who?")
  expect(await call("a__ask", form)).toBe('{"action":"decline"}')
})

test("another program can connect to an enabled server by name", async () => {
  const options = await optionsFor({ on: stdio({ label: "on" }), off: stdio({}, { enabled: false }) })
  expect(await connectExtension("off", options)).toBeUndefined()
  const { client, close } = await connectExtension("On", options)
  expect((await client.callTool({ name: "look" })).content[0].text).toBe("seen by on")
  await close()
})
