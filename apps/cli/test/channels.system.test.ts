import { newUser } from "@agent/testkit/cli"
import { spyOnLoading } from "@agent/testkit/loaded-code"
import { agentServe } from "@agent/testkit/serve"
import { expect, test } from "vitest"
import { fakeDiscord } from "../../../packages/channels/test/fakes/discord.ts"
import { fakeSlack } from "../../../packages/channels/test/fakes/slack.ts"
import { fakeTelegram } from "../../../packages/channels/test/fakes/telegram.ts"
import { mailServers } from "../../../packages/channels/test/mail-servers.ts"
import { heard, setUpLine, until } from "../../../packages/channels/test/rig.ts"

async function pair(user, far) {
  await far.say("ann", "hello")
  const [command] = /pairing approve \w+ \w+/.exec((await heard(far, "pairing approve")).text)
  expect(await user.agent(...command.split(" "))).toMatchObject({ code: 0, stdout: expect.stringContaining("Paired") })
  await heard(far, "You are paired")
}

const saidIn = ({ body }) => body.messages.filter(({ role }) => role === "user").map(({ content }) => content)

test("after kill -9 in mid-turn, each service's messages are answered, and each is run once", async () => {
  const all = await Promise.all([fakeTelegram(), fakeSlack(), fakeDiscord(), mailServers()])
  const user = await newUser()
  const hanging = new Set()
  const reply = (request) => {
    const last = saidIn(request).at(-1)
    if (/^first \w+$/.test(last)) return hanging.add(last) && { text: "Thinking", hang: true }
    return `echo ${last}`
  }
  user.server.load(Array(100).fill(reply))
  const first = await agentServe(user)
  for (const far of all) expect(await user.agent("run", "-t", setUpLine(far))).toMatchObject({ code: 0 })
  // What is said to a bot before it first connects is not for it.
  const connected = async () => (await user.agent("run", "-t", "/channels")).stdout.match(/connected as/g)
  await expect.poll(connected, { timeout: 60_000 }).toHaveLength(4)
  await Promise.all(all.map((far) => pair(user, far)))
  expect((await user.agent("run", "-t", "/channels")).stdout.match(/connected as .*1 paired/g)).toHaveLength(4)

  for (const far of all) await far.say("ann", `first ${far.id}`)
  await until(() => expect(hanging.size).toBe(4))
  for (const far of all) await far.say("ann", "queued")
  for (const far of all) await far.say("ann", "/report")
  await Promise.all(all.map((far) => (far.id === "email" ? undefined : heard(far, "Reports"))))
  first.child.kill("SIGKILL")
  await first.done
  for (const far of all) await far.say("ann", "while down")

  const second = await agentServe(user)
  await Promise.all(all.map((far) => heard(far, "while down")))
  for (const far of all) {
    const said = user.server.requests.map(saidIn).findLast(([opening]) => opening.startsWith(`first ${far.id}`))
    const own = said.join("\n").match(/first|queued|while down|server restarted/g)
    expect(own.toSorted()).toEqual(["first", "queued", "server restarted", "while down"])
    expect(far.sent().filter(({ text }) => text.includes("while down"))).toHaveLength(1)
  }
  second.child.kill("SIGTERM")
  const ends = [await first.done, await second.done]
  expect(ends[1]).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/warning/i) })
  for (const { secret } of all)
    expect(JSON.stringify([ends, user.server.requests.map(({ body }) => body)])).not.toContain(secret)
})

test("runs and cards of other processes are reported to a chat, until its person is revoked", async () => {
  const far = await fakeTelegram()
  const user = await newUser(["Seven **bees**", "Card result"], {
    "report.yaml": "title: T\ndescription: D\nprompt: Count\n",
  })
  await user.agent("run", "-t", setUpLine(far))
  await agentServe(user)
  await pair(user, far)
  await far.say("ann", "/report cards")
  await heard(far, "now gets reports of cards")

  const add = ["schedule", "add", "--id", "bees", "--cron", "@yearly", "--recipe-source", "report.yaml", "--report-to"]
  expect(await user.agent(...add, "telegram:9")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("telegram:101"),
  })
  expect((await user.agent(...add, "telegram:101")).code).toBe(0)
  await user.agent("schedule", "run-now", "--id", "bees")
  expect((await heard(far, "bees: completed")).text).toContain("Seven <b>bees</b>")
  const [card] = /c_\w+/.exec((await user.agent("run", "-t", "/board add Count")).stdout)
  await user.agent("run", "-t", `/board run ${card}`)
  expect((await heard(far, `${card} (Count) is done`)).text).toContain("Card result")
  expect(far.sent().filter(({ text }) => text.includes("bees: completed"))).toHaveLength(1)

  expect((await user.agent("pairing", "list")).stdout).toMatch(/telegram +101 +ann +paired/)
  expect((await user.agent("pairing", "revoke", "telegram", "101")).code).toBe(0)
  expect((await user.agent("pairing", "approve", "telegram", "AAAAAAAA")).code).toBe(2)
  expect((await user.agent("pairing", "list", "telegram")).stdout).toContain("Nobody is paired")
})

test("with nothing set up, neither a run nor a server loads any channel", async () => {
  const user = await newUser(["Hi"])
  const { env, chunks } = spyOnLoading()
  const loadsChannels = () => chunks().some(({ text }) => /channel-status|BotFather/.test(text))

  const run = user.start(["run", "-t", "Hello"], { env })
  run.child.stdin.end()
  expect((await run.done).code).toBe(0)
  const server = await agentServe(user, [], { env })
  server.child.kill("SIGTERM")
  await server.done
  expect(loadsChannels()).toBe(false)
  await user.start(["pairing", "list"], { env }).done
  expect(loadsChannels()).toBe(true)
})
