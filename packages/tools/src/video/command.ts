import { basename } from "node:path"
import type { SessionContext } from "@agent/core"
import { requireRegularFile, statusOf } from "../files/file-status.ts"
import { missingFile } from "../files/folder.ts"
import { absolutePath } from "../files/paths.ts"

const MAX_WORDS_IN_A_PATH = 20

/** The ways to split a line into a path and a question, the longest path first. A dropped file comes quoted or escaped. */
function splits(line: string): { path: string; question: string }[] {
  const [whole, , quoted] = /^@?(["'])(.+?)\1(?=\s|$)/.exec(line) ?? []
  if (whole && quoted) return [{ path: quoted, question: line.slice(whole.length) }]
  const ends = [...line.matchAll(/(?<![\\\s])(?=\s|$)/g)].slice(0, MAX_WORDS_IN_A_PATH).map(({ index }) => index)
  return ends.reverse().flatMap((end) => {
    const typed = line.slice(0, end)
    return [typed, typed.replace(/^@|\\(.)/g, "$1")].map((path) => ({ path, question: line.slice(end) }))
  })
}

export interface Video {
  readonly name: string
  /** What stands for it in a message, after the user's words. */
  readonly note: string
  /** What followed the path, if anything. */
  readonly question: string
}

export async function videoIn(args: string, session: SessionContext): Promise<Video> {
  const candidates = splits(args.trim())
  const shortest = candidates.at(-1)
  if (!args.trim() || !shortest) throw new Error("Usage: /video <path> [question]")
  if (/^\w{2,}:\/\//.test(shortest.path)) throw new Error("/video takes a file. Download the video first.")
  for (const { path, question } of candidates) {
    // With the question in it, a name can be too long to look up.
    const status = await statusOf(absolutePath(session, path)).catch(() => undefined)
    if (!status) continue
    requireRegularFile(path, status)
    const note = `\n\n[Attached video: ${JSON.stringify(path)}. Use video_analyze on it.]`
    return { name: basename(path), note, question: question.trim() }
  }
  throw await missingFile(session, shortest.path)
}
