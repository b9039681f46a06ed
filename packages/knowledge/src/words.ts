import { AgentError, splitWords } from "@agent/core"

/** Parts a command's words from its `known` flags, and refuses any other flag. */
export function splitFlags(line: string, known: readonly string[]): { words: string[]; flags: Set<string> } {
  const all = splitWords(line)
  const flags = new Set(all.filter((word) => word.startsWith("-")))
  const unknown = [...flags].find((flag) => !known.includes(flag))
  if (unknown) throw new AgentError("usage", `There is no option ${unknown}. The options are: ${known.join(", ")}.`)
  return { words: all.filter((word) => !flags.has(word)), flags }
}

/** A shell gives it no meaning, in quotes or out of them, beyond splitting it at spaces. */
export const isInertInShell = (text: string): boolean => /^[\p{L}\p{N}_./:@%+,= -]*$/u.test(text)

/** Nothing when there are no lines. */
export const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [heading, ...lines.map((line) => `  ${line.replaceAll("\n", "\n    ")}`)] : []
