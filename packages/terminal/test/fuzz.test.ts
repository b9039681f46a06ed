import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { build } from "plist"
import { expect, onTestFinished, test, vi } from "vitest"
import { keyOf } from "../src/io/keyboard.ts"
import { diffCounts } from "../src/render/diff.ts"
import { syntaxStyles } from "../src/theme/code-themes.ts"
import { readTmTheme } from "../src/theme/tm-theme.ts"

test("no escape sequence types a control character", () => {
  const code = fc.oneof(fc.nat(200), fc.constantFrom(0xd800, 0x10ffff, 0x110000, 1e20))
  const extended = fc
    .tuple(code, fc.nat(3))
    .chain(([code, keys]) => fc.constantFrom(`[${code};${keys}u`, `[27;${keys};${code}~`))
  return forAny(fc.oneof(extended, soup("[", "O", ";", ":", "u", "~", "27", "<64;")), (rest) => {
    expect(keyOf(`\x1b${rest}`, 0).text).not.toMatch(/\p{Cc}/u)
  })
})

test("a hunk's lines are counted, even those that look like headers", () => {
  const lines = fc.array(fc.constantFrom("-- a", "++ b", "@@ -1 +1 @@", "diff --git a b", "", "\r"), { maxLength: 4 })
  return forAny(fc.tuple(lines, lines), ([removed, added]) => {
    const body = [...removed.map((line) => `-${line}\n`), ...added.map((line) => `+${line}\n`)].join("")
    const file = `--- a\n+++ a\n@@ -1,${removed.length} +1,${added.length} @@\n${body}`
    expect(diffCounts(file + file)).toEqual([2 * added.length, 2 * removed.length])
  })
})

async function expectStylesOrRefusal(themes) {
  const printed = ["log", "warn", "error"].map((level) => vi.spyOn(console, level))
  onTestFinished(() => vi.restoreAllMocks())
  await forAny(themes, async (text) => {
    const palette = (await unlessRefused(() => readTmTheme(text))) ?? {}
    for (const trueColour of [true, false])
      for (const style of Object.values(syntaxStyles(palette, trueColour))) expect(style).toMatch(/^(\d+(;\d+)*)?$/)
    expect(printed.flatMap(({ mock }) => mock.calls)).toEqual([])
  })
}

test("a theme with any rules is refused, or gives styles of numbers alone", () => {
  const words = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 })
  const odd = fc.constantFrom("", 1, true, [], {}, { toString: 1 }, [{ toString: 1 }])
  const orOdd = (usual) => fc.oneof({ arbitrary: usual, weight: 4 }, odd)
  const settings = fc.record({
    foreground: orOdd(fc.constantFrom("#0f0", "#102030", "#ff000000", "#00000001", "#12345", "#ggg", "red")),
    fontStyle: orOdd(words("bold", " ", "italic", "constructor")),
  })
  const scope = orOdd(words("keyword", "string", ".control", "source ", ", ", " - ", "|", "("))
  const rules = fc.array(orOdd(fc.record({ scope, settings: orOdd(settings) })), { maxLength: 3 })
  return expectStylesOrRefusal(orOdd(rules).map((settings) => build({ settings })))
})

test("a theme that is damaged anywhere is refused or read, and nothing is printed", () => {
  const whole = build({ settings: [{ scope: "keyword", settings: { foreground: "#102030" } }] })
  const lines = whole.split("\n")
  const elements = ["<key/>", "<key>scope</key>", "<string/>", "<dict/>", "<array/>", "<integer/>", "<real>x</real>"]
  const others = ["<date>x</date>", "<data>!</data>", "<null/>", "<b/>", "<x:y/>", "<!-- a -->", "<?a b?>", "&nbsp;"]
  const damage = fc.oneof(fc.constantFrom(...elements, ...others), soup("<", ">", "&", "<![CDATA[", "]]>"))
  return expectStylesOrRefusal(
    fc
      .tuple(fc.nat(lines.length), fc.nat(1), damage)
      .map(([line, dropped, added]) => lines.toSpliced(line, dropped, added).join("\n")),
  )
})
