import { existsSync, utimesSync } from "node:fs"
import { temporaryFolder } from "@agent/testkit/folders"
import { commitAll } from "@agent/testkit/git"
import { expect, test } from "vitest"
import { fetchRepository } from "../src/repository.ts"
import { place } from "./kit.ts"

test("a commit's recipes are deleted once they have gone unused for a month", async () => {
  const { env } = place()
  const sources = ["old", "recent", "used again"].map((text) => commitAll(temporaryFolder({ "a/recipe.yaml": text })))
  const folders = await Promise.all(sources.map((source) => fetchRepository(source, env)))
  for (const [index, days] of [31, 29, 31].entries()) utimesSync(folders[index], 0, Date.now() / 1000 - days * 86_400)
  await fetchRepository(sources[2], env)
  expect(folders.map(existsSync)).toEqual([false, true, true])
})
