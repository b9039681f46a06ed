import { join } from "node:path"
import { createAgent } from "@agent/core"
import { scriptedModel } from "@agent/core/testing"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder } from "@agent/testkit/folders"
import { keys } from "@agent/testkit/pty"
import { expect, test } from "vitest"
import { sqliteStore } from "../../../../packages/sessions/src/index.ts"
import { count, FULLSCREEN, openTui } from "./start.ts"

const pageUp = "\x1b[5~"

test.for([
  ["default", {}, keys.ctrl("o")],
  ["fullscreen", FULLSCREEN, ""],
])("%s: a long history before a summary is read when the user scrolls to it", async ([, env, browse]) => {
  const home = temporaryFolder()
  const user = await newUser(["Live reply."], {}, { ...env, AGENT_HOME: home })
  const store = sqliteStore(join(home, "data/sessions.db"))
  const agent = await createAgent({ store, cwd: user.cwd, model: scriptedModel(() => "Noted.") })
  for (let turn = 1; turn <= 80; turn++) await agent.run(`question ${turn};`)
  await agent.command("/compact")
  await agent.run("newest")
  await agent.close()

  const tui = await openTui(user, ["--resume", "--provider", "openai", "--model", "test-model"])
  await tui.see("› newest")
  expect(tui.screen()).not.toContain("question 80;")
  expect(tui.screen()).toContain("shows the earlier messages")
  tui.type(browse, pageUp)
  await tui.see(/question \d+;/)
  tui.type(pageUp.repeat(60))
  await tui.see(/◆ agent.*\n.*\n\n› question 1;/)
  tui.type(browse)
  await tui.say("more", "Live reply.")
  expect(count(tui.screen(), "› newest")).toBe(1)
})
