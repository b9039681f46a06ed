import { type Records, recordAt } from "@agent/core"
import {
  type Artifact,
  type ArtifactSummary,
  type ArtifactVersion,
  CONTENTS,
  folded,
  keysUnder,
  type StoredVersion,
  type StoredWords,
  SUMMARIES,
  VERSIONS,
  versionKey,
  WORDS,
  wordsOf,
} from "./artifact.ts"

export interface ArtifactQuery {
  readonly type?: string | undefined
  readonly pinned?: boolean | undefined
  /** It has all of them. */
  readonly tags?: readonly string[] | undefined
  /** Each word is in its title, its tags or its latest content, whole or as part of a word. */
  readonly search?: string | undefined
  readonly sessionId?: string | undefined
  /** Working notes are included. */
  readonly internal?: boolean | undefined
}

/** Word lists are read this many at a time, so that memory does not grow with the store. */
const PAGE = 200

async function searched(
  records: Records,
  summaries: readonly ArtifactSummary[],
  search: string,
): Promise<ArtifactSummary[]> {
  const terms = wordsOf(search)
  const found: ArtifactSummary[] = []
  for (let start = 0; start < summaries.length; start += PAGE) {
    const page = summaries.slice(start, start + PAGE)
    const rows = await records.list(WORDS, { from: page[0]?.id, to: page.at(-1)?.id })
    const words = new Map(rows.map(({ key, value }) => [key, (value as StoredWords).words]))
    for (const summary of page) {
      const label = folded([summary.title, ...summary.tags].join(" "))
      const has = (term: string): boolean => label.includes(term) || Boolean(words.get(summary.id)?.includes(term))
      // A search with no word in it, such as an emoji, can still be part of a title.
      if (terms.length > 0 ? terms.every(has) : label.includes(folded(search))) found.push(summary)
    }
  }
  return found
}

/** Pinned ones first, then the most recently changed. Reads no content. */
export async function list(records: Records, query: ArtifactQuery = {}): Promise<ArtifactSummary[]> {
  const { type, pinned, tags = [], sessionId, internal } = query
  const summaries = (await records.list(SUMMARIES))
    .map(({ value }) => value as ArtifactSummary)
    .filter(
      (each) =>
        (internal || !each.internal) &&
        (type ?? each.type) === each.type &&
        (pinned ?? each.pinned) === each.pinned &&
        (sessionId ?? each.sessionId) === each.sessionId &&
        tags.every((tag) => each.tags.includes(folded(tag).trim())),
    )
  const search = query.search?.trim()
  const found = search ? await searched(records, summaries, search) : summaries
  return found.sort((a, b) => Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt)
}

export const summaryOf = (records: Records, id: string): Promise<ArtifactSummary | undefined> =>
  recordAt(records, SUMMARIES, id)

/** The latest version, unless another is named. Undefined when there is no such artifact or version. */
export async function get(records: Records, id: string, version?: number): Promise<Artifact | undefined> {
  const summary = await summaryOf(records, id)
  if (!summary || (version ?? 0) > summary.version) return undefined
  const stored = await recordAt<StoredVersion>(records, VERSIONS, versionKey(id, version ?? summary.version))
  const content = stored && (await recordAt<string>(records, CONTENTS, stored.contentKey))
  if (!stored || content === undefined) return undefined
  return { ...summary, version: stored.version, characters: stored.characters, latestVersion: summary.version, content }
}

/** Newest first, without content. Empty when there is no such artifact. */
export async function versions(records: Records, id: string): Promise<ArtifactVersion[]> {
  const summary = await summaryOf(records, id)
  if (!summary) return []
  return (await records.list(VERSIONS, keysUnder(id)))
    .map(({ value }) => value as StoredVersion)
    .filter(({ version }) => version <= summary.version)
    .map(({ version, characters, createdAt }) => ({ version, characters, createdAt }))
    .reverse()
}
