import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { FAKE_KEY, newUser } from "@agent/testkit/cli"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { describe, expect, test } from "vitest"

const call = (name: string, input: object) => ({ calls: [{ name, input }] })
const lines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))

test("reads, edits and searches in the default mode, with the reply on stdout and progress on stderr", async () => {
  const steps = [
    call("read", { path: "a.js" }),
    call("edit", { path: "a.js", old_text: "-", new_text: "+" }),
    call("search", { pattern: "a \\+" }),
    "Fixed.",
  ]
  const { agent, cwd, server } = await newUser(steps, { "a.js": "a - b\r\n", "AGENTS.md": "Use tabs." })
  const run = await agent("run", "-t", "--fix it", "--system", "Be kind.")
  expect(run).toEqual({
    code: 0,
    stdout: "Fixed.\n",
    stderr: expect.stringMatching(/^▸ Read.*\n▸ Edit.*\n▸ Search.*\n$/),
  })
  expect(readFileSync(join(cwd, "a.js"), "utf8")).toBe("a + b\r\n")
  expect(server.requests[0].userTexts).toEqual(["--fix it"])
  expect(server.requests[0].system).toMatch(/Check your work.*Use tabs\..*Be kind\./s)
  expect(server.requests[3].toolResults[2].text).toContain("a.js")
})

test("with only an Anthropic key, no set-up is needed", async () => {
  const { start, server } = await newUser(["Hello."])
  const env = {
    OPENAI_API_KEY: undefined,
    OPENAI_BASE_URL: undefined,
    AGENT_MODEL: undefined,
    ANTHROPIC_API_KEY: FAKE_KEY,
    ANTHROPIC_BASE_URL: server.url,
  }
  expect(await start(["run", "-t", "hi"], { env }).done).toEqual({ code: 0, stdout: "Hello.\n", stderr: "" })
  expect(server.requests[0]).toMatchObject({ format: "anthropic", body: { model: expect.stringMatching(/^claude/) } })
})

test.each([
  ["chat", "openai", "test-model"],
  ["responses", "openai", "gpt-5"],
  ["anthropic", "anthropic", "claude-test"],
])(
  "the bundled %s client sends its key, reads an error's headers, and calls a tool",
  async (format, provider, model) => {
    const { start, server } = await newUser(
      [{ status: 429, headers: { "retry-after-ms": "100" } }, call("read", { path: "a" }), "ok"],
      { a: "content" },
    )
    const env = { ANTHROPIC_API_KEY: FAKE_KEY, ANTHROPIC_BASE_URL: server.url }
    const run = await start(["run", "-q", "-t", "go", "--provider", provider, "--model", model], { env }).done
    expect(run).toEqual({ code: 0, stdout: "ok\n", stderr: expect.stringContaining("Retrying in 0.1 s") })
    expect(server.requests[2]).toMatchObject({
      format,
      toolResults: [{ text: "content" }],
      headers: { "content-type": "application/json" },
    })
    expect(JSON.stringify(server.requests[2].headers)).toContain(FAKE_KEY)
  },
)

test("--debug shows whole results, -q shows none, and neither lets escape sequences through", async () => {
  const steps = [call("read", { path: "a" }), "\u001b]0;title\u0007Done"]
  const { agent } = await newUser([...steps, ...steps], { a: "content" })
  const debug = await agent("run", "-t", "go", "--debug")
  expect(debug).toMatchObject({ stdout: "␛]0;title␇Done\n", stderr: expect.stringMatching(/"path": "a".*content/s) })
  expect(await agent("run", "-t", "go", "-q")).toEqual({ ...debug, stderr: "" })
})

