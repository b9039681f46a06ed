import { AgentError } from "@agent/core"
import { storePlaceOf } from "@agent/sessions"
import { SessionLibrary } from "@agent/sessions/library"
import { exitCodes } from "../exit-codes.ts"
import { printWarning } from "../printable.ts"

const SKIPS_SHOWN = 20

export type Job<Flags> = (library: SessionLibrary, flags: Flags, stopped: AbortSignal) => Promise<number | undefined>

export const openLibrary = (): Promise<SessionLibrary> => SessionLibrary.open(storePlaceOf(process.env))

/** The user dismissed a question. */
export class Dismissed extends Error {}

export async function runJob<Flags>(job: Job<Flags>, flags: Flags, stopped: AbortSignal): Promise<number | undefined> {
  await using library = await openLibrary()
  try {
    return await job(library, flags, stopped)
  } catch (error) {
    if (stopped.aborted || error instanceof Dismissed) return exitCodes.interrupted
    throw error
  }
}

/** `instead` says what a script does in place of answering. */
export async function terminal(instead: string): Promise<typeof import("@agent/terminal")> {
  const loaded = await import("@agent/terminal")
  if (!loaded.canAsk()) throw new AgentError("usage", `There is no terminal to ask in. ${instead}`)
  return loaded
}

export function printSkipped(source: string, skipped: readonly string[] = []): void {
  for (const what of skipped.slice(0, SKIPS_SHOWN)) printWarning(`${source}: skipped ${what}`)
  if (skipped.length > SKIPS_SHOWN) printWarning(`${source}: skipped ${skipped.length - SKIPS_SHOWN} more items`)
}
