import { firstWord, shorten, splitWords } from "@agent/core"
import { forAny, soup } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"

test("quoted words are split back into what was quoted", () =>
  forAny(fc.array(soup("--", '\\"')), (words) => {
    expect(splitWords(words.map((word) => `"${word.replace(/["\\]/g, "\\$&")}"`).join(" "))).toEqual(words)
  }))

test("a line is its first word and the rest", () => {
  expect([" add  a\n b ", "list", ""].map(firstWord)).toEqual([
    ["add", "a\n b"],
    ["list", ""],
    ["", ""],
  ])
})

test("a shortened text fits, starts as the text does, and has no half of a character", () =>
  forAny(fc.tuple(soup("😀"), fc.integer({ min: 1, max: 12 })), ([given, length]) => {
    const text = given.toWellFormed()
    const short = shorten(text, length)
    expect([short.length <= length, short.isWellFormed(), text.startsWith(short.replace(/…$/, ""))]).not.toContain(
      false,
    )
    expect(short.endsWith("…")).toBe(text.length > length)
  }))