describe("input", () => {
  test("does not wait for an open standard input that nobody writes to when the task is an argument", async () => {
    const { child, done } = (await newUser(["ok"])).start(["run", "-t", "go"])
    expect(child.stdin.writable).toBe(true)
    expect(await done).toMatchObject({ code: 0, stdout: "ok\n" })
  })

  test("waits for a slow standard input when it is the task", async () => {
    const { start, server } = await newUser(["ok"])
    const { child, done } = start(["run", "-i", "-"])
    child.stdin.write("first half, ")
    setTimeout(() => child.stdin.end("second half"), 1000)
    expect((await done).code).toBe(0)
    expect(server.requests[0].userTexts).toEqual(["first half, second half"])
  })

  test("an instruction file reads the same with a BOM, CRLF or UTF-16", async () => {
    const task = "Übersetze\n日本語"
    const saved = `\ufeff${task.replace("\n", "\r\n")}`
    const { agent, server } = await newUser(["ok", "ok"], { a: saved, b: Buffer.from(saved, "utf16le") })
    for (const file of ["a", "b"]) await agent("run", "-i", file)
    expect(server.requests.map(({ userTexts }) => userTexts)).toEqual([[task], [task]])
  })

  test.each([
    [[], 2, "Give the task"],
    [["-t", " "], 2, "empty"],
    [["-t", "a", "-i", "b"], 2, "not both"],
    [["-t", "a", "--nope"], 2, "--nope"],
    [["-t", "a", "--max-turns", "0"], 2, "--max-turns"],
    [["-t", "a", "--mode", "wild"], 2, 'no mode "wild"'],
    [["-t", "a", "--output-format", "xml"], 2, "xml"],
    [["-t", "a", "-r", "--no-session"], 2, "--no-session"],
    [["-t", "/nope"], 2, "no command /nope"],
    [["-i", "missing.md"], 1, "missing.md"],
    [["-t", "a", "-r"], 1, "no session to resume"],
    [["-t", "a", "--provider", "nope"], 1, 'Unknown provider "nope"'],
  ])("%j exits %i and names the cause", async (args, code, cause) => {
    const { agent, server } = await newUser()
    expect(await agent("run", ...args)).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) })
    expect(server.requests).toEqual([])
  })
})

describe("sessions", () => {
  test("-r carries on this folder's latest, -n picks by name, and the prefix holds", async () => {
    const { agent, start, server } = await newUser(["one", "two", "elsewhere", "three", "four"])
    await agent("run", "-n", "named", "-t", "first", "--model", "chosen")
    await agent("run", "-t", "second")
    await start(["run", "-t", "other project"], { cwd: temporaryFolder() }).done
    await agent("run", "-t", "/help")
    await agent("run", "-r", "-t", "third")
    await agent("run", "-r", "-n", "named", "-t", "fourth")
    const [first, , , third, fourth] = server.requests
    expect([third.userTexts, fourth.userTexts]).toEqual([
      ["second", "third"],
      ["first", "fourth"],
    ])
    expect(fourth.promptParts.slice(0, first.promptParts.length)).toEqual(first.promptParts)
    expect(fourth.body.model).toBe("chosen")
  })

  test("a session moves to another provider, and a mistyped model is not remembered", async () => {
    const unknown = {
      status: 404,
      body: { error: { message: "The model `typo` does not exist", code: "model_not_found" } },
    }
    const { agent, start, server } = await newUser([
      { calls: [{ id: "functions.read:3|x", name: "read", input: { path: "." } }] },
      "one",
      unknown,
      "two",
      "three",
    ])
    await agent("run", "-t", "first")
    expect(await agent("run", "-r", "-t", "x", "--model", "typo")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("typo"),
    })
    await agent("run", "-r", "-t", "second")
    expect(server.requests[3].body.model).toBe("test-model")
    const env = { ANTHROPIC_API_KEY: FAKE_KEY, ANTHROPIC_BASE_URL: server.url }
    expect((await start(["run", "-r", "-t", "third", "--provider", "anthropic"], { env }).done).code).toBe(0)
    expect(server.requests[4]).toMatchObject({
      format: "anthropic",
      unpaired: [],
      toolCalls: [{ id: expect.stringMatching(/^[\w-]+$/) }],
    })
  })

  test("--no-session stores no conversation, and keeps its snapshots apart from those of stored ones", async () => {
    const { agent, home } = await newUser([call("write", { path: "a", content: "a" }), "ok"])
    expect((await agent("run", "--no-session", "-t", "go")).code).toBe(0)
    expect(existsSync(join(home, ".local/share/agent/sessions.db"))).toBe(false)
    expect(readdirSync(join(home, ".local/share/agent/checkpoints"))).toEqual(["unstored"])
  })

  test("/compact works from a script", async () => {
    const { agent, server } = await newUser(["a long answer", "SUMMARY", "ok"])
    await agent("run", "-t", "first")
    expect((await agent("run", "-r", "-t", "/compact")).stdout).toContain("SUMMARY")
    await agent("run", "-r", "-t", "second")
    expect(JSON.stringify(server.requests[2].messages)).not.toContain("a long answer")
  })
})

