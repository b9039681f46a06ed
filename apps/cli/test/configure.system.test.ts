import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { newUser } from "@agent/testkit/cli"
import { agentInTmux } from "@agent/testkit/tmux"
import { expect, test } from "vitest"

test("configure filters its menus, saves each choice where it belongs, and leaves no session", async () => {
  const user = await newUser([], {}, { OPENAI_API_KEY: undefined })
  const pane = agentInTmux(user, "configure")
  let asked = 0
  /** Each question leaves one line that starts with a question mark. */
  async function answer(shown: string, text: string) {
    asked += 1
    await expect.poll(() => pane.screen().split(/^\? /m)[asked] ?? "", { timeout: 20_000 }).toContain(shown)
    pane.type(text)
    pane.press("Enter")
  }
  await answer("Providers", "without a question")
  await answer("accept-edits", "accept-ed")
  await answer("Providers", "permissions")
  await answer("Add a deny rule", "deny")
  await answer("The deny rule", "Bash(rm *)")
  await answer("Where should it hold", "every")
  await answer("Providers", "profiles")
  await answer("Create a profile", "create")
  await answer("profile's name", "work")
  await answer("Providers", "settings")
  await answer("context_limit", "per_day")
  await answer("max_cost_per_day (now", "5")
  await answer("Everywhere", "every")
  await answer("Providers", "extensions")
  await answer("Add an extension", "add")
  await answer("Your own server", "chatrecall")
  await answer("Providers", "extensions")
  await answer("chatrecall", "chatrecall")
  await answer("disable", "disable")
  await answer("Providers", "done")
  await pane.see("exit 0")

  const read = (file) => readFileSync(join(user.home, ".config/agent", file), "utf8")
  expect(read("config.yaml")).toBe("mode: accept-edits\npermissions:\n  deny:\n    - Bash(rm *)\nprofile: work\n")
  expect(read("profiles/work.yaml")).toContain("chatrecall:\n    enabled: false\n    type: builtin")
  expect(read("profiles/work.yaml")).toContain("max_cost_per_day: 5")
  expect(existsSync(join(user.home, ".local/share/agent/sessions.db"))).toBe(false)
})
