import { chmodSync, lstatSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { loadSettings, pathsOf, redactText, saveRules, saveSettings } from "@agent/config"
import { temporaryFolder } from "@agent/testkit/folders"
import * as fc from "fast-check"
import { expect, test } from "vitest"

const load = async (home: string) => (await loadSettings({ env: { AGENT_HOME: home, HOME: home }, cwd: home })).settings

test("saving keeps comments, unknown keys, goose's spelling and a link, also from many writers at once", async () => {
  const home = temporaryFolder({
    "config/real.yaml": "# mine\nGOOSE_MODEL: old # why\nlater_feature: 1\npermissions:\n",
  })
  const file = join(home, "config/config.yaml")
  symlinkSync("real.yaml", file)
  const rules = Array.from({ length: 10 }, (_, n) => `Bash(tool${n} *)`)
  await Promise.all([
    saveSettings(file, { model: "new" }),
    ...rules.map((rule) => saveRules(file, "allow", { add: [rule] })),
  ])
  expect(lstatSync(file).isSymbolicLink()).toBe(true)
  expect(readFileSync(file, "utf8")).toMatch(/^# mine\nGOOSE_MODEL: new # why\nlater_feature: 1\n/)
  expect((await load(home)).permissions?.allow?.toSorted()).toEqual(rules)
})

test("saving keeps a mode that the umask would narrow", async () => {
  const file = join(temporaryFolder({ "config.yaml": "model: old\n" }), "config.yaml")
  chmodSync(file, 0o666)
  await saveSettings(file, { model: "new" })
  expect(lstatSync(file).mode & 0o777).toBe(0o666)
})

test("a quoted secret is masked when the text has been cut inside it", () => {
  expect(['password = "made up', "token: 'made up"].map((text) => redactText(text, []))).toEqual([
    "password = [redacted]",
    "token: [redacted]",
  ])
})

test("a file that does not parse is never saved over", async () => {
  const file = join(temporaryFolder({ "config.yaml": "a: [\n" }), "config.yaml")
  await expect(saveSettings(file, { model: "new" })).rejects.toThrow(/config\.yaml:\d/)
  expect(readFileSync(file, "utf8")).toBe("a: [\n")
})

test("any rule comes back from the file as it went in", async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("", ": #", "\n- x", "'\""),
    async (text, tricky) => {
      const home = temporaryFolder()
      const rule = `Bash(a${text}${tricky}z)`
      await saveRules(join(home, "config/config.yaml"), "deny", { add: [rule] })
      expect((await load(home)).permissions?.deny).toEqual([rule])
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 40 })
})

test("folders follow the XDG variables, unless they are relative", () => {
  expect(pathsOf({ HOME: "/h", XDG_DATA_HOME: "/d", XDG_STATE_HOME: "relative" })).toMatchObject({
    config: "/h/.config/agent",
    data: "/d/agent",
    state: "/h/.local/state/agent",
  })
})

test.each([
  ["curl -H 'Authorization: Bearer abcdefgh1234'", "abcdefgh"],
  ['{"api_key": "s3cr3t"}', "s3cr3t"],
  ["STRIPE_KEY='a b c'", "a b c"],
  ["mysql --password hunter2", "hunter2"],
  ["ghp_0123456789abcdefghij", "0123456789"],
])("a secret is masked in %s", (text, secret) => {
  expect(redactText(text, [])).not.toContain(secret)
})
