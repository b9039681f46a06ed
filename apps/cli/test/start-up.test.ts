import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { newUser, type User } from "@agent/testkit/cli"
import { writeFiles } from "@agent/testkit/files"
import { spyOnLoading } from "@agent/testkit/loaded-code"
import { expect, test } from "vitest"

const CACHE = ".local/state/agent/code-cache"
/** V8 refuses the shipped cache under this flag, as another Node would. */
const FLAG = "--expose-gc"

async function chunksOfRun(user: User, nodeOptions?: string) {
  const spy = spyOnLoading(nodeOptions)
  user.server.load([{ calls: [{ name: "shell", input: { command: "echo 1" } }] }, "ok"])
  const { done } = user.start(["run", "-t", "hi", "-q", "--mode", "unsupervised"], { env: spy.env })
  expect(await done).toEqual({ code: 0, stdout: "ok\n", stderr: "" })
  return spy.chunks()
}

const uncached = (chunks: { wasCached: boolean }[]) => chunks.filter(({ wasCached }) => !wasCached).length

test("the first run loads a small part of the bundle, all of it from the shipped cache", async () => {
  const chunks = await chunksOfRun(await newUser())
  expect(uncached(chunks)).toBe(0)
  expect(chunks.reduce((sum, { text }) => sum + text.length, 0)).toBeLessThan(1_250_000)
})

test("where the shipped cache does not fit, a run makes its own, drops an older version's, and mends a damaged one", async () => {
  const user = await newUser()
  writeFiles(user.home, { [`${CACHE}/0.0.1/old`]: "" })
  const first = await chunksOfRun(user, FLAG)
  expect(uncached(first)).toBe(first.length)
  expect(existsSync(join(user.home, CACHE, "0.0.1"))).toBe(false)
  // The first chunk is how it finds out.
  expect(uncached(await chunksOfRun(user, FLAG))).toBe(1)

  for (const file of globSync(join(user.home, CACHE, "*/*/*.js"))) {
    const bytes = readFileSync(file)
    writeFileSync(file, bytes.fill(0xff, bytes.length >> 1))
  }
  expect(uncached(await chunksOfRun(user, FLAG))).toBe(first.length)
  expect(uncached(await chunksOfRun(user, FLAG))).toBe(1)
})

test("a cache that cannot be written does no harm", async () => {
  const user = await newUser()
  writeFiles(user.home, { ".local/state": "a file, not a folder" })
  const { done } = user.start(["--version"], { env: { NODE_OPTIONS: FLAG } })
  expect(await done).toEqual({ code: 0, stdout: expect.stringMatching(/^agent \d/), stderr: "" })
})
