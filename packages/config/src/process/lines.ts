import type { Readable } from "node:stream"

const LONGEST_LINE = 64_000_000

/** For a program that writes JSON lines. `node:readline` would also end one at U+2028, which JSON does not escape. */
export function readLines(output: Readable, onLine: (line: string) => void, onLost: (cause: string) => void): void {
  let partial = ""
  output.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n")
    lines[0] = partial + lines[0]
    partial = lines.pop() ?? ""
    for (const line of lines) onLine(line)
    if (partial.length <= LONGEST_LINE) return
    partial = ""
    onLost(`sent a message of more than ${LONGEST_LINE / 1e6} MB`)
  })
}
