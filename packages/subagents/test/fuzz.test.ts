import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import { expect, test } from "vitest"
import { parseSpecialist } from "../src/specialists.ts"

const FIELDS = ["\nname: ", "\ndescription: ", "\ntools: ", "\ndisallowedTools: ", "\nmaxTurns: "]

test("an agent file with any front matter is refused, or has a name on one line and its instructions", () =>
  forAny(soup(...FIELDS, "Bash(", ")", ": ", "[", "{", "|", "&a ", "*a", "!!binary "), async (head) => {
    const source = await unlessRefused(() => parseSpecialist(`---\n${head}\n---\nLook.`, "a.md"))
    if (!source) return
    const { instructions, tools = [], maxTurns = 1 } = await source.assign({})
    expect(source.name).toMatch(/^.+$/)
    expect([instructions.endsWith("Look."), maxTurns > 0, !tools.join().includes("(")]).not.toContain(false)
  }))

test("a description in prose is read as it was written, colons and all", () =>
  forAny(soup(": ", "#", "[", "*a"), async (tail) => {
    const description = `Use when: ${tail}`.replace(/\s+/g, " ").trim()
    const source = await parseSpecialist(`---\ndescription: ${description}\n---\nLook.`, "a.md")
    expect(source.description).toBe(description)
  }))
