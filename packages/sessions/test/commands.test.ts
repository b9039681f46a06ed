import { once } from "node:events"
import { readFileSync, statSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { textOf, tool, transcriptOf } from "@agent/core"
import { expect, onTestFinished, test, vi } from "vitest"
import { allText, expectValid } from "../../core/test/support.ts"
import { gooseExport, said, workplace } from "./support.ts"

const KEY = "an-unremarkable-provider-key"

test("/new keeps the old session, and /resume finds one by id, title or picker", async () => {
  const { open, saved, library } = await workplace()
  const [login, logout] = [await saved("Fix the Login"), await saved("Fix the logout")]
  const answer = vi.fn(({ choices }) => choices.at(-1).value)
  const { agent } = await open([], { answer })
  const target = async (line) => (await agent.command(line)).command.switchTo
  expect([await target(`/resume ${logout}`), await target("/resume login")]).toEqual([logout, login])
  expect(answer).not.toHaveBeenCalled()
  expect([await target("/sessions"), await target("/resume fix")]).toEqual([login, login])
  expect(answer.mock.calls[0][0]).toMatchObject({ topic: "session", choices: [{ value: logout }, { value: login }] })
  await expect(target("/resume nothing")).rejects.toThrow("No session has")

  const fresh = await agent.open({ resume: await target("/new") })
  expect(await fresh.history()).toEqual([])
  await fresh.close()
  await agent.close()
  expect(await library.list()).toHaveLength(2)
})

test("/resume carries on in this folder a session whose own is gone", async () => {
  const { open, importFile, cwd } = await workplace()
  await importFile("a.json", gooseExport([said("user", "hi")]))
  const { agent } = await open([])
  const { switchTo } = (await agent.command("/resume from goose")).command
  expect((await agent.client.open({ resume: switchTo })).info.cwd).toBe(cwd)
})

test("/clear asks first, and the log keeps what it cleared", async () => {
  const { open } = await workplace()
  const { agent, model, session, shown } = await open(["one", "two"], { answer: () => false })
  await agent.run("first")
  expect(await shown("/clear")).toBe("Nothing was cleared.")
  await shown("/clear --yes")
  await agent.run("second")
  expect(model.requests[1].messages.map(textOf)).toEqual(["second"])
  expect(JSON.stringify(await session.log())).toContain('"first"')
})

test("/delete removes the session at once, and moves only a terminal to a new one", async () => {
  const { open, library } = await workplace()
  const { agent, shown } = await open(["one"])
  await agent.run("first")
  await expect(shown("/delete")).rejects.toThrow("--yes")
  await expect(shown("/delete other --yes")).rejects.toThrow('does not take "other"')
  await shown("/delete --yes")
  expect(await library.list()).toEqual([])
  await expect(agent.run("more")).rejects.toThrow("has been deleted")

  const second = await agent.open({ name: "second" })
  const { command } = await agent.client.send(second.id, "/delete -y", { capabilities: ["terminal"] })
  await agent.close()
  expect(await library.list()).toMatchObject([{ id: command.switchTo }])
})

test("/rename, /recap and /btw make side calls that are counted, and that leave the history alone", async () => {
  const { open, library } = await workplace()
  const running = Promise.withResolvers()
  const wait = tool({
    name: "wait",
    description: "Waits",
    input: {},
    readOnly: true,
    run: () => new Promise(running.resolve),
  })
  const steps = [{ call: { name: "wait", input: {} } }, "ASIDE", "done", "Did\nthings", '"A title"']
  const { agent, model, session, shown } = await open(steps, { tools: [wait] })
  const turn = agent.run("first")
  const finish = await running.promise
  expect(await shown("/btw why?")).toBe("ASIDE")
  finish("waited")
  await turn
  expect(allText(model.requests[1])).toMatch(/first.*why\?/)
  expectValid(model.requests[2])
  expect(allText(model.requests[2])).not.toMatch(/why|ASIDE/)
  expect(await shown("/recap")).toBe("Did things")
  await shown("/rename")
  expect(session.info().name).toBe("A title")
  await shown("/rename  修正 it's")
  expect(await library.list()).toMatchObject([{ name: "修正 it's" }])
  expect((await session.log()).flatMap(({ purpose }) => purpose ?? [])).toEqual(["btw", "recap", "title"])
})

test("/export hides keys, writes privately, and overwrites only when told to", async () => {
  const { open, cwd } = await workplace()
  const { agent, shown } = await open(["one"], { secrets: [KEY] })
  await agent.run(`my key is ${KEY}`)
  const file = join(cwd, "my notes.json")
  writeFileSync(file, "precious", { mode: 0o644 })
  await expect(shown("/export my notes.json")).rejects.toThrow("Overwrite")
  expect(readFileSync(file, "utf8")).toBe("precious")
  await shown('/export "my notes.json" --yes')
  expect(JSON.parse(readFileSync(file, "utf8")).conversation[0].content[0].text).toBe("my key is [provider key hidden]")
  expect(statSync(file).mode & 0o777).toBe(0o600)
  await shown("/export")
  expect(readFileSync(join(cwd, `session-${agent.id}.md`), "utf8")).toMatch(/### User:.*### Assistant:\n\none/s)
  await expect(shown("/export none/a.md")).rejects.toThrow("Could not write")
})

test("/status says what it does not know, and /release-notes shows this version's", async () => {
  const { open, home, cwd } = await workplace()
  const changelog = join(home, "CHANGELOG.md")
  writeFileSync(changelog, "# agent\r\n\r\n## 1.2.3\r\n\r\nNewer.\r\n\r\n## 1.2.2\r\n\r\nOlder.\r\n")
  const { agent, shown } = await open(["one"], { release: { version: "1.2.3", changelog } })
  await agent.run("first")
  expect(await shown("/status")).toMatch(new RegExp(`${agent.id} · first.*${cwd}.*Mode: +auto.*Cost: +unknown`, "s"))
  expect(await shown("/version")).toBe("agent 1.2.3")
  expect(await shown("/release-notes")).toBe("## 1.2.3\n\nNewer.")
  expect(await shown("/release-notes all")).toContain("Older.")
})

test("/feedback sends what it previewed once that is confirmed, and saves what it cannot send", async () => {
  const bodies = []
  const server = createServer(async (request, response) => {
    bodies.push(await text(request))
    response.writeHead(bodies.length > 1 ? 500 : 204).end()
  }).listen(0, "127.0.0.1")
  onTestFinished(() => void server.close())
  await once(server, "listening")
  const { open } = await workplace()
  const previews = []
  const { agent, shown } = await open(["one"], {
    secrets: [KEY],
    settings: { feedback_url: `http://127.0.0.1:${server.address().port}/` },
    onEvent: (event) => event.type === "view" && previews.push(event.view.text),
    answer: () => previews.length > 1,
  })
  await expect(shown("/good")).rejects.toThrow("no reply")
  await agent.run("private words")
  await shown("/bad wrong file")
  expect(await shown("/feedback slow")).toContain("dropped")
  expect(bodies).toEqual([])
  await shown(`/feedback it leaked ${KEY} and password=hunter2`)
  expect(bodies).toEqual([`${previews[1]}\n`])
  expect(bodies[0]).toContain("wrong file")
  expect(bodies[0]).not.toMatch(/unremarkable|hunter2|private words/)
  const failure = await shown("/feedback again --conversation --yes").catch((error) => error.message)
  expect(readFileSync(/answered 500. It is saved in (.*)/.exec(failure)[1], "utf8")).toContain("private words")
})

test("/feedback previews the start of a long report, which can be read whole until it is dropped", async () => {
  const { open } = await workplace()
  const views = []
  const read = []
  let file = ""
  const { agent, shown } = await open(["one"], {
    onEvent: (event) => event.type === "view" && views.push(event.view),
    answer({ message }) {
      file = /is in (.*)/.exec(message)[1]
      return read.push(readFileSync(file, "utf8")) > 1
    },
  })
  await agent.run(`${"many words ".repeat(3000)}password=hunter2 the end`)
  expect(await shown("/feedback slow --conversation")).toContain("dropped")
  expect(views[0].text).toContain('"feedback": "slow"')
  expect(views[0].text).not.toContain("the end")
  expect(read[0]).toContain("password=[redacted] the end")
  expect(() => readFileSync(file)).toThrow("ENOENT")
  expect(await shown("/feedback slow --conversation")).toBe(`Saved the report to ${file}`)
  expect(readFileSync(file, "utf8")).toBe(read[1])
})

test("after a compaction, the context's size is an estimate of the next request", async () => {
  const { open } = await workplace()
  const { agent, shown } = await open(["one", "A summary. ".repeat(100)])
  await agent.run("hello")
  await agent.command("/compact")
  const { contextTokens } = transcriptOf(await agent.client.snapshot(agent.id))
  expect(contextTokens).toBeGreaterThan(300)
  expect(await shown("/status")).toContain(`about ${contextTokens} `)
})

test("an imported conversation's size is an estimate until the first reply", async () => {
  const { open, importFile } = await workplace()
  const conversation = [said("user", "日本語で。".repeat(40)), said("assistant", "A reply. ".repeat(40))]
  const { info } = await importFile("a.json", gooseExport(conversation))
  const { agent, shown } = await open([{ text: "ok", usage: { inputTokens: 900, outputTokens: 7 } }], {
    resume: info.id,
  })
  const size = async () => transcriptOf(await agent.client.snapshot(agent.id)).contextTokens
  expect(await size()).toBeGreaterThan(240)
  expect(await shown("/status")).toContain(`about ${await size()} `)
  await agent.run("carry on")
  expect(await size()).toBe(907)
})

test("after a turn that ended on a result, the context's size adds that to the last count", async () => {
  const { open } = await workplace()
  const step = { call: { name: "none", input: {} }, usage: { inputTokens: 900, outputTokens: 7 } }
  const { agent, shown } = await open([step], { maxTurns: 1 })
  await agent.run("go").catch(() => undefined)
  expect(await shown("/status")).toMatch(/Context: +about 9[1-9]\d /)
})
