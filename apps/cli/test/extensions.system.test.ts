import { newUser } from "@agent/testkit/cli"
import { agentInTmux } from "@agent/testkit/tmux"
import { expect, test } from "vitest"
import { serverScript } from "../../../packages/mcp/test/harness.ts"

test("a noisy server draws nothing on the screen, and the picker disables it", async () => {
  const server = `"${process.execPath}" "${serverScript}" '{"noisy":true}'`
  const pane = agentInTmux(await newUser(), "session", "--with-extension", server)
  await pane.see("test-model")
  pane.type("/mcp")
  pane.press("Enter")
  await pane.see("Add an extension")
  pane.press("Enter")
  await pane.see("reload")
  pane.press("Down", "Enter")
  await pane.see("node is disabled.")
  expect(pane.screen()).not.toMatch(/Welcome|noise/)
})
