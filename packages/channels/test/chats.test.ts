import { textOf } from "@agent/core"
import { expect, test, vi } from "vitest"
import { revokePairing } from "../src/admin.ts"
import { CONTINUATION, fatesIn } from "../src/chat/recovery.ts"
import { PNG } from "./contract.ts"
import { fakeTelegram } from "./fakes/telegram.ts"
import { heard, running, until } from "./rig.ts"

async function chat() {
  const far = await fakeTelegram()
  const user = await running(far)
  const ask = (text, reply) => far.say("ann", text).then(() => heard(far, reply))
  return { ...user, far, ask }
}

test("commands come from the registry, less those for a terminal or with a secret", async () => {
  const { far, ask, said, model, terminal, sent } = await chat()
  expect((await ask("/help", "/abort")).text).not.toMatch(/\/cls|\/channels/)
  await ask("/cls", "only in a terminal")
  await ask("/CHANNELS setup slack token=xoxb-1", "replace the secret")
  await ask("/key", "must not pass through a chat")
  await ask("/nothing", "no command /nothing")
  await ask("/name", "Who?")
  await ask("Ann", "Hello Ann")
  await far.say("ann", "/name")
  await until(() => expect(sent("Who?")).toBe(2))
  await ask("/abort", "Cancelled.")
  await ask("/slow", "waiting")
  await far.say("ann", "/abort")
  await ask(`the token is ${far.secret}`, "echo the token")
  await ask("/new", "starts a new session")
  await ask("two", "echo two")
  expect((await said()).map((each) => each.length)).toEqual([1, 1])
  expect(JSON.stringify([model.requests, await terminal.records.list("channel-inbox:telegram")])).not.toMatch(
    /made-up|xoxb/,
  )
  expect(await terminal.client.list({ kind: "gateway" })).toMatchObject(Array(2).fill({ name: "Telegram: ann" }))
})

test("a message that waits behind a turn that fails is still run, and one behind /abort is not", async () => {
  const { far, ask, hold, said, waiting } = await chat()
  const failing = hold(new Error("No credit"))
  await far.say("ann", "one")
  await failing.reached
  await far.say("ann", "two")
  await ask("/help", "/abort")
  failing.release()
  await Promise.all([heard(far, "The turn failed. No credit"), heard(far, "echo two")])
  const stopped = hold()
  await far.say("ann", "three")
  await stopped.reached
  await far.say("ann", "four")
  await ask("/abort", "Stopped.")
  await waiting(0)
  expect(await said()).toEqual([["one", "two", "three"]])
})

test("a draining server finishes its turn, takes the answer that it needs, and keeps new messages for the next", async () => {
  const { far, ask, steps, server, serve, launches, said, waiting } = await chat()
  steps.push({ call: { name: "launch" } }, "done")
  await ask("one", "Allow this?")
  server.drain()
  await far.say("ann", "two")
  await ask("yes", "done")
  await waiting(1)
  await server.stop()
  expect([await said(), launches]).toEqual([[["one"]], [1]])
  await serve()
  await heard(far, "echo two")
})

test("a turn that a restart cuts goes on once, and what was queued behind it runs", async () => {
  const { far, ask, hold, server, serve, said, sent, waiting } = await chat()
  const [first, second] = [hold(), hold()]
  await far.say("ann", "one")
  await first.reached
  await far.say("ann", "two")
  await ask("/help", "/abort")
  await server.stop()
  const next = await serve()
  await second.reached
  await next.stop()
  await serve()
  await Promise.all([heard(far, "restarted twice"), heard(far, "echo two"), waiting(0)])
  expect([await said(), sent("Stopped")]).toEqual([[["one", CONTINUATION, "two"]], 0])
})

test("the log tells what became of each message, even of several with one text", () => {
  const content = [{ type: "text", text: "yes" }]
  const said = (seq) => ({ seq, type: "message", message: { role: "user", content } })
  const fateOf = fatesIn([said(1), said(3), { seq: 4, type: "turn-end", status: "completed" }, said(5)], [{ content }])
  const fates = [1, 2, 3, 4].map(() => fateOf({ after: 2, text: "yes", kind: "message" }))
  expect(fates).toEqual(["answered", "cut", "queued", "missing"])
})

test("a message waits for a session that a terminal has, and what was said there stays there", async () => {
  const { far, ask, server, serve, terminal, sent, model, waiting } = await chat()
  await ask("one", "echo one")
  await waiting(0)
  await server.stop()
  const [{ id }] = await terminal.client.list({ kind: "gateway" })
  await terminal.client.open({ resume: id })
  await terminal.client.prompt(id, "private")
  await serve()
  await ask("two", "open in another agent")
  await terminal.client.close(id)
  await heard(far, "echo two")
  expect([sent("private"), model.requests.at(-1).messages.map(textOf)]).toEqual([
    0,
    expect.arrayContaining(["private"]),
  ])
})

test("somebody who is revoked in mid-turn gets no reply, and is a stranger again", async () => {
  const { far, hold, terminal, env, sent, waiting } = await chat()
  const turn = hold()
  await far.say("ann", "one")
  await turn.reached
  await revokePairing(terminal.records, env, "telegram", "101")
  turn.release()
  await waiting(0)
  await far.say("ann", "two")
  await until(() => expect(sent("pairing approve")).toBe(2))
  expect(sent("released")).toBe(0)
})

test("a file that is too large is named, and the message goes on without it", async () => {
  const { far } = await chat()
  await far.say("ann", "big", { file: { name: "film.mp4", bytes: Buffer.alloc(20_000_001) } })
  expect((await heard(far, "echo big")).text).toContain("film.mp4 was not received: it is over 20 MB")
})

test("an image that was cut short is kept as a file, and not sent as an image", async () => {
  const { far, model } = await chat()
  await far.say("ann", "look", { file: { name: "dot.png", bytes: PNG.subarray(0, 45) } })
  expect((await heard(far, "echo look")).text).toContain("dot.png")
  expect(
    model.requests
      .at(-1)
      .messages.at(-1)
      .content.map(({ type }) => type),
  ).toEqual(["text"])
})

test("a session is let go of after an idle hour, and taken up again by the next message", async () => {
  const { ask, terminal, said, waiting } = await chat()
  await ask("one", "echo one")
  await waiting(0)
  const [{ id }] = await terminal.client.list({ kind: "gateway" })
  const { now } = Date
  using _later = vi.spyOn(Date, "now").mockImplementation(() => now() + 3_700_000)
  await until(() => terminal.client.open({ resume: id }))
  await terminal.client.close(id)
  await ask("two", "echo two")
  expect(await said()).toEqual([["one", "two"]])
})