describe("output formats", () => {
  const usage = { input: 100, output: 10 }

  test("json has goose's messages and totals", async () => {
    const { agent } = await newUser(
      [
        { ...call("read", { path: "a" }), usage },
        { text: "Done.", usage },
      ],
      { a: "content" },
    )
    const { stdout, stderr } = await agent("run", "-t", "go", "--output-format", "json")
    expect(stderr).toBe("")
    expect(JSON.parse(stdout)).toMatchObject({
      messages: [
        { role: "user", content: [{ type: "text", text: "go" }], metadata: { userVisible: true, agentVisible: true } },
        {
          role: "assistant",
          content: [
            { type: "toolRequest", toolCall: { status: "success", value: { name: "read", arguments: { path: "a" } } } },
          ],
        },
        { role: "user", content: [{ type: "toolResponse", toolResult: { value: { isError: false } } }] },
        { role: "assistant", content: [{ type: "text", text: "Done." }] },
      ],
      metadata: { status: "completed", total_tokens: 220, input_tokens: 200, output_tokens: 20 },
    })
  })

  test("a retried reply is printed once, in text and in stream-json", async () => {
    const reply = { text: "one two three four", deltas: 4 }
    const steps = [{ ...reply, cut: true }, reply]
    const { agent } = await newUser([...steps, ...steps, { ...reply, cut: true }, "other"])
    expect(await agent("run", "-t", "go")).toMatchObject({
      stdout: "one two three four\n",
      stderr: expect.stringContaining("Retrying"),
    })

    const events = lines((await agent("run", "-t", "go", "--output-format", "stream-json")).stdout)
    const fragments = events.filter(({ type }) => type === "message").map(({ message }) => message)
    expect(fragments.map(({ content }) => content[0].text).join("")).toBe(reply.text)
    expect(new Set(fragments.map(({ id }) => id)).size).toBe(1)
    expect(events.at(-1)).toMatchObject({ type: "complete", status: "completed" })

    expect((await agent("run", "-t", "go", "-q")).stdout).toBe("other\n")
  })

  test.each([
    ["a provider error", [{ status: 401, body: { error: { message: "Wrong key" } } }], [], 1, "failed", "Wrong key"],
    ["the turn limit", [call("read", { path: "." })], ["--max-turns", "1"], 3, "limit", "turn limit"],
    [
      "repetition",
      Array(2).fill(call("read", { path: "." })),
      ["--max-tool-repetitions", "1"],
      3,
      "limit",
      "same read call",
    ],
    ["the spending cap", [], ["--max-cost", "0"], 3, "limit", "spending cap"],
  ])("%s has its exit code and a matching status", async (_name, steps, flags, code, status, cause) => {
    const { agent } = await newUser([...steps, ...steps])
    const json = await agent("run", "-t", "go", ...flags, "--output-format", "json")
    expect(json).toMatchObject({ code, stderr: expect.stringContaining(cause) })
    expect(JSON.parse(json.stdout).metadata).toMatchObject({ status, error: expect.stringContaining(cause) })
    const stream = await agent("run", "-t", "go", ...flags, "--output-format", "stream-json")
    expect(lines(stream.stdout).slice(-2)).toMatchObject([{ type: "error" }, { type: "complete", status }])
  })

  test("a call that needs approval is refused at once, and the model and the result both say so", async () => {
    const { agent, cwd, server } = await newUser([call("shell", { command: "touch marker" }), "I could not."])
    const { stdout, stderr } = await agent("run", "-t", "go", "--mode", "supervise", "--output-format", "json")
    expect(existsSync(join(cwd, "marker"))).toBe(false)
    expect(server.requests[1].toolResults[0].text).toMatch(/^Refused/)
    expect(JSON.parse(stdout).metadata.refusals).toMatchObject([{ tool: "shell", title: "touch marker", by: "nobody" }])
    expect(stderr).toMatch(/refused: touch marker.*unsupervised/s)
  })
})

