import { readdirSync } from "node:fs"
import { join } from "node:path"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { commitAll, git } from "@agent/testkit/git"
import { expect, test } from "vitest"
import { crew, forever, PATIENCE, writing } from "./board-crew.ts"
import { shell } from "./product.ts"

function leftovers(cwd) {
  const worktrees = git(cwd, "worktree", "list").split("\n").slice(1)
  const references = git(cwd, "for-each-ref").split("\n").slice(1)
  // What is discarded goes in its own time.
  const copies = readdirSync(join(cwd, ".agents/worktrees/.copies")).filter((name) => !name.endsWith(".discarded"))
  return [...worktrees, ...references, ...copies]
}

test("the first attempt to pass every gate is applied, the others are cancelled, and /rewind takes it back", async () => {
  const failed = Promise.withResolvers()
  async function worker({ attempt, signal }) {
    if (attempt === 3) await forever(signal)
    if (attempt === 2) await failed.promise
    return [writing("answer", attempt === 2 ? "right" : "wrong")]
  }
  const { agent, cwd, command, content, events } = await crew({ files: { ".gitignore": "deps\n" }, worker })
  writeFiles(cwd, { expected: "right", "deps/check": "cmp answer expected" })
  await agent.client.subscribe(agent.id, (event) => event.text?.startsWith("Attempt 1 failed") && failed.resolve())
  expect(await command(`/attempts 3 --gate 'touch report' --gate "sh deps/check" Answer`)).toContain("Attempt 2 passed")
  expect(["answer", "report"].map(content)).toEqual(["right", undefined])
  expect(leftovers(cwd)).toEqual([])
  expect(events.findLast(({ type }) => type === "sidebar")).toEqual({ type: "sidebar", id: "attempts" })
  await expect(command("/retry")).rejects.toThrow("no message")
  expect(await command("/rewind 1 --code --yes")).not.toContain(".copies")
  expect(git(cwd, "status", "--porcelain")).toBe("?? expected")
})

test("when none passes, each says why: a failed gate, a hung one, no change, a broken model", async () => {
  const worker = ({ attempt }) =>
    [() => [writing("gate", "echo boom; exit 7")], () => [writing("gate", "sleep 600")], () => []][attempt - 1]?.() ??
    Promise.reject(new Error("The model broke."))
  const { cwd, command } = await crew({ worker })
  const error = await command("/attempts 4 --gate 'test ! -e gate || sh gate' --gate-timeout 3 Try").catch((e) => e)
  expect(error.message).toMatch(/No attempt passed.*boom.*status 7.*Timed out.*changed nothing.*The model broke/s)
  expect([git(cwd, "status", "--porcelain"), leftovers(cwd)]).toEqual(["", []])
})

test("the agent is told what was applied, unless that has been rewound", async () => {
  const { agent, parent, command } = await crew({ worker: () => [writing("a", "1")] })
  async function isTold() {
    parent.steps.push("ok")
    await agent.run("go")
    return JSON.stringify(parent.requests.at(-1)).includes("Applied the changes to a")
  }
  await command("/attempts 1 --gate true Try")
  expect(await isTold()).toBe(true)
  await command("/rewind 2 --yes")
  expect(await isTold()).toBe(false)
})

test("a gate runs under the session's mode", async () => {
  const options = { worker: () => [writing("a", "1")], flags: { mode: "accept-edits" } }
  const alone = await crew(options)
  await expect(alone.command("/attempts 1 --gate 'cp a b' Try")).rejects.toThrow("nobody is here")
  const attended = await crew({ ...options, answer: "once" })
  await attended.command("/attempts 1 --gate 'cp a b' Try")
  expect(attended.asked).toMatchObject([{ title: "Subagent attempt 1: cp a b" }])
  expect(attended.content("a")).toBe("1")
})

test("an uncommitted file that a rule hides by its full path does not reach a copy", async () => {
  const cwd = commitAll(temporaryFolder())
  writeFiles(cwd, { secret: "1", open: "1" })
  const flags = { mode: "unsupervised", permissions: { deny: [`Read(/${cwd}/secret)`] } }
  const { command, content } = await crew({ cwd, flags, worker: () => [shell("ls > seen")] })
  await command("/attempts 1 --gate true Try")
  expect(content("seen")).toBe("open\nseen\n")
})

test("when every attempt stops at a limit, so does the command", async () => {
  const { command } = await crew({ flags: { mode: "unsupervised", max_turns: 1 }, worker: () => [writing("a", "1")] })
  await expect(command("/attempts 1 --gate true Try")).rejects.toMatchObject({ code: "limit" })
})

test("a winner that conflicts with the user's own edit is kept, and can be applied later", async () => {
  function worker() {
    writeFiles(team.cwd, { a: "mine" })
    return [writing("a", "theirs")]
  }
  const team = await crew({ worker })
  const { message } = await team.command("/attempts 1 --gate true Try").catch((error) => error)
  const name = /Nothing was applied.*\/attempts apply (\S+)/s.exec(message)[1]
  expect(team.content("a")).toBe("mine")
  expect(await team.command(`/attempts show ${name}`)).toContain("+theirs")
  git(team.cwd, "clean", "-f", "a")
  await team.command(`/attempts apply ${name}`)
  expect([team.content("a"), leftovers(team.cwd)]).toEqual(["theirs", []])
  await expect(team.command(`/attempts drop ${name}`)).rejects.toThrow("keeps no attempt")
})

test("closing the session stops the attempts and removes their worktrees", async () => {
  const { agent, cwd, child, command } = await crew({ worker: ({ signal }) => forever(signal) })
  const running = command("/attempts 2 --gate true Try").catch((error) => error)
  await expect.poll(() => child.requests.length, PATIENCE).toBe(2)
  await agent.close()
  expect(leftovers(cwd)).toEqual([])
  expect(await running).toBeInstanceOf(Error)
})

test("attempts are refused outside a repository, and in plan mode", async () => {
  const line = "/attempts 2 --gate true Try"
  await expect((await crew({ cwd: temporaryFolder() })).command(line)).rejects.toThrow("need a git repository")
  await expect((await crew({ flags: { mode: "plan" } })).command(line)).rejects.toThrow("plan mode")
})
