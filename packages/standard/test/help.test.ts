import { Agent, memoryStore, startEngine } from "@agent/core"
import { standardSetup } from "@agent/standard"
import { FAKE_KEY } from "@agent/testkit/cli"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { product } from "./product.ts"

test("/help lists every name once, under a heading, with the user's own last", async () => {
  const home = temporaryFolder({ ".agents/skills/mine/SKILL.md": "---\nname: mine\ndescription: My own\n---\nDo it." })
  const { agent, command } = await product({ home })
  const firsts: string[] = JSON.parse(await command("/help")).rows.map(([first]) => first)
  const names = (await agent.client.commands(agent.id)).flatMap(({ name, aliases = [] }) => [name, ...aliases])
  const listed = firsts.filter((first) => first.startsWith("/")).flatMap((first) => first.split(", "))
  expect(listed.sort()).toEqual(names.map((name) => `/${name}`).sort())
  expect(firsts[0]).toBe("Conversation")
  expect(firsts.slice(firsts.indexOf("Others"))).toEqual(["Others", expect.stringContaining("/mine")])
})

test("/help with a name gives the arguments, and with another word the commands that mention it", async () => {
  const { command } = await product()
  expect(await command("/help /Checkpoint")).toContain("/rewind, /checkpoint [N|undo|free]")
  expect(await command("/help clipboard")).toMatch(/\/paste.*needs agent-tui/)
  await expect(command("/help nonesuch")).rejects.toThrow('No command matches "nonesuch"')
})

test("/status names the key in use without showing it, and /login says that there is no account", async () => {
  const env = { HOME: temporaryFolder(), AGENT_DISABLE_KEYRING: "1", OPENAI_API_KEY: FAKE_KEY, AGENT_MODEL: "gpt-5" }
  await using agent = await Agent.on(await startEngine(memoryStore(), standardSetup({ env })), {
    cwd: temporaryFolder(),
  })
  const status = JSON.stringify(await agent.command("/status"))
  expect(status).toMatch(/Session: .*Account: OpenAI, key in OPENAI_API_KEY/)
  expect(status).not.toContain(FAKE_KEY)
  await expect(agent.command("/login email")).rejects.toThrow("no account to sign in to by email")
})
