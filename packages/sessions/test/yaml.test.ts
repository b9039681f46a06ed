import * as fc from "fast-check"
import { expect, test } from "vitest"
import { parse } from "yaml"
import { toYaml } from "../src/yaml.ts"

const pieces = [
  ...[
    "a",
    "e",
    "1",
    "_",
    ".",
    " ",
    "\t",
    "\n",
    "\n",
    "\r",
    ": ",
    " #",
    "- ",
    "---",
    "...",
    "|",
    "'",
    '"',
    "\\",
    "<<",
    "~",
  ],
  ...["no", "Null", "20251108_1", "2025-01-31", "é", "😀", "\ud800", "\0", "\x7f", "\x85", "\xa0", "\u2028", "\uFEFF"],
]
const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 })
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, false, 0, -3, 0.25, 1e21, 1e-7),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.oneof(text, fc.constant("k".repeat(1100))), tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}))

test("any JSON data reads back the same, as YAML 1.1 and 1.2", () => {
  const property = fc.property(fc.array(value, { maxLength: 4 }), (data) => {
    for (const version of ["1.1", "1.2"]) expect(parse(toYaml(data), { version })).toEqual(data)
  })
  fc.assert(property, { seed: 1, numRuns: 400 })
})

test("text of several lines stays readable, and what is undefined is left out", () => {
  const data = { id: "20251108_1", mode: undefined, content: [{ type: "text", text: "one\n\n  two\n" }] }
  expect(toYaml(data)).toBe('id: "20251108_1"\ncontent:\n  - type: text\n    text: |\n      one\n\n        two\n')
})
