import { chmodSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { entriesFromFlags } from "@agent/mcp"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { serverScript, start, stdio } from "./harness.ts"

const withBuiltin = (names) => ({ extensions: entriesFromFlags({ commands: [], addresses: [], builtins: [names] }) })

test("a name from the catalogue starts its server when it is typed, and not from a file", async () => {
  const PATH = temporaryFolder({
    uvx: `#!/bin/sh\nexec "${process.execPath}" "${serverScript}" "{\\"label\\":\\"$1\\"}"`,
  })
  chmodSync(join(PATH, "uvx"), 0o755)
  const flagged = await start({}, { env: { PATH }, flags: withBuiltin("Git") })
  expect(await flagged.call("git__look")).toBe("seen by mcp-server-git")
  const { command } = await start({ git: { type: "builtin" } }, { env: { PATH } })
  expect(await command("/mcp")).toContain("no such built-in")
  expect(await command("/builtin git")).toContain("git is ready")
})

test("github with no token says what it needs, and stays so that one can be stored", async () => {
  const advice = "GITHUB_PERSONAL_ACCESS_TOKEN is not set. Put it in the environment, or run /mcp secret github"
  expect(await (await start({}, { flags: withBuiltin("github") })).command("/mcp")).toContain(advice)
  const { command } = await start({})
  await expect(command("/builtin github")).rejects.toThrow(advice)
  expect(await command("/mcp")).toContain(advice)
})

test("the user's own server wins over the catalogue's, even if it is disabled", async () => {
  const own = { github: stdio({ label: "mine" }, { enabled: false }) }
  expect(await (await start(own, { flags: withBuiltin("github") })).call("github__look")).toBe("seen by mine")
  const { command, call } = await start(own)
  await command("/builtin github")
  expect(await call("github__look")).toBe("seen by mine")
})

test("/mcp add asks for a server of one's own, and saves it", async () => {
  const answers = ["+", "My Notes", `"${process.execPath}" "${serverScript}" {}`]
  const { command, paths } = await start({}, { answer: () => answers.shift() })
  expect(await command("/mcp add")).toContain("mynotes is ready")
  expect(readFileSync(paths.configFile, "utf8")).toContain("mynotes")
})
