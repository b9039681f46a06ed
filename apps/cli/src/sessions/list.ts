import { counted } from "@agent/core"
import { sessionLine, sessionSummary } from "@agent/sessions/library"
import type { ListFlags, SearchFlags } from "../commands/session-management.ts"
import { limitOf } from "../limit.ts"
import { printLine } from "../printable.ts"
import type { Job } from "./library.ts"

const NONE = "No sessions found"
const SEARCH_LIMIT = 20

export const list: Job<ListFlags> = async (library, { format, limit, ...listing }) => {
  const found = await library.listing({ ...listing, limit: limitOf(limit) })
  if (format === "json") printLine(JSON.stringify(found.map(sessionSummary)))
  else printLine(found.length > 0 ? ["Available sessions:", ...found.map(sessionLine)].join("\n") : NONE)
  return undefined
}

export const search: Job<SearchFlags> = async (library, { format, limit, all, words }, signal) => {
  const hits = await library.search(words.join(" "), { all, signal, limit: limitOf(limit) ?? SEARCH_LIMIT })
  if (format === "json")
    printLine(JSON.stringify(hits.map(({ info, ...hit }) => ({ ...sessionSummary(info), ...hit }))))
  else {
    const blocks = hits.map(
      ({ info, matches, snippet }) => `${sessionLine(info)}\n  ${counted(matches, "message")}: ${snippet}`,
    )
    printLine(blocks.join("\n") || NONE)
  }
  return undefined
}
