import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { parseCheck } from "../src/checks/check.ts"
import { splitPatch } from "../src/diff/patch.ts"
import { placeClaim } from "../src/findings/finding.ts"

test("the files of any patch add up to it, and no hunk runs backwards", () =>
  forAny(
    soup("diff --git ", "a/x b/x\n", "@@ -1 +1,2 @@\n", "@@ -1 +0,0 @@\n", "rename to ", "\n", "+", "\\303"),
    (patch) => {
      const files = splitPatch(patch)
      expect(files.map(({ text }) => text).join("")).toBe(patch)
      for (const [first, last] of files.flatMap(({ hunks }) => hunks)) expect(last).toBeGreaterThanOrEqual(first)
    },
  ))

test("a check with any front matter is refused, or has a name and its instructions", () =>
  forAny(
    soup("\nname: ", "\nturn-limit: ", "\ntools: ", "\nseverity-default: ", "[", "{", "&a ", "*a", "!!binary ", "|"),
    async (head) => {
      const check = await unlessRefused(() => parseCheck(`---\n${head}\n---\nLook.`, "checks/a.md"))
      if (check) expect([check.name !== "", check.body.endsWith("Look.")]).toEqual([true, true])
    },
  ))

test("a finding with any fields is dropped, or lies within the diff", () => {
  const diff = { root: "/repository", files: splitPatch("diff --git a/x b/x\n@@ -1 +3,4 @@\n") }
  const field = fc.oneof(fc.constantFrom("x", "b/x", "high", 4, "5", { toString: 1 }), fc.jsonValue({ maxDepth: 1 }))
  const fields = fc.dictionary(fc.constantFrom("path", "file", "line", "line_start", "line_end", "severity"), field)
  return forAny(fields, (claim) => {
    const finding = placeClaim({ ...claim, summary: "Wrong." }, { main: true, checks: [], path: "x" }, diff)
    if (!finding) return
    expect(finding.path).toBe("x")
    for (const line of [finding.line_start, finding.line_end]) expect([0, 3, 4, 5, 6]).toContain(line)
  })
})
