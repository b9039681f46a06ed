import { memoryStore, startEngine } from "@agent/core"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, onTestFinished, test } from "vitest"
import { standardSetup } from "../src/index.ts"
import { OutsideWork, standardServices } from "../src/services/index.ts"

async function host() {
  const options = { env: { HOME: temporaryFolder(), AGENT_DISABLE_KEYRING: "1" } }
  const { client, records, close } = await startEngine(memoryStore(), standardSetup(options))
  onTestFinished(close)
  const services = standardServices({ client, records, options, work: new OutsideWork() })
  return { client, services, cwd: temporaryFolder() }
}

test("input of the wrong shape is refused, with the field named", async () => {
  const { services } = await host()
  await expect(services["usage.days"]({ count: 1e9 })).rejects.toThrow(/Wrong input.*count/)
  await expect(services["artifacts.get"]({ id: 1 })).rejects.toThrow(/Wrong input.*id/)
  await expect(services["recipes.open"]({ source: "a", cwd: ".", params: { a: 1 } })).rejects.toThrow(/params/)
})

test("consent to a linked recipe holds for what was shown, and for nothing else", async () => {
  const { client, services, cwd } = await host()
  const recipe = {
    ...{ title: "Shared", description: "A link", prompt: "Go" },
    parameters: [{ key: "file", input_type: "string", requirement: "required" }],
    retry: { max_retries: 1, checks: [{ type: "shell", command: "cat {{ file }}" }] },
  }
  const source = `agent://recipe?config=${Buffer.from(JSON.stringify(recipe)).toString("base64url")}`
  const open = (file, agreed?) => services["recipes.open"]({ source, cwd, params: { file }, ...(agreed && { agreed }) })
  const { consent } = await open("a.txt")
  expect(consent).toMatch(/Runs .*a\.txt/)
  expect((await open("b.txt", consent)).consent).toMatch(/Runs .*b\.txt/)
  expect(await client.list()).toEqual([])
  expect(await open("a.txt", consent)).toHaveProperty("sessionId")
  expect(await open("a.txt")).toHaveProperty("sessionId")
})
