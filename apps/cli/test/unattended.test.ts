import { newUser } from "@agent/testkit/cli"
import { expect, test } from "vitest"

test("`agent version` prints the version", async () => {
  expect(await (await newUser()).agent("version")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^agent \d/),
  })
})

test("a piped /mcp lists the extensions and opens no picker", async () => {
  const { child, done } = (await newUser()).start(["session", "--with-builtin", "developer"])
  child.stdin.end("/mcp\n")
  expect(await done).toMatchObject({ code: 0, stdout: expect.stringMatching(/developer +ready/) })
})
