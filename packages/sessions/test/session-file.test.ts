import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { textOf } from "@agent/core"
import { openPath, saveSessionFile } from "@agent/sessions/library"
import { expect, test } from "vitest"
import { said, workplace } from "./support.ts"

/** A store of its own, and runs that keep their session in `file`. */
async function machine(given?: string, name = "notes.jsonl") {
  const place = await workplace()
  const file = given ?? join(place.cwd, name)
  async function run(text: string, meanwhile = () => {}) {
    const opened = await openPath(place.library, file, place.cwd, true)
    const { agent, model } = await place.open([`after ${text}`], { resume: opened.info.id })
    await agent.run(text)
    await agent.close()
    meanwhile()
    if (opened.file) await saveSessionFile(place.library, opened.file, async () => ["sk-hidden-0123456789"])
    return model.requests[0].messages.map(textOf).join("|")
  }
  return { ...place, file, run, content: () => readFileSync(file, "utf8") }
}

test("a new path gets a private legacy log with no key, and leads to the same session again", async () => {
  const { run, file, content, library, cwd } = await machine()
  await run("one sk-hidden-0123456789")
  await run("two")
  const [header, ...messages] = content().trimEnd().split("\n").map(JSON.parse)
  expect(header).toMatchObject({ description: "notes", working_dir: cwd, message_count: 4, schedule_id: null })
  expect(header.accumulated_total_tokens).toBe(header.accumulated_input_tokens + header.accumulated_output_tokens)
  expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "user", "assistant"])
  expect(content()).not.toContain("sk-hidden")
  expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(readdirSync(cwd)).toEqual(["notes.jsonl"])
  expect(await library.list()).toHaveLength(1)
})

test("a log passes between machines, however it was saved on the way", async () => {
  const first = await machine()
  const second = await machine(first.file)
  await first.run("one")
  writeFileSync(first.file, `\uFEFF${first.content().replaceAll("\n", "\r\n")}`)
  await second.run("two")
  expect(await first.run("three")).toBe("one|after one|two|after two|three")
  expect(first.content()).toContain("after three")
})

test.each(["new.json", "new.yaml", "new"])("%s is written in a form that imports", async (name) => {
  const first = await machine(undefined, name)
  await first.run("one")
  await first.run("two")
  expect(await (await machine(first.file)).run("three")).toBe("one|after one|two|after two|three")
})

test("deleting the file starts afresh", async () => {
  const { run, file } = await machine()
  await run("one")
  rmSync(file)
  expect(await run("two")).toBe("two")
})

test("goose's own log, and ours with a line that cannot be read, are carried on but never written", async () => {
  const { run, file, content } = await machine()
  await run("one")
  const goose = [{ description: "old" }, said("user", "one")].map((line) => JSON.stringify(line)).join("\n")
  for (const kept of [`${content()}{"role": "user", "content": [{"ty`, goose]) {
    writeFileSync(file, kept)
    await run("two")
    expect(await run("three")).toMatch(/^one.*two.*three$/s)
    expect(content()).toBe(kept)
  }
})

test("a file that holds something else, or that changes during the run, is left as it is", async () => {
  const { run, file, content } = await machine()
  await expect(run("one", () => writeFileSync(file, "mine"))).rejects.toThrow("changed while the session was open")
  await expect(run("two")).rejects.toThrow("it is no goose session")
  expect(content()).toBe("mine")
})
