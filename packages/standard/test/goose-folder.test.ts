import { join } from "node:path"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { sitting } from "./planning.ts"

const named = (name) => `---\nname: ${name}\ndescription: About it\n---\nThe body.`

test.each([
  ["AGENT_HOME", ".config/goose"],
  ["XDG_CONFIG_HOME", "moved/goose"],
])("with %s set, goose's hints and skills are read from %s", async (variable, folder) => {
  const home = temporaryFolder({
    [`${folder}/.goosehints`]: "Mind the geese.",
    [`${folder}/skills/honking/SKILL.md`]: named("honking"),
  })
  const { send, told } = await sitting({ home, env: { [variable]: join(home, "moved") } })
  await send("hi", "hello")
  expect(told()).toContain("Mind the geese.")
  expect(told()).toContain("honking")
})
