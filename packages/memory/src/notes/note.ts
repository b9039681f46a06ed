import { splitFrontMatter } from "@agent/config/front-matter"
import { oneLine } from "@agent/core"
import type { Scope } from "../folders.ts"

export interface Note {
  readonly scope: Scope
  /** The file's name, without `.md`. */
  readonly name: string
  readonly file: string
  readonly text: string
  readonly changedAt: number
  /** Why it waits for review. Absent for a note that is in use. */
  readonly held?: string
}

const SUMMARY_LENGTH = 200
const NAME_LENGTH = 40

/** How people and the model name a note. */
export const idOf = ({ scope, name }: Pick<Note, "scope" | "name">): string =>
  scope === "user" ? `user/${name}` : name

export const bodyOf = (text: string): string => splitFrontMatter(text)?.body ?? text.trim()

/** A one-line value of the front matter, which is optional. */
export function fieldOf(text: string, key: "description" | "category" | "tags"): string | undefined {
  const value = new RegExp(`^${key}:(.*)$`, "m").exec(splitFrontMatter(text)?.head ?? "")?.[1]?.trim()
  return value && !/^[>|][+-]?$/.test(value) ? value.replace(/^(["'])(.*)\1$/, "$2") : undefined
}

/** goose files each note under a category. */
export function withCategory(text: string, category: string, tags: readonly string[] = []): string {
  const lines = [`category: ${oneLine(category)}`, ...(tags.length > 0 ? [`tags: ${oneLine(tags.join(" "))}`] : [])]
  return `---\n${lines.join("\n")}\n---\n${text}`
}

/** One line, which ends in `…` if the note says more. */
export function summaryOf(text: string): string {
  const body = bodyOf(text)
  const first = fieldOf(text, "description") ?? body.split("\n", 1)[0] ?? ""
  const line = first.slice(0, SUMMARY_LENGTH).toWellFormed()
  return `${oneLine(line.replace(/^#+ /, ""))}${line === body ? "" : " …"}`
}

/** Safe as a file's name, in any script. */
export function nameFrom(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu)
  const name = [...(words ?? ["note"]).slice(0, 5).join("-")].slice(0, NAME_LENGTH).join("")
  return name.replace(/-$/, "")
}

/** `user/name`, `project/name`, or a bare name, for which the project's note wins. */
export function findNote(notes: readonly Note[], id: string): Note | undefined {
  const plain = (name: string): string => name.normalize().toLowerCase()
  const wanted = plain(id.trim().replace(/\.md$/i, ""))
  const named = (label: (note: Note) => string): Note | undefined => notes.find((note) => plain(label(note)) === wanted)
  return named(idOf) ?? named(({ scope, name }) => `${scope}/${name}`) ?? named(({ name }) => name)
}
