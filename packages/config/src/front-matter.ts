const FRONT_MATTER = /^(\s*---[ \t]*\n)((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/

export interface FrontMatter {
  /** The lines between the two `---`, unparsed. */
  readonly head: string
  /** The offset of `head` in the text. */
  readonly start: number
  /** The rest, trimmed. */
  readonly body: string
}

/** `text` has LF line endings. Undefined when it has no front matter, or one that is never closed. */
export function splitFrontMatter(text: string): FrontMatter | undefined {
  const [whole, opening = "", head = ""] = FRONT_MATTER.exec(text) ?? []
  return whole === undefined ? undefined : { head, start: opening.length, body: text.slice(whole.length).trim() }
}
