import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { product, read, write } from "./product.ts"

async function forkAfter(lines, fork = "/fork all") {
  const origin = await product()
  origin.model.steps.push("hello")
  await origin.agent.run("hi")
  for (const line of lines) await origin.agent.command(line)
  const resume = (await origin.agent.command(fork)).command.switchTo
  return product({ cwd: origin.cwd, home: origin.home, store: origin.store, resume })
}

test.each(["/fork all", "/fork 1"])("%s keeps a chosen mode", async (fork) => {
  const { verdicts } = await forkAfter(["/mode supervise"], fork)
  expect(await verdicts(write("a.txt"))).toBe("ask")
})

test("a fork stays in plan mode, over the same mode", async () => {
  const { verdicts, command } = await forkAfter(["/mode supervise", "/plan on"])
  expect(await verdicts(write("a.txt"))).toBe("deny")
  expect(await command("/plan off")).toContain("Mode: supervise")
})

test("a fork keeps the added folders", async () => {
  const folder = temporaryFolder({ "a.txt": "a" })
  const { verdicts } = await forkAfter([`/add-dir ${folder}`])
  expect(await verdicts(read(`${folder}/a.txt`))).toBe("allow")
})
