import type { Analysis } from "../analysis.ts"
import { absolutePath, statOf } from "../disk.ts"

export const MAX_MATCHES = 5000
const MAX_PATTERN_LENGTH = 1000
const TOKEN = /\\.|\[[!^]?\]?(?:\\.|[^\]\\])*\]|./gsu

/** In a pattern, a backslash makes the next character plain. */
export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]{}!^~-]/g, "\\$&")
}

export function unescapePattern(pattern: string): string {
  return pattern.replace(/\\(.)/gs, "$1")
}

/** The pattern without the characters that were quoted. */
export function unquotedPart(pattern: string): string {
  return pattern.replace(/\\./gs, "_")
}

function isGlob(pattern: string): boolean {
  const active = unquotedPart(pattern)
  return /[*?]/.test(active) || (active.includes("[") && active.lastIndexOf("]") > active.indexOf("["))
}

/** Undefined for a pattern whose meaning is in doubt, such as one with a named class of characters. */
export function globMatcher(pattern: string): ((name: string) => boolean) | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined
  const tokens = (pattern.match(TOKEN) ?? []).map(characterTest)
  if (!tokens.every((token) => token !== undefined)) return undefined
  // In the C locale, `?` stands for one byte.
  return (name) =>
    matches(tokens, [...name]) || (/[^ -~]/.test(name) && matches(tokens, [...Buffer.from(name).toString("latin1")]))
}

type Token = "*" | ((character: string) => boolean)

function characterTest(token: string): Token | undefined {
  if (token === "*") return token
  if (token === "?") return () => true
  if (token.length === 1 || !token.startsWith("[")) {
    const plain = unescapePattern(token)
    return (character) => character === plain
  }
  const [, negated, members] = /^\[([!^]?)([\w.,+ -]+)\]$/.exec(token) ?? []
  if (members === undefined) return undefined
  const ranges = members.match(/.-.|./g) ?? []
  return (character) =>
    ranges.some((range) => range.charAt(0) <= character && character <= range.slice(-1)) !== Boolean(negated)
}

/** Backs up to the last star only, where a regular expression could take exponential time. */
function matches(tokens: readonly Token[], characters: readonly string[]): boolean {
  let next = 0
  let star = -1
  let starStart = 0
  for (let at = 0; at < characters.length; ) {
    const token = tokens[next]
    if (token === "*") {
      star = next++
      starStart = at
    } else if (token?.(characters[at] ?? "")) {
      next++
      at++
    } else if (star < 0) return false
    else {
      next = star + 1
      at = ++starStart
    }
  }
  return tokens.slice(next).every((token) => token === "*")
}

/** The words that bash makes of a pattern, or undefined when they cannot be told. */
export function expandGlob(analysis: Analysis, folder: string | undefined, pattern: string): string[] | undefined {
  if (!isGlob(pattern)) return [unescapePattern(pattern)]
  if (analysis.customExpansion) return undefined
  let paths = [""]
  for (const [index, segment] of pattern.split(/\\?\//).entries()) {
    analysis.spend(paths.length / 10)
    const found: string[] = []
    for (const parent of paths) {
      const prefix = index === 0 ? "" : `${parent}/`
      const names = namesIn(analysis, absolutePath(folder, prefix), segment)
      if (names === undefined || found.length + names.length > MAX_MATCHES) return undefined
      found.push(...names.map((name) => prefix + name))
    }
    paths = found
  }
  return paths.length > 0 ? paths.sort() : [unescapePattern(pattern)]
}

function namesIn(analysis: Analysis, folder: string | undefined, segment: string): string[] | undefined {
  const matcher = globMatcher(segment)
  if (!matcher) return undefined
  analysis.report.assumeNoNewFile(segment, matcher)
  if (!isGlob(segment)) {
    const name = unescapePattern(segment)
    return folder === undefined || statOf(`${folder}/${name}`) ? [name] : []
  }
  const names = folder === undefined ? undefined : analysis.disk.list(folder)?.map((entry) => entry.name)
  if (!/^\\?\./.test(segment)) return names?.filter((name) => !name.startsWith(".") && matcher(name))
  // Before bash 5.2, `.*` also matches the parent folder.
  return names && ["..", ...names].filter(matcher)
}
