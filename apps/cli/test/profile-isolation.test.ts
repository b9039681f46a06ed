import { join } from "node:path"
import { Agent } from "@agent/core"
import { startStandardEngine } from "@agent/standard"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { expect, test } from "vitest"

test("a running session keeps the default profile's key after another profile is chosen elsewhere", async () => {
  const home = temporaryFolder({
    "data/secrets/default.json": JSON.stringify({ OPENAI_API_KEY: "sk-made-up-personal-key-000000" }),
    "config/profiles/work.yaml": "temperature: 0.25\n",
  })
  const { env, cwd, server } = await newUser(["one", "two"], {}, { AGENT_HOME: home, OPENAI_API_KEY: undefined })
  await using agent = await Agent.on(await startStandardEngine({ env }), { cwd })
  await agent.run("first")
  writeFiles(join(home, "config"), { "config.yaml": "profile: work\n" })
  await agent.command("/model openai/other-model")
  await agent.run("second")
  expect(server.requests.map(({ headers, body }) => [headers.authorization, body.temperature])).toEqual(
    Array(2).fill(["Bearer sk-made-up-personal-key-000000", undefined]),
  )
})

const WORK_KEY = "an-unremarkable-key-for-work"

async function userWithWorkProfile(steps) {
  const home = temporaryFolder({
    "data/secrets/default.json": JSON.stringify({ OPENAI_API_KEY: "sk-made-up-personal-key-000000" }),
    "data/secrets/work.json": JSON.stringify({ OPENAI_API_KEY: WORK_KEY }),
    "config/profiles/work.yaml": "",
  })
  return newUser(steps, {}, { AGENT_HOME: home, OPENAI_API_KEY: undefined })
}

test("a fork stays in its conversation's profile", async () => {
  const { agent, server } = await userWithWorkProfile(["one", "two"])
  await agent("run", "--profile", "work", "-t", "first")
  await agent("run", "--resume", "--fork", "-t", "second")
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill(`Bearer ${WORK_KEY}`))
})

test("an export hides the keys of a profile that is not the default", async () => {
  const { agent } = await userWithWorkProfile(["one"])
  await agent("run", "--profile", "work", "-n", "job", "-t", `Is ${WORK_KEY} valid?`)
  expect((await agent("session", "export", "-n", "job")).stdout).toContain("Is [provider key hidden] valid?")
})
