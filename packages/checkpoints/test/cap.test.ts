import { existsSync, truncateSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { memoryStore } from "@agent/core"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, test } from "vitest"
import { neededBy, prefixOf } from "../src/store/needed.ts"
import { contentsOf, open, shell, write } from "./project.ts"

const NOISE = shell("head -c 200000 /dev/urandom > noise")
const bytesIn = (folder) => Object.values(contentsOf(folder)).reduce((sum, { length }) => sum + length, 0)

/** An old session that changed a file, and then a busy one in another project that fills the store. */
async function fullStore() {
  const shared = { folder: temporaryFolder(), store: memoryStore(), maxBytes: 1_000_000 }
  const oldFolder = temporaryFolder({ a: "first" })
  const old = await open(oldFolder, shared)
  await old.turn("go", shell("echo second > a"))
  await old.agent.close()
  const busy = await open(temporaryFolder(), shared)
  for (let turn = 0; turn < 8; turn++) await busy.turn("go", NOISE)
  return { ...shared, busy, resumeOld: () => open(oldFolder, { ...shared, resume: old.context().id }), shared }
}

test("a full store declines new snapshots, says how to free space, and keeps what stored sessions need", async () => {
  const { busy, folder, resumeOld } = await fullStore()
  expect(busy.warnings).toEqual([expect.stringMatching(/no checkpoint.*1 MB are full.*\/rewind free/)])
  expect(bytesIn(folder)).toBeLessThan(1_250_000)
  const old = await resumeOld()
  expect((await old.command("/rewind 1 --code --yes")).text).toBe("Restored 1 file.")
  expect(contentsOf(old.context().cwd).a).toContain("first")
  expect((await busy.command("/rewind 8 --code --yes --all")).text).toContain("Restored 1 file.")
})

test("removing a session makes room, and what the others need stays", async () => {
  const { busy, shared, resumeOld } = await fullStore()
  await busy.context().remove()
  const next = await open(temporaryFolder(), shared)
  await next.turn("go", NOISE)
  expect(next.warnings).toEqual([])
  expect(bytesIn(shared.folder)).toBeLessThan(1_000_000)
  expect((await (await resumeOld()).command("/rewind 1 --code --yes")).text).toBe("Restored 1 file.")
})

test("/rewind free drops the oldest snapshots once that is agreed, and snapshots go on", async () => {
  const { busy, folder } = await fullStore()
  busy.answers.push(false)
  expect((await busy.command("/rewind free")).text).toBe("Nothing was changed.")
  await busy.command("/rewind free --yes")
  expect(bytesIn(folder)).toBeLessThan(500_000)
  await expect(busy.command("/rewind 8 --code --yes")).rejects.toThrow("deleted to make room")
  await busy.turn("go", NOISE)
  expect((await busy.command("/rewind 1 --code --yes")).text).toBe("Restored 1 file.")
})

test("in a full store the file tools still save copies, up to a quarter more", async () => {
  const { busy } = await fullStore()
  await busy.turn("go", write("note", "text"))
  expect((await busy.command("/rewind 1 --code --yes")).text).toContain("Restored 1 file.")
  // With a rule to check, commands are parsed, and the target of a redirect is saved too.
  busy.context().updatePolicy({ deny: ["Bash(nothing)"] })
  for (let turn = 0; turn < 6; turn++) await busy.turn("go", NOISE)
  expect(busy.warnings.at(-1)).toMatch(/^No copy of noise was saved: .*full/)
  expect(bytesIn(busy.folder)).toBeLessThan(1_500_000)
})

test("50 GB of data beside the code are left out unread", async () => {
  const cwd = temporaryFolder({ a: "first", data: "" })
  truncateSync(join(cwd, "data"), 50e9)
  const user = await open(cwd)
  await user.turn("go", shell("echo second > a"))
  expect([user.warnings, bytesIn(user.folder) < 100_000]).toEqual([[], true])
  expect((await user.command("/rewind 1 --code --yes")).text).toContain("Restored 1 file.")
})

test("what a dead process left is cleared", async () => {
  const folder = temporaryFolder({ "old.part/objects/pack/tmp_pack_1": "x" })
  utimesSync(join(folder, "old.part"), 1, 1)
  await (await open(temporaryFolder({ a: "a" }), { folder })).turn("go", shell("touch b"))
  expect(existsSync(join(folder, "old.part"))).toBe(false)
})

test("a generation is needed by the sessions of its folder that lived in its time, and by their forks", () => {
  const day = 86_400_000
  const session = (id, from, to, more) => ({ id, cwd: "/p", createdAt: from * day, updatedAt: to * day, ...more })
  const isNeededBy = (...sessions) => neededBy(sessions)({ name: `${prefixOf("/p")}${10 * day}-0`, lastUsed: 12 * day })
  expect(isNeededBy(session("a", 11, 11))).toBe(true)
  expect(isNeededBy(session("a", 1, 8), session("b", 13, 14), session("c", 9, 13, { cwd: "/q" }))).toBe(false)
  expect(isNeededBy(session("fork", 20, 21, { forkedFrom: "removed" }))).toBe(true)
  expect(isNeededBy(session("fork", 20, 21, { forkedFrom: "b" }), session("b", 13, 14))).toBe(false)
})
