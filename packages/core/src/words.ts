const WORD = /"((?:\\.|[^"\\])*)"(?!\S)|'([^']*)'(?!\S)|\S+/gs

/** Quotes hold a word together. One that is never closed, as in `don't`, is an ordinary character. */
export function splitWords(line: string): string[] {
  return [...line.matchAll(WORD)].map(([word, double, single]) => double?.replace(/\\(["\\])/g, "$1") ?? single ?? word)
}

export function firstWord(line: string): [word: string, rest: string] {
  const [, word = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? []
  return [word, rest]
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim()

/** At most `length` characters, of which the last is `…` if there were more. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text
  const start = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")
  return `${start.trimEnd()}…`
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`
