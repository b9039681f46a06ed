import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { newUser } from "@agent/testkit/cli"
import { commitAll, git } from "@agent/testkit/git"
import { agentInTmux } from "@agent/testkit/tmux"
import { expect, test } from "vitest"

const PATIENCE = { timeout: 20_000 }
const files = {
  ".gitignore": "node_modules/\n",
  "package.json": JSON.stringify({ scripts: { test: "check" } }),
  "node_modules/.bin/check": "#!/bin/sh\ngrep -qx good answer\n",
}

/** Each model writes its own name as the answer. */
const byModel = ({ body, toolResults }) =>
  toolResults.length > 0 ? "Wrote it." : { calls: [{ name: "write", input: { path: "answer", content: body.model } }] }

async function project(step = byModel) {
  const user = await newUser(Array(20).fill(step), files)
  commitAll(user.cwd)
  chmodSync(join(user.cwd, "node_modules/.bin/check"), 0o755)
  // What is discarded goes in its own time.
  const copies = () =>
    readdirSync(join(user.cwd, ".agents/worktrees/.copies")).filter((name) => !name.endsWith(".discarded"))
  const leftovers = () => [...git(user.cwd, "worktree", "list").split("\n").slice(1), ...copies()]
  return { ...user, leftovers, answer: join(user.cwd, "answer") }
}

test("the model whose attempt passes npm test in the sandbox wins, and a later run rewinds it", async () => {
  const user = await project()
  const models = ["--attempt-model", "bad", "--attempt-model", "openai/good"]
  const run = await user.agent("run", "--attempts", "2", "--gate", "npm test", ...models, "-t", "/answer it")
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("Attempt 2 (openai/good) passed. Applied") })
  expect([readFileSync(user.answer, "utf8"), user.leftovers()]).toEqual(["good", []])
  expect(await user.agent("run", "--resume", "-t", "/rewind 1 --yes")).toMatchObject({ code: 0 })
  expect(existsSync(user.answer)).toBe(false)
})

test("when no attempt passes, the exit code and the JSON say so", async () => {
  const user = await project()
  const run = await user.agent("run", "--attempts", "1", "--gate", "false", "-t", "Try", "--output-format", "json")
  expect([run.code, JSON.parse(run.stdout).metadata.status, existsSync(user.answer)]).toEqual([1, "failed", false])
})

test.each([
  [["--gate", "true", "--goal", "x"], "--goal"],
  [["--gate", "true", "--recipe", "x"], "--recipe"],
  [[], "need a gate"],
])("--attempts with %j is wrong usage", async (flags, message) => {
  const run = await (await newUser()).agent("run", "--attempts", "2", "-t", "Try", ...flags)
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
})

test("Ctrl+C removes the worktrees at once, and after kill -9 the next run does", async () => {
  const user = await project({ text: "Working on it", hang: true })
  async function end(signal, requests) {
    const { child, done } = user.start(["run", "--attempts", "2", "--gate", "true", "-t", "Try"])
    await expect.poll(() => user.server.requests.length, PATIENCE).toBe(requests)
    child.kill(signal)
    return (await done).code
  }
  expect([await end("SIGINT", 2), user.leftovers()]).toEqual([130, []])
  await end("SIGKILL", 4)
  expect(user.leftovers()).not.toEqual([])
  await user.agent("run", "-t", "/board")
  expect(user.leftovers()).toEqual([])
})

test.each([
  ["the TUI", []],
  ["the line interface", ["session"]],
])("/attempts and /board work in %s", async (_name, args) => {
  const user = await project()
  const pane = agentInTmux(user, ...args, "--model", "good")
  async function enter(line, expected) {
    pane.type(line)
    await pane.see(line.slice(-12))
    pane.press("Enter")
    await pane.see(expected)
  }
  await pane.see("good")
  await enter("/attempts 2 --gate 'test -s answer' Answer it", /Attempt \d passed\. Applied/)
  user.server.load([
    { calls: [{ name: "write", input: { path: "more", content: "by card\n" } }] },
    "Did it.",
    "It ended.",
  ])
  await enter("/board add Write more", /Added c_/)
  const [id] = /c_\w{8}/.exec(pane.screen())
  await enter(`/board run ${id}`, "It ended.")
  await enter(`/board apply ${id}`, "Applied the changes to more")
  expect(git(user.cwd, "status", "--porcelain")).toBe("?? answer\n?? more")
})

test("agent run waits for a card, and its exit code says whether the card is done", async () => {
  const user = await project()
  const [id] = /c_\w{8}/.exec((await user.agent("run", "-t", "/board add Answer")).stdout)
  const board = (line) => user.agent("run", "-t", `/board ${line} ${id}`)
  expect(await board("run")).toMatchObject({ code: 0, stdout: expect.stringContaining("not applied yet: answer") })
  expect(await board("apply")).toMatchObject({ code: 0 })
  expect(readFileSync(user.answer, "utf8")).toBe("test-model")
  user.server.load([])
  expect(await board("run")).toMatchObject({ code: 1, stderr: expect.stringContaining("is not done") })
})
