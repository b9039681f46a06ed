import { AgentError } from "@agent/core"

export const artifactTypes = [
  "html",
  "svg",
  "markdown",
  "csv",
  "json",
  "code",
  "mermaid",
  "latex",
  "form",
  "chart",
] as const
export const cardSizes = ["small", "medium", "large", "full"] as const

/** What can change without making a new version. */
export type Traits = {
  readonly type: (typeof artifactTypes)[number]
  readonly title: string
  readonly language?: string
  readonly tags: readonly string[]
  readonly pinned: boolean
  /** How much room its card takes in a gallery. */
  readonly size: (typeof cardSizes)[number]
  /** The agent's working notes, which listings leave out. */
  readonly internal: boolean
}

export type ArtifactSummary = Traits & {
  readonly id: string
  /** The latest, counted from 1. */
  readonly version: number
  readonly characters: number
  /** The session that made it. */
  readonly sessionId: string
  /** Unix milliseconds. */
  readonly createdAt: number
  readonly updatedAt: number
}

/** `version` and `characters` are those of `content`. */
export type Artifact = ArtifactSummary & { readonly content: string; readonly latestVersion: number }

export type ArtifactVersion = { readonly version: number; readonly characters: number; readonly createdAt: number }
export type StoredVersion = ArtifactVersion & { readonly contentKey: string }

// Four collections, so that each kind of read loads only what it needs.
/** By id. Writing it is what makes a change visible. */
export const SUMMARIES = "artifacts"
/** By `versionKey`. */
export const VERSIONS = "artifact-versions"
/** By a key that starts with the id and is never used twice. */
export const CONTENTS = "artifact-contents"
/** By id: the distinct words of the latest version. */
export const WORDS = "artifact-words"
export type StoredWords = { readonly version: number; readonly words: string }

// Keys hold only digits and small letters, which every database sorts alike.
export const versionKey = (id: string, version: number): string => id + String(version).padStart(9, "0")
export const keysUnder = (prefix: string): { from: string; to: string } => ({ from: prefix, to: `${prefix}z` })

export const noArtifact = (id: string): AgentError => new AgentError("usage", `There is no artifact "${id}".`)

export const folded = (text: string): string => text.normalize("NFKC").toLowerCase()

export const wordsOf = (text: string): string[] => [...new Set(folded(text).match(/[\p{L}\p{M}\p{N}]+/gu))]
