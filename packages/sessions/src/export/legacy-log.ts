import type { GooseSession } from "./session.ts"

const MARK = { written_by: "agent" }

/** How a log of ours begins, which tells it from one that goose wrote. */
export const OUR_LOG_START = JSON.stringify(MARK).slice(0, -1)

/** goose's legacy `.jsonl`: the session on line 1, with flat token counts, and then a message on each line. */
export function toLegacyLog({ id: _id, name, conversation, usage, accumulated_usage, ...rest }: GooseSession): string {
  const totals = Object.entries(accumulated_usage as object).map(([key, count]) => [`accumulated_${key}`, count])
  const header = { ...MARK, description: name, ...rest, ...(usage as object), ...Object.fromEntries(totals) }
  return [header, ...(conversation as unknown[])].map((line) => `${JSON.stringify(line)}\n`).join("")
}
