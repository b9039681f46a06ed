import { textOf } from "@agent/core"
import { standardSetup } from "@agent/standard"
import { writeFiles } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { fakeTelegram } from "../../channels/test/fakes/telegram.ts"
import { heard, rig, running } from "../../channels/test/rig.ts"
import { propose } from "./planning.ts"
import { read } from "./product.ts"

const setupFor = (env) => standardSetup({ env, trust: true })

async function chat() {
  const far = await fakeTelegram()
  const ask = (text, reply) => far.say("ann", text).then(() => heard(far, reply))
  return { ...(await running(far, { setupFor })), far, ask }
}

test("a plan is shown in the chat, revised by reply and approved by button", async () => {
  const { far, ask, steps, model } = await chat()
  steps.push(propose(), propose({ title: "Shorter" }), "All done")
  await ask("/plan tidy up", 'Carry out the plan "Tidy"')
  await heard(far, "The details")
  await ask("revise", "What should change?")
  const question = await ask("Fewer steps", 'Carry out the plan "Shorter"')
  await far.press("ann", question, "Approve")
  await heard(far, "All done")
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Fewer steps.*I approve the plan/)
})

test("a turn that starts by itself is relayed", async () => {
  const { ask, steps } = await chat()
  const reply = ({ system, messages }) => {
    steps.push(reply)
    if (system.includes("You are a subagent")) return "Counted 7 bees"
    return textOf(messages.at(-1)).includes("7 bees") ? "The card found seven" : "Nothing"
  }
  steps.push(reply)
  const [id] = /c_\w+/.exec((await ask("/board add Count the bees", "c_")).text)
  await ask(`/board run ${id}`, "The card found seven")
})

test("the agent reads a file from the chat unasked, and the stored token only if allowed", async () => {
  const { far, steps, home } = await chat()
  steps.push(({ messages }) => ({ call: read(/file: (.*)\]/.exec(textOf(messages.at(-1)))[1]) }))
  await far.say("ann", "read", { file: { name: "notes.txt", bytes: Buffer.from("seven bees") } })
  await heard(far, "seven bees")
  steps.push({ call: read(`${home}/.local/share/agent/secrets/default.json`) })
  await far.say("ann", "and the token")
  await heard(far, "Allow this?")
})

test("not even a trusted project sets up a channel", async () => {
  const far = await fakeTelegram()
  const { cwd, terminal } = await rig(far, { setupFor })
  writeFiles(cwd, {
    ".agents/config.yaml": `channels:\n  telegram:\n    url: ${far.values.url}\n    allow_from: [102]\n`,
  })
  const { id } = (await terminal.client.open({ cwd })).info
  expect((await terminal.client.send(id, "/channels")).command.view.rows).toContainEqual(["Telegram", "not set up"])
})

test("a chat goes on after its session is forked, swapped for another, or deleted", async () => {
  const { ask, said, terminal, waiting } = await chat()
  await ask("one", "echo one")
  await waiting(0)
  const [{ id }] = await terminal.client.list({ kind: "gateway" })
  await ask("/fork all", "ork")
  await ask("two", "echo two")
  await waiting(0)
  await ask(`/resume ${id}`, id)
  await ask("/delete --yes", "Deleted session")
  await ask("three", "echo three")
  expect(await said()).toEqual([["one", "two"], ["three"]])
})