describe("settings", () => {
  test("flags beat the environment, which beats the config file; goose's names work", async () => {
    const { agent, start, home, server } = await newUser(["ok", "ok", "ok", "ok"], {}, { AGENT_MODEL: undefined })
    writeFiles(home, { ".config/agent/config.yaml": "\ufeff# mine\r\nGOOSE_MODEL: from-file\r\ncolour: red\r\n" })
    expect((await agent("run", "-t", "go")).stderr).toMatch(/config\.yaml:3: "colour" is not a setting/)
    await start(["run", "-t", "go"], { env: { GOOSE_MODEL: "from-goose" } }).done
    await start(["run", "-t", "go"], { env: { GOOSE_MODEL: "from-goose", AGENT_MODEL: "from-env" } }).done
    await start(["run", "-t", "go", "--model", "4"], { env: { AGENT_MODEL: "from-env" } }).done
    expect(server.requests.map(({ body }) => body.model)).toEqual(["from-file", "from-goose", "from-env", "4"])
  })

  test.each([
    "model: a\nmode: [oops\n",
    "model: a\nmax_turns: many\n",
    "model: a\npermissions:\n  deny: ['Bash(rm']\n",
    "model: a\npermissions:\n  denny: [Bash]\n",
  ])("a broken config names its file and line, and is kept: %j", async (text) => {
    const { agent, home } = await newUser()
    writeFiles(home, { ".config/agent/config.yaml": text })
    const { code, stderr } = await agent("run", "-t", "go")
    expect(code).not.toBe(0)
    expect(stderr).toMatch(/^error: .*config\.yaml:[23]: .*\n$/)
    expect(readFileSync(join(home, ".config/agent/config.yaml"), "utf8")).toBe(text)
  })

  test("help is a word too, unless a message follows it", async () => {
    const { agent } = await newUser()
    const [top, below, message] = await Promise.all(
      ["help", "help session list", "help me out"].map((line) => agent(...line.split(" "))),
    )
    expect(top).toMatchObject({ code: 0, stdout: expect.stringContaining("SUBCOMMANDS") })
    expect(below).toMatchObject({ code: 0, stdout: expect.stringContaining("--ascending") })
    expect(message.stderr).toContain("needs a terminal")
  })

  test("--version, --help and info need no key, and info shows none", async () => {
    const { agent, start } = await newUser()
    expect((await agent("--version")).stdout).toMatch(/^agent \d+\.\d+\.\d+\n$/)
    expect((await agent("run", "--help")).stdout).toContain("--max-tool-repetitions")
    const { stdout } = await start(["info", "-v"], { env: { AGENT_HOME: "/somewhere" } }).done
    expect(stdout).toMatch(/\/somewhere\/config\/config\.yaml.*\/somewhere\/data\/sessions\.db.*OPENAI_API_KEY: +set/s)
    expect(stdout).not.toContain(FAKE_KEY)
  })
})
