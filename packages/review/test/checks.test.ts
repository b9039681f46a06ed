import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { project, save } from "./project.ts"

const check = (body, head = "") => `---\n${head}---\n${body}\n`

test("the deepest check of a name wins, and rules add up", async () => {
  const committed = {
    ".agents/checks/README.md": "Not a check",
    ".agents/checks/style.md": check("root"),
    ".agents/REVIEW.md": "root rules",
    "api/.agents/checks/style.md": check("api"),
    "api/.agents/REVIEW.md": "api rules",
    "web/.agents/checks/style.md": check("web"),
    "other/.agents/checks/other.md": check("unchanged folder"),
  }
  const { home, plan } = await project(committed, { "api/v1/a.ts": "1", "web/b.ts": "1" })
  save(home, {
    ".config/goose/checks/mine.md": check("goose"),
    ".config/agents/checks/mine.md": check("agents"),
    ".config/agents/checks/style.md": check("personal"),
    ".config/agents/checks/broken.md": "no front matter",
  })
  const { checks, warnings } = await plan()
  expect(checks.map(({ name, body }) => `${name}=${body}`).join()).toBe(
    "mine=goose,repo-rules=root rules,repo-rules:api=api rules,style=api",
  )
  expect(warnings).toEqual([expect.stringContaining("broken.md:1:1")])
  expect((await plan({ checkScope: "other", checkFilter: ["other"] })).checks).toMatchObject([{ name: "other" }])
  await expect(plan({ checkFilter: ["stile"] })).rejects.toThrow("No check named stile")
})

test("goose's checks are read from its moved folder and from the usual one", async () => {
  const { home, plan } = await project({}, { "a.ts": "1" })
  save(home, { "moved/goose/checks/a.md": check("moved"), ".config/goose/checks/b.md": check("usual") })
  const { checks } = await plan({ env: { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: join(home, "moved") } })
  expect(checks.map(({ body }) => body)).toEqual(["moved", "usual"])
})

test.each([
  ["Just text", "1:1: a check starts with front matter"],
  ["---\nname: a\nBody", "1:1: the front matter has no closing"],
  [check("x", "name: a\nturn-limit: many\n"), "3:13: turn-limit must be a whole number"],
  [check("x", "severity-default: grave\n"), "2:19: severity-default must be low"],
  [check("x", "name: a\nname: b\n"), "3:1: the front matter is not valid YAML"],
  [check("x", "tools: read\n"), "2:8: tools must be a list"],
  [check(""), "2:1: the check has no instructions"],
])("an invalid check gets its file, place and reason: %j", async (text, reason) => {
  const { plan } = await project({}, { ".agents/checks/a.md": text })
  await expect(plan()).rejects.toThrow(`.agents/checks/a.md:${reason}`)
})

test("CRLF and a byte order mark change nothing", async () => {
  const text = check("One\nTwo", "description: Größe\nturn-limit: 3\n")
  const load = async (saved) => (await (await project({}, { ".agents/checks/a.md": saved })).plan()).checks
  const checks = await load(`\uFEFF${text.replaceAll("\n", "\r\n")}`)
  expect(checks).toMatchObject([{ name: "a", description: "Größe", turnLimit: 3, body: "One\nTwo" }])
  expect(checks).toEqual(await load(text))
})

test("a repository's rules cannot be a link to a file outside it", async () => {
  const { cwd, home, plan } = await project({}, { ".agents/other": "1" })
  save(home, { diary: "private" })
  symlinkSync(join(home, "diary"), join(cwd, ".agents/REVIEW.md"))
  await expect(plan()).rejects.toThrow("is a link that leaves")
})

test("a check's model and turn limit come before the defaults, and after an override", async () => {
  const { plan } = await project({}, { ".agents/checks/a.md": check("x", "model: own\nturn-limit: 3\n") })
  const roles = async (request) => (await plan(request)).jobs.map(({ model, maxTurns }) => `${model} ${maxTurns}`)
  expect(await roles({})).toEqual(["undefined 25", "own 3"])
  expect(await roles({ overrideModel: "forced", turnLimit: 9 })).toEqual(["undefined 9", "forced 3"])
  expect(await roles({ ignoreCheckModels: true })).toEqual(["undefined 25", "undefined 3"])
})
