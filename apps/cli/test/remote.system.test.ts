import { existsSync } from "node:fs"
import { join } from "node:path"
import { agentBin, newUser } from "@agent/testkit/cli"
import { agentInTerminal } from "@agent/testkit/pty"
import { startRelay } from "@agent/testkit/relay"
import { agentServe, SERVER_SECRET } from "@agent/testkit/serve"
import { agentInTmux } from "@agent/testkit/tmux"
import { expect, onTestFinished, test } from "vitest"

const write = (path) => ({ calls: [{ name: "write", input: { path, content: "new\n" } }] })

test("a task starts in one attached terminal, survives a cut, and is approved in another", async () => {
  const user = await newUser([write("a.txt"), "All written"], {}, { AGENT_SERVER_SECRET: SERVER_SECRET })
  const { url } = await agentServe(user)
  const relay = await startRelay(url)
  onTestFinished(() => relay.close())
  const first = agentInTmux(user, "--connect", relay.url, "--mode", "supervise", "Write a file")
  await first.see("Allow once")
  relay.cut()
  await first.see("Connected again")
  const second = agentInTmux(user, "--connect", url, "--resume")
  await second.see("Allow once")
  // Keys that come right after a question opens are taken for typing ahead.
  const choose = () => {
    second.press("1")
    return second.screen()
  }
  await expect.poll(choose, { timeout: 20_000, interval: 1500 }).toContain("▸ 1. Allow once")
  expect(second.screen()).not.toContain("▸ write")
  second.press("Enter")
  await first.see("All written")
  first.type("/exit")
  first.press("Enter")
  await first.see(/Resume with: agent --connect \S+ --resume \d+_1\s+exit 0/)
})

test("closing an attached terminal leaves the turn running, and one whose server is gone still quits", async () => {
  const closed = Promise.withResolvers()
  const user = await newUser([() => closed.promise], {}, { AGENT_SERVER_SECRET: SERVER_SECRET })
  const { url, child } = await agentServe(user)
  const first = agentInTerminal(user, ["--connect", url, "Take your time"])
  await expect.poll(() => user.server.requests.length, { timeout: 20_000 }).toBe(1)
  process.kill(first.pid, "SIGHUP")
  await first.exited
  closed.resolve("Finished alone")

  const second = agentInTerminal(user, ["--connect", url, "--resume"])
  await second.see("Finished alone")
  child.kill("SIGKILL")
  await second.see("Reconnecting")
  process.kill(second.pid, "SIGHUP")
  expect(await second.exited).toBe(130)
}, 60_000)

test("attaching says why it cannot", async () => {
  const user = await newUser()
  const { url, child, done } = await agentServe(user)
  await agentInTmux(user, "--connect", url).see(/needs its secret.*exit 2/s)
  child.kill("SIGTERM")
  await done
  await agentInTmux(user, "--connect", url).see(/Could not reach.*ECONNREFUSED.*exit 1/s)
})

test("acpx does a task with an approval, a refusal, a cancel and a reload", async () => {
  const steps = [write("a.txt"), "Written", write("b.txt"), "Refused", { text: "Never ends", hang: true }, "Back again"]
  const user = await newUser(steps, {}, { AGENT_MODE: "supervise" })
  const program = join(import.meta.dirname, "../node_modules/acpx/dist/cli.js")
  const command = [process.execPath, program, "--agent", `${process.execPath} ${agentBin} acp`, "--ttl", "1"] as const
  const acpx = (...args) => user.start(args, { command }).done
  // acpx's queue owner leaves after its --ttl, and refuses a prompt that comes while it is leaving.
  const ownerHasLeft = () =>
    expect.poll(async () => (await acpx("status")).stdout, { timeout: 30_000 }).toContain("status: idle")
  expect(await acpx("sessions", "new")).toMatchObject({ code: 0 })
  expect((await acpx("--approve-all", "prompt", "Write a")).stdout).toContain("Written")
  await ownerHasLeft()
  expect((await acpx("--deny-all", "prompt", "Write b")).stdout).toContain("Refused")
  expect(["a.txt", "b.txt"].map((name) => existsSync(join(user.cwd, name)))).toEqual([true, false])

  await ownerHasLeft()
  const endless = acpx("prompt", "Talk")
  await expect.poll(() => user.server.requests.length, { timeout: 30_000 }).toBe(5)
  await acpx("cancel")
  expect((await endless).stdout).toContain("cancelled")
  await ownerHasLeft()
  expect((await acpx("prompt", "Again")).stdout).toContain("Back again")
  expect(user.server.requests[5].userTexts.join()).toMatch(/Write a.*Talk.*Again/s)
  await acpx("sessions", "close")
})
