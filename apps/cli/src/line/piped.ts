import { addAbortSignal } from "node:stream"
import { exitCodes } from "../exit-codes.ts"
import { perform } from "./actions.ts"
import type { Conversation } from "./conversation.ts"
import type { Display } from "./display.ts"

/** `node:readline` would also end a line at U+2028, and what follows that in pasted text could run as a command. */
async function* linesAfter(first: string | undefined, signal: AbortSignal): AsyncGenerator<string> {
  if (first !== undefined) yield first
  if (process.stdin.readableEnded || signal.aborted) return
  let partial = ""
  try {
    for await (const text of addAbortSignal(signal, process.stdin).setEncoding("utf8")) {
      const lines: string[] = text.split(/[\r\n]/)
      lines[0] = partial + lines[0]
      partial = lines.pop() ?? ""
      yield* lines
    }
  } catch (error) {
    if (!signal.aborted) throw error
  }
  yield partial
}

/** Each line waits for the one before it. The exit code is that of the first line that failed. */
export async function readPipedLines(
  conversation: Conversation,
  display: Display,
  first: string | undefined,
  stopped: AbortSignal,
): Promise<number> {
  conversation.onChange = () => display.soon()
  stopped.addEventListener("abort", () => void conversation.client.cancel(conversation.info.id).catch(() => undefined))
  await display.now()
  let exitCode = exitCodes.completed
  for await (const line of linesAfter(first, stopped)) {
    if (stopped.aborted) break
    if (!line.trim()) continue
    const { code, action } = await conversation.send(line.replace(/^\ufeff/, ""))
    exitCode ||= code
    if (action) await perform(action, conversation, display)
    await display.now()
    if (action?.type === "exit") break
  }
  return exitCode
}
