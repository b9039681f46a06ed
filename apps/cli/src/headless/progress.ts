import { type SessionEvent, textOf } from "@agent/core"
import { printError, printWarning } from "../printable.ts"
import type { RunEnd } from "./reporter.ts"

export type Detail = "quiet" | "normal" | "debug"

const indented = (text: string): string => text.trimEnd().replace(/^/gm, "    ")

/** Everything here goes to stderr, whatever the output format. */
export function printProgress(event: SessionEvent, detail: Detail): void {
  if (event.type === "notice" && event.level === "warning") printWarning(event.text)
  if (event.type === "retry") {
    printWarning(
      `${event.reason} Retrying in ${(event.delayMs / 1000).toFixed(1)} s (${event.attempt} of ${event.maxAttempts}).`,
    )
  }
  if (detail === "quiet") return
  if (event.type === "notice" && event.level === "info") printError(event.text)
  if (event.type === "compacting") printError("Compacting the conversation…")
  if (event.type === "tool-start") {
    printError(`${event.kind === "execute" ? "$" : "▸"} ${event.title}`)
    if (detail === "debug") printError(indented(JSON.stringify(event.input, null, 2)))
  }
  if (event.type !== "message" || event.message.role !== "tool") return
  const result = textOf(event.message)
  if (detail === "debug") printError(indented(result))
  else if (event.message.isError) printError(`  ✗ ${result.trim().split("\n").at(-1)?.slice(0, 200)}`)
}

export function printEnd({ status, error, refusals, switchTo }: RunEnd): void {
  if (switchTo) printError(`Carry on in session ${switchTo} with: agent run --resume --session-id ${switchTo} -t "…"`)
  for (const { title, reason } of refusals) printError(`refused: ${title}: ${reason}`)
  if (refusals.some(({ by }) => by === "nobody")) {
    printError("Nobody could approve. Add an allow rule to the config file, or run with --mode unsupervised.")
  }
  if (error) printError(`error: ${error}`)
  else if (status === "interrupted") printError("Interrupted.")
}
