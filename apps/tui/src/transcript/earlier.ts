import { type Client, type Entry, itemsOf, messageOf, type TranscriptItem } from "@agent/core"

/** Up to this many entries, reading them costs too little to keep anybody from seeing them at once. */
const FEW_ENTRIES = 200

/** What precedes a transcript. */
export interface Earlier {
  readonly isShort: boolean
  read(): Promise<readonly TranscriptItem[]>
}

/** What came before `entries`, which begin where the last compaction let them. */
export function earlierThan(
  entries: readonly Entry[],
  history: () => ReturnType<Client["history"]>,
): Earlier | undefined {
  const [first] = entries
  if (!first || !entries.some(({ type }) => type === "compaction")) return undefined
  const read = (): Promise<readonly TranscriptItem[]> =>
    history().then(
      (whole) => itemsOf(whole.filter(({ seq }) => seq < first.seq)),
      (error: unknown) => {
        const text = `The messages before the last summary could not be read. ${messageOf(error)}`
        return [{ type: "notice", level: "warning", text }]
      },
    )
  return { isShort: first.seq <= FEW_ENTRIES, read }
}
