import { execFileSync } from "node:child_process"
import { oneLine } from "@agent/core"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { stringify } from "yaml"
import { expand } from "../src/skills/expand.ts"
import { splitDocument } from "../src/skills/front-matter.ts"
import { promptListing } from "../src/skills/listing.ts"
import { parseSkill } from "../src/skills/skill.ts"

const seeded = { seed: 6, numRuns: 200 }
const parse = async (text: string) => parseSkill(splitDocument(text), "folder")
const anyText = fc.string({ unit: fc.constantFrom(..."ab é規:#-'\"[]{}>|&*!$`\\;()\n"), size: "medium" })

it("reads a description however a YAML writer spells it", () =>
  fc.assert(
    fc.asyncProperty(
      anyText,
      fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED"),
      async (text, style) => {
        fc.pre(text.trim() !== "")
        const head = stringify(
          { tags: ["a"], description: text, name: "n" },
          { defaultStringType: style, defaultKeyType: "PLAIN", lineWidth: 30 },
        )
        expect(await parse(`---\n${head}---\nbody`)).toMatchObject({
          name: "n",
          description: oneLine(text),
          body: "body",
        })
      },
    ),
    seeded,
  ))

it.each([
  ["description: Use when: it rains", { description: "Use when: it rains" }],
  ["description: Use when: it rains\n  or snows", { description: "Use when: it rains or snows" }],
  ["argument-hint: [a] [b]", { argumentHint: "[a] [b]" }],
  ["argument-hint: [file]", { argumentHint: "[file]" }],
  ["name: My Skill # a comment\n\nother: {broken", { name: "My-Skill" }],
  ["allowed-tools: Bash(git add *), Read Grep", { allowedTools: ["Bash(git add *)", "Read", "Grep"] }],
  ["allowed-tools:\n- Bash(gh:*)\n- Read", { allowedTools: ["Bash(gh:*)", "Read"] }],
  ["license: MIT", { name: "folder", description: "First words." }],
])("reads %j", async (head, expected) => {
  expect(await parse(`---\n${head}\n---\n# Title\n\nFirst words.\n\n---\nMore.`)).toMatchObject(expected)
})

it("hands a command any argument as text", async () => {
  const skill = await parse('Is: !`printf %s "$ARGUMENTS"`')
  const run = async (command: string) =>
    execFileSync("/bin/sh", ["-c", command], { encoding: "utf8", env: { PATH: "/nowhere" } })
  await fc.assert(
    fc.asyncProperty(anyText, async (args) => {
      expect(await expand(skill, { args, variables: {}, run })).toBe(`Is: ${args}`)
    }),
    { ...seeded, numRuns: 40 },
  )
})

it("keeps any listing within its budget", () =>
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1500 }), fc.nat(40), fc.nat(600), (count, name, description) => {
      const skills = Array.from({ length: count }, (_, n) => ({
        name: "é".repeat(name) + n,
        description: "規".repeat(description),
      }))
      expect(Buffer.byteLength(promptListing(skills as never) ?? "")).toBeLessThanOrEqual(7000)
    }),
    seeded,
  ))
