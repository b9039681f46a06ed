import { once } from "node:events"
import { existsSync, readFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { agentBin, isRunning, newUser } from "@agent/testkit/cli"
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js"
import { describe, expect, onTestFinished, test } from "vitest"
import { configure, connect } from "./mcp-client.ts"

const YOLO = ["--mode", "unsupervised"]
const node = (...args) => ({ type: "stdio", cmd: process.execPath, args })

describe("a built-in", () => {
  test("is served with no model or key, starts no configured server, and leaves no session", async () => {
    const user = await newUser()
    configure(user, { extensions: { other: node("-e", "fs.writeFileSync('started', '')") }, no_such_setting: 1 })
    const { client, call, names, errors } = await connect(user, ["Devel oper", ...YOLO])
    expect((await names()).sort().join(" ")).toBe("analyze edit read read_image search shell text_editor tree write")
    await call("write", { path: "a.txt", content: "0" })
    await Promise.all([0, 1, 2].map((n) => call("edit", { path: "a.txt", old_text: `${n}`, new_text: `${n + 1}` })))
    expect(await call("text_editor", { command: "view", path: "a.txt" })).toBe("3")
    expect(await call("read", {})).toContain("Invalid arguments")
    await expect(call("web_fetch", {})).rejects.toThrow('There is no tool "web_fetch"')
    // Longer than a session waits before it starts its servers.
    await call("shell", { command: "sleep 0.5" })
    await client.close()
    expect(JSON.parse((await user.agent("session", "list", "--format", "json")).stdout)).toEqual([])
    expect([errors, existsSync(join(user.cwd, "started"))]).toEqual([[], false])
  })

  test("keeps to the deny rules, and refuses what it cannot ask", async () => {
    const user = await newUser([], { "secret.txt": "hidden" })
    configure(user, { mode: "supervise", permissions: { deny: ["Read(secret.txt)"] } })
    const { call } = await connect(user, ["developer"])
    expect(await call("text_editor", { command: "view", path: "secret.txt" })).toContain("the deny rule")
    expect(await call("write", { path: "a.txt", content: "" })).toContain("nobody is here")
    expect(existsSync(join(user.cwd, "a.txt"))).toBe(false)
  })

  test("asks through elicitation, and withdraws the question of a cancelled call", async () => {
    const [user, cancel, withdrawn, messages] = [await newUser(), new AbortController(), Promise.withResolvers(), []]
    const replies = [
      { action: "decline" },
      { action: "accept" },
      undefined,
      { action: "accept", content: { remember: true } },
    ]
    const { call } = await connect(user, ["developer", "--mode", "supervise"], async ({ message }, signal) => {
      const reply = replies[messages.push(message) - 1]
      if (reply) return reply
      cancel.abort()
      withdrawn.resolve(await once(signal, "abort"))
      return { action: "accept" }
    })
    const write = (content, options?) => call("write", { path: "a.txt", content }, options)
    expect(await write("declined")).toContain("Refused by the user")
    await write("once")
    await expect(write("cancelled", { signal: cancel.signal })).rejects.toThrow()
    await withdrawn.promise
    expect(await call("read", { path: "a.txt" })).toBe("once")
    await write("remembered")
    await write("unasked")
    expect(messages).toHaveLength(4)
    expect(messages[0]).toMatch(/^Write a\.txt\n[\s\S]*\+declined[\s\S]*supervise mode needs approval/)
    expect(readFileSync(join(user.cwd, "a.txt"), "utf8")).toBe("unasked")
  })

  test("reports progress, and a cancel or the end of its input stops the command", async () => {
    const { client, call } = await connect(await newUser(), ["developer", ...YOLO])
    const start = (signal?) =>
      new Promise((resolve) => {
        const onprogress = ({ message }) => resolve(Number(message))
        call("shell", { command: "echo $$; exec sleep 600" }, { signal, onprogress }).catch(() => undefined)
      })
    const cancel = new AbortController()
    const first = await start(cancel.signal)
    expect(isRunning(first)).toBe(true)
    cancel.abort()
    const second = await start()
    expect([isRunning(first), isRunning(second)]).toEqual([false, true])
    await client.close()
    await expect.poll(() => isRunning(second), { timeout: 10_000 }).toBe(false)
  })

  test("ends with its input, having printed nothing", async () => {
    const { child, done } = (await newUser()).start(["mcp", "todo"])
    child.stdin.end()
    expect(await done).toEqual({ code: 0, stdout: "", stderr: "" })
  })

  test("memory recalls what it was given", async () => {
    const { call } = await connect(await newUser(), ["memory"])
    await call("remember_memory", { category: "build", data: "Tests run with make check" })
    expect(await call("retrieve_memories", { category: "build" })).toContain("make check")
  })

  test("skills loads a skill", async () => {
    const skill = "---\nname: brew\ndescription: Make tea\n---\nWarm the pot."
    const { call } = await connect(await newUser([], { ".agents/skills/brew/SKILL.md": skill }), ["skills", "--trust"])
    expect(await call("load_skill", { name: "brew" })).toContain("Warm the pot.")
  })

  test("chatrecall finds and reads a past session", async () => {
    const user = await newUser(["Use the heron."])
    await user.agent("run", "-t", "Which bird?")
    const { call } = await connect(user, ["chatrecall"])
    const [, session_id] = /^Session (\w+),.*\n.*heron/.exec(await call("chatrecall", { query: "heron" }))
    expect(await call("chatrecall", { session_id })).toContain("user: Which bird?\n\nassistant: Use the heron.")
    expect(await call("chatrecall", { query: "heron", before_date: "2001-01-01" })).toContain("No past session")
    expect(await call("chatrecall", { query: "heron", after_date: "soon" })).toContain("is not a date")
  })

  test("computercontroller reads a page, with the bundled converters", async () => {
    const site = createServer((_, response) =>
      response.setHeader("content-type", "text/html").end("<h1>Hi</h1><p>A <b>page"),
    )
    await once(site.listen(0, "127.0.0.1"), "listening")
    onTestFinished(() => void site.close())
    const { call } = await connect(await newUser(), ["Computer Controller", ...YOLO])
    expect(await call("web_scrape", { url: `http://127.0.0.1:${site.address().port}` })).toMatch(
      /# Hi\n\nA \*\*page\*\*$/,
    )
  })
})

describe("another extension", () => {
  const drive = node(join(import.meta.dirname, "mcp-drive.js"))

  test("is passed through, behind the rules and its available_tools", async () => {
    const user = await newUser()
    // A timeout that stands for "never" is more than a timer can hold.
    const extensions = { "Google Drive": { ...drive, timeout: 1e9, available_tools: ["look", "erase", "quit"] } }
    configure(user, { extensions, permissions: { deny: ["googledrive__erase"] } })
    const { client, call, names } = await connect(user, ["google drive"])
    const [changed, progress] = [Promise.withResolvers(), Promise.withResolvers()]
    client.setNotificationHandler(ToolListChangedNotificationSchema, changed.resolve)
    expect(await names()).toEqual(["look", "erase", "quit"])
    const { structuredContent } = await client.callTool({ name: "look" }, undefined, { onprogress: progress.resolve })
    expect(await progress.promise).toMatchObject({ progress: 1, total: 2 })
    await changed.promise
    expect(await call("erase", {})).toContain("the deny rule")
    await expect(call("hidden", {})).rejects.toThrow("There is no tool")
    expect((await client.readResource({ uri: "drive://a" })).contents[0].text).toBe("A file")
    await expect(client.readResource({ uri: "drive://b" })).rejects.toMatchObject({ code: -32602 })
    await client.close()
    await expect.poll(() => isRunning(structuredContent.pid), { timeout: 10_000 }).toBe(false)
  })

  test("may only read in plan mode", async () => {
    const user = await newUser()
    configure(user, { extensions: { drive } })
    const { call, names } = await connect(user, ["drive", "--mode", "plan"])
    await names()
    expect([await call("look", {}), await call("erase", {})]).toEqual(["Looked", expect.stringContaining("plan mode")])
  })

  test("takes the server with it when it stops", async () => {
    const user = await newUser()
    configure(user, { extensions: { drive } })
    const { child, done } = user.start(["mcp", "drive"])
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "quit" } })}\n`)
    expect(await done).toMatchObject({ code: 1, stderr: "error: The extension drive stopped.\n" })
  })

  test.each([
    ["constructor", 2, "neither a built-in (developer,"],
    ["off", 2, "nor an enabled extension"],
    ["loop", 1, "is set up to start itself"],
  ])("%s is refused with the cause", async (name, code, cause) => {
    const user = await newUser()
    configure(user, { extensions: { off: { ...drive, enabled: false }, loop: node(agentBin, "mcp", "loop") } })
    expect(await user.agent("mcp", name)).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) })
  })
})
