import { execFileSync } from "node:child_process"
import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { readDocument } from "../src/document.ts"
import { valuesIn } from "../src/invoke.ts"
import { linkTo, readLink } from "../src/link.ts"
import { fillIn } from "../src/load.ts"
import { checkedValue } from "../src/parameters.ts"
import { withQuotedValues } from "../src/shell-text.ts"
import { namesIn, replaceTags, withTestedBooleans } from "../src/tags.ts"
import { validate } from "../src/validate.ts"
import { declare, HEAD, render } from "./kit.ts"

const templates = soup("{{", "}}", "{%", "%}", "{#", "#}", " raw ", " endraw ", " if ", "name", "|", "(", "=")

test("a recipe and its values come back from their link", () =>
  forAny(fc.tuple(soup("&", "=", "+", "%", "#"), soup("&", "=", "+", "%", "#")), (texts) => {
    const [title, value] = texts.map((text) => text.toWellFormed())
    expect(readLink(linkTo({ title }, { [`k${title}`]: value }))).toEqual({
      text: JSON.stringify({ title }),
      values: { [`k${title}`]: value },
    })
  }))

test("any link holds JSON or is refused", () =>
  forAny(soup("e30", "=", "&", "%", "config=", "+"), async (rest) => {
    const link = await unlessRefused(() => readLink(`agent://recipe?config=${rest}`))
    expect(() => JSON.parse(link?.text ?? "{}")).not.toThrow()
  }))

test("any file is a document or is refused", () =>
  forAny(
    soup("title: ", "prompt: ", "{{ a }}", "{% if a %}", "\n  ", "|", "[", "{", "&a ", "*a", "!!"),
    async (text) => {
      expect(await unlessRefused(() => readDocument(text))).not.toBeNull()
    },
  ))

test("looking through a template's tags changes nothing, and finds only names that it holds", () =>
  forAny(templates, (template) => {
    expect(replaceTags(template, (tag) => tag)).toBe(template)
    expect(withTestedBooleans(template, [])).toBe(template)
    for (const name of Object.values(namesIn(template)).flat()) expect(template).toContain(name)
    if (namesIn(template).read.length === 0) expect(withQuotedValues(template)).toBe(template)
  }))

test.each([
  "printf '%s\\0' '{{ x }}'",
  'printf "%s\\0" "{{ x }}"',
  'printf "%s\\0" "$(printf %s {{ x }})"',
  'printf "%s\\0" "$( (printf %s "{{ x }}") )"',
  'printf "%s\\0" "$(true)$(true ")"){{ x }}"',
  'printf "%s\\0" "`printf %s {{ x }}`"',
  "true # it's a comment\nprintf '%s\\0' {{ x }}",
])("the shell reads any value back as it was in %j", async (command) => {
  const samples = await fc.sample(soup("$(x)", "`", "$a", ";", "!", ")"), { seed: 1, numRuns: 40 })
  const values = samples.map((value) => `;${value.replaceAll("\0", "").toWellFormed()};`)
  const retry = JSON.stringify({ max_retries: 1, checks: [{ type: "shell", command }] })
  const { opened } = await render(`${HEAD}prompt: a\nretry: ${retry}\nparameters:\n${declare("x")}`, { x: "" })
  const script = values.map((x) => fillIn(opened, { x }).retry.checks[0].command).join("\n")
  const printed = execFileSync("/bin/sh", ["-c", script], { encoding: "utf8", env: { PATH: "/nowhere" } })
  expect(printed.split("\0").slice(0, -1)).toEqual(values)
})

test("a number, a date or a boolean is refused, or is one", () => {
  const value = fc.oneof(
    soup("1", "e", "+", "true", "ON"),
    fc
      .tuple(fc.constantFrom("0001", "0013", "2026"), fc.nat(39), fc.nat(39), fc.constantFrom("", " ", " 9:00", "T9"))
      .map(
        ([year, ...rest]) =>
          `${year}-${String(rest[0]).padStart(2, "0")}-${String(rest[1]).padStart(2, "0")}${rest[2]}`,
      ),
  )
  return forAny(value, async (given) => {
    const as = (input_type) => unlessRefused(() => checkedValue({ key: "k", input_type }, given))
    expect(Number((await as("number")) ?? 0)).not.toBeNaN()
    expect(Date.parse((await as("date"))?.slice(0, 10) ?? "2026-01-31")).not.toBeNaN()
    expect([undefined, "true", "false"]).toContain(await as("boolean"))
  })
})

test("a slash command's line is refused, or gives each value a key", () => {
  const parameters = ["a", "b"].map((key) => ({ key, input_type: "string", requirement: "required" }))
  return forAny(soup("--", "--a ", " b", '"c d"'), async (line) => {
    const values = await unlessRefused(() => valuesIn(line, parameters))
    for (const key of Object.keys(values ?? {}))
      expect(["a", "b"].includes(key) || line.includes(`--${key}`)).toBe(true)
  })
})

test("any schema for the answer and any extension are refused, or kept as they are", () => {
  const keys = fc.constantFrom("type", "pattern", "properties", "items", "enum", "name", "cmd", "toString")
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("object", "stdio", "(", 1, null, []),
      fc.dictionary(keys, tie("value")),
    ),
  }))
  return forAny(fc.dictionary(keys, value), async (map) => {
    for (const part of [{ response: { json_schema: map } }, { extensions: [map] }]) {
      const data = JSON.parse(JSON.stringify({ title: "T", description: "D", prompt: "P", ...part }))
      expect([undefined, data]).toContainEqual(await unlessRefused(() => validate(data)))
    }
  })
})
