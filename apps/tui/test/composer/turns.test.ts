import { setTimeout as sleep } from "node:timers/promises"
import { newUser } from "@agent/testkit/cli"
import { keys } from "@agent/testkit/pty"
import { expect, test } from "vitest"
import { shell, write } from "../panels/start.ts"
import { compose, configure, lastRequest } from "./start.ts"

const { enter, ctrl, escape: esc, up, shiftTab } = keys
const ctrlEnter = "\x1b[13;5u"
const hanging = (word: string) => ({ text: `${word} ${"and so on ".repeat(4)}`, hang: true })

test("queued messages can be edited, follow a call's result, and come back when the turn is stopped", async () => {
  const waiting = shell("until [ -e go ]; do sleep 0.02; done")
  const user = await newUser([waiting, hanging("Alpha"), hanging("Beta"), hanging("Gamma")])
  const tui = await compose(user, { AGENT_MODE: "yolo" })
  await tui.press(`start${enter}`, "until [")
  await tui.press(`one${enter}two${enter}`, "Queued: one\n  Queued: two")
  await tui.write(up, "two")
  await tui.press(` more${enter}`, "Queued: one\n  Queued: two more")
  await tui.press(`/compact${enter}`, "has to wait")
  await tui.write("", "/compact")
  await tui.press(`${ctrl("u")}!touch go${enter}`, "Alpha")
  expect(user.server.requests[1].unpaired).toEqual([])
  expect(lastRequest(user)).toMatch(/"role":"tool".*one.*two more/)

  await tui.press(`three${enter}four${enter}five`, "Queued: four")
  await tui.write(esc, "three\nfour\nfive")
  await tui.idle()
  for (const [key, word] of [
    [ctrl("c"), "Beta"],
    [ctrl("d"), "Gamma"],
  ]) {
    await tui.press(enter, word)
    await tui.press(`later${enter}`, "Queued: later")
    await tui.write(key, "later")
    await tui.idle()
  }
  expect(user.server.requests).toHaveLength(4)
})

test.each([
  ["queue", [ctrlEnter, ctrl("x") + ctrl("s")], enter],
  ["steer", [enter, enter], ctrlEnter],
])("with while_running: %s, one key steers and the other queues", async (setting, steerKeys, queueKey) => {
  const user = await newUser([hanging("Alpha"), hanging("Beta"), hanging("Gamma")])
  configure(user, `while_running: ${setting}\n`)
  const tui = await compose(user)
  await tui.press(`start${enter}`, "Alpha")
  await tui.press(`left${steerKeys[0]}`, "Beta")
  await tui.press(`right${steerKeys[1]}`, "Gamma")
  await tui.press(`later${queueKey}`, "Queued: later")
  expect(user.server.requests.map(({ userTexts }) => userTexts.at(-1))).toEqual(["start", "left", "right"])
})

test("an approval takes nothing from the draft, each stopping key rejects it, and a failed turn loses no message", async () => {
  const gate = Promise.withResolvers()
  const failure = Promise.withResolvers()
  const asking = (name: string) => write(`${name}.txt`, "new")
  const user = await newUser([
    () => gate.promise,
    "One.",
    asking("b"),
    "Two.",
    asking("c"),
    "Three.",
    () => failure.promise,
  ])
  const tui = await compose(user, { AGENT_MODE: "supervise" })
  await tui.write(`start${enter}wait`, "wait")
  gate.resolve(asking("a"))
  await tui.see("a.txt")
  await tui.see(/deny|reject/i)
  await tui.press(`yes, and then${enter}${esc}`, "One.")
  expect(tui.draft()).toMatch(/^wait/)
  expect(user.server.requests[1].toolResults[0].text).toMatch(/denied|refused|declined|rejected/i)
  for (const [key, name, reply] of [
    [ctrl("c"), "b.txt", "Two."],
    [ctrl("d"), "c.txt", "Three."],
  ]) {
    await tui.idle()
    await tui.press(`next${enter}`, new RegExp(`${name}.*(deny|reject)`, "is"))
    await tui.press(key, reply)
    expect(user.server.requests.at(-1).toolResults.at(-1).text).toMatch(/denied|refused|declined|rejected/i)
  }
  await tui.idle()
  tui.type("fail", enter)
  await expect.poll(() => user.server.requests.length, { timeout: 20_000 }).toBe(7)
  await tui.press(`precious${enter}`, "Queued: precious")
  failure.resolve({ status: 400, body: { error: { message: "No good" } } })
  await tui.write("", "precious")
})

test("while idle, a second press must be the same key and come within two seconds", async () => {
  const tui = await compose(await newUser(["Done."]))
  await tui.say("hello", "Done.")
  await tui.write("x", "x")
  await tui.write(keys.backspace, "")
  await tui.press(esc, "Press Esc again to rewind")
  await tui.press(esc, /▸ .*hello/)
  await tui.write(esc, "")
  await tui.see("Cancelled.")
  await tui.write("draft", "draft")
  await tui.press(ctrl("c"), "Press Ctrl+C again to quit")
  expect(tui.draft()).toBe("")
  await tui.press(ctrl("d"), "Press Ctrl+D again to quit")
  await sleep(2100)
  await tui.write(`${ctrl("d")}alive`, "alive")
  tui.type(ctrl("d"), ctrl("d"))
  expect(await tui.exited).toBe(0)
})

test("a queue that a crash left behind is taken back by Esc and cleared by Ctrl+C", async () => {
  const user = await newUser([hanging("Alpha")])
  const first = await compose(user)
  await first.press(`start${enter}`, "Alpha")
  await first.press(`one${enter}two${enter}`, "Queued: two")
  process.kill(first.pid, "SIGKILL")
  await first.exited
  const tui = await compose(user, {}, ["--resume"])
  await tui.see("Queued: two")
  await tui.write(esc, "two")
  await tui.write(ctrl("u"), "")
  tui.type(ctrl("c"))
  await tui.gone("Queued")
  tui.type(ctrl("c"))
  expect(await tui.exited).toBe(0)
})

test("Shift+Tab goes through the modes, and unsupervised takes a second press", async () => {
  const tui = await compose(await newUser())
  const offer = "Press Shift+Tab again to run unsupervised"
  for (const mode of ["supervise", "accept-edits", "plan"]) await tui.press(shiftTab, `Mode: ${mode}.`)
  await tui.press(shiftTab, offer)
  await tui.press("x", /plan +test-model/)
  await tui.press(shiftTab, offer)
  await tui.press(esc, "Mode: auto.")
  await tui.press(shiftTab.repeat(5), "Mode: unsupervised.")
  await tui.press(shiftTab, "Mode: auto.")
})

test("the session picker opens during a turn, and a switch asks before it stops that", async () => {
  const user = await newUser(["Older reply.", hanging("Alpha")])
  await user.agent("run", "-t", "older session")
  const tui = await compose(user)
  await tui.press(`start${enter}`, "Alpha")
  await tui.press(ctrl("s"), "Which session?")
  await tui.press(enter, "Stop the running turn and switch?")
  await tui.press(`n${enter}`, /Stayed in this session[\s\S]*Esc stops/)
  await tui.press(`unsent${enter}/sessions older${enter}`, "Stop the running turn and switch?")
  await tui.press(`y${enter}`, "Older reply.")
  await tui.idle()
  await tui.write("", "unsent")
  expect(user.server.requests).toHaveLength(2)
})
