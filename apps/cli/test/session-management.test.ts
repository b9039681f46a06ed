import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { FAKE_KEY, newUser } from "@agent/testkit/cli"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { commitAll } from "@agent/testkit/git"
import { expect, test } from "vitest"

const legacy = (description: string, folder: string, created: number, text = "Hello") =>
  [
    { description, working_dir: folder },
    { role: "user", created, content: [{ type: "text", text }] },
  ]
    .map((line) => JSON.stringify(line))
    .join("\n")

const files = {
  "old/a.jsonl": legacy("project-a", "/work/Ünï", 1_700_000_000, "数据库 \u001b[2J migration"),
  "old/b.jsonl": legacy("project-b", "/work/other", 1_700_000_100),
}

const sent = (user) => JSON.stringify(user.server.requests.at(-1).body)

test("an import goes on past a folder with no sessions", async () => {
  const { agent } = await newUser([], { ...files, "empty/notes.txt": "" })
  const { code, stdout, stderr } = await agent("session", "import", "empty", "old")
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*empty/)])
  expect(stdout).toContain("2 sessions imported")
})

test("imported sessions are listed, searched and removed", async () => {
  const { agent } = await newUser([], files)
  const names = async (...flags) =>
    JSON.parse((await agent("session", "list", "-f", "json", ...flags)).stdout).map(({ name }) => name)
  expect((await agent("session", "import", "old")).stdout).toContain("2 sessions imported")
  expect((await agent("session", "list", "-l", "1")).stdout).toMatch(
    /^Available sessions:\n\d{8}_2 - project-b - 2023-11-14 22:15:00 UTC - \/work\/other\n$/,
  )
  expect(await names("--ascending")).toEqual(["project-a", "project-b"])
  expect(await names("-w", "üNÏ")).toEqual(["project-a"])
  expect((await agent("session", "search", "数据")).stdout).toMatch(
    /project-a.*\n {2}1 message: 数据库 ␛\[2J migration/,
  )

  const refusals = await Promise.all([
    agent("session", "list", "-w"),
    agent("session", "remove", "-r", "project-.*"),
    agent("session", "remove", "-r", "(", "--yes"),
    agent("session", "remove", "--path", "none.jsonl", "--yes"),
  ])
  expect(refusals.map(({ code }) => code)).toEqual([2, 2, 2, 1])
  expect((await agent("session", "remove", "--path", "old/a.jsonl", "-y")).stdout).toMatch(
    /project-a.*Removed 1 session/s,
  )
  expect(await names()).toEqual(["project-b"])
})

test("an export and a report are private, and hold no key", async () => {
  const user = await newUser(["Noted."], files)
  mkdirSync(join(user.home, ".config/agent"), { recursive: true })
  await user.agent("run", "-n", "keys", "-t", `Use ${FAKE_KEY}`)
  writeFileSync(join(user.home, ".config/agent/config.yaml"), "broken: [\napi_key: hunter2\n")
  await user.agent("session", "export", "-n", "keys", "--format", "yaml", "-o", "out")
  await user.agent("session", "diagnostics", "-n", "keys", "-o", "report")
  for (const file of ["out", "report"].map((name) => join(user.cwd, name))) {
    expect(readFileSync(file, "utf8")).toMatch(/Use \[provider key hidden\].*Noted/s)
    expect(statSync(file).mode & 0o777).toBe(0o600)
  }
  expect(JSON.parse(readFileSync(join(user.cwd, "report"), "utf8")).config.configYaml).toContain("api_key: [redacted]")
  expect((await user.agent("session", "export", "--path", "old/b.jsonl")).stdout).toMatch(
    /^# Session Export: project-b/,
  )
})

test("a report names the enabled extensions, and holds the prompt, its own logs, the jobs and their recipes with no secret", async () => {
  const parameters = [{ key: "api_key", input_type: "string", requirement: "required" }]
  const recipe = JSON.stringify({ title: "T", description: "D", prompt: `Count bees with ${FAKE_KEY}`, parameters })
  const user = await newUser([{ calls: [{ name: "read", input: { path: "r.json" } }] }, "ok", "other"], {
    "r.json": recipe,
    "AGENTS.md": `Be brief with ${FAKE_KEY}`,
    ".agents/config.yaml": "max_turns: 9",
  })
  const extensions = { todo: { type: "builtin" }, memory: { type: "builtin", enabled: false } }
  writeFiles(user.home, { ".config/agent/config.yaml": JSON.stringify({ extensions }) })
  await user.agent("run", "-n", "a", "-t", "hi")
  await user.agent("run", "-t", "another session")
  await user.agent(..."schedule add --id bees --cron @daily --recipe-source r.json --params api_key=hunter2".split(" "))
  await user.agent("session", "diagnostics", "-n", "a", "-o", "report")
  const report = readFileSync(join(user.cwd, "report"), "utf8")
  expect(JSON.parse(report)).toMatchObject({
    extensions: { enabled: ["todo"] },
    schedule: [{ id: "bees", cron: "@daily" }],
    scheduledRecipes: [{ content: expect.stringContaining("Count bees") }],
    config: { otherFiles: [{ configYaml: "max_turns: 9" }] },
    prompts: expect.arrayContaining([{ name: expect.any(String), content: expect.stringContaining("Be brief") }]),
    errors: [],
  })
  const types = (files) => files.flatMap(({ content }) => content.split("\n")).map((line) => JSON.parse(line).type)
  expect(types(JSON.parse(report).logs.cli)).toContain("tool_call")
  expect(types(JSON.parse(report).logs.llm)).toEqual(["llm_call", "llm_call"])
  for (const secret of [FAKE_KEY, "hunter2"]) expect(report).not.toContain(secret)
})

test("--path opens a file or keeps a conversation under its name, and --fork --edit carries on in a changed copy", async () => {
  const user = await newUser(["one", "two", "three", "four", "five", "six"], files, {
    EDITOR: "sed -i.bak s/apples/pears/",
  })
  await user.agent("run", "-r", "--path", "old/b.jsonl", "-t", "first")
  await user.agent("run", "-r", "--path", "old/b.jsonl", "-t", "second")
  expect(sent(user)).toMatch(/Hello.*first.*one.*second/)

  expect((await user.agent("run", "-r", "--path", "new.jsonl", "-t", "x")).stderr).toContain("no session at")
  await user.agent("run", "--path", "new.jsonl", "-t", "apples")
  await user.agent("run", "-r", "--fork", "--edit", "-t", "in the copy")
  expect(sent(user)).toMatch(/pears.*three.*in the copy/)
  await user.agent("run", "-r", "--path", "./new.jsonl", "-t", "again")
  expect(sent(user)).toMatch(/apples.*three.*again/)
  expect(sent(user)).not.toMatch(/Hello|in the copy/)
  expect(readFileSync(join(user.cwd, "new.jsonl"), "utf8")).toMatch(/apples.*three.*again.*five/s)
  expect(readFileSync(join(user.cwd, "old/b.jsonl"), "utf8")).toBe(files["old/b.jsonl"])
})

test("a project that is renamed and gains its first commit resumes where it now is, from the data folder that XDG names", async () => {
  const data = temporaryFolder()
  const user = await newUser(["one", "two"], { "before/a": "" }, { XDG_DATA_HOME: data })
  const [before, after] = [join(user.cwd, "before"), join(user.cwd, "after")]
  await user.start(["run", "-t", "apples"], { cwd: before }).done
  renameSync(before, after)
  commitAll(after)
  expect((await user.start(["run", "-r", "-t", "more"], { cwd: after }).done).stderr).toContain(`now runs in ${after}`)
  expect(sent(user)).toMatch(/apples.*more/)
  expect(existsSync(join(data, "agent/sessions.db"))).toBe(true)
})
