import type { NewEntry } from "../schema/entry.ts"
import { type Json, text } from "../schema/message.ts"

/** Text by feature name, in the prompt's order. */
export type Sections = Readonly<Record<string, string>>
type State = ReadonlyMap<string, Json>

/** The sections in the system prompt, and those that the conversation has since replaced. */
const FROZEN = "prompt"
const UPDATES = "prompt-updates"

const sectionsAt = (state: State, key: string): Sections => (state.get(key) ?? {}) as Sections

export const frozenSections = (state: State): Sections => sectionsAt(state, FROZEN)

export const systemPrompt = (state: State): string =>
  Object.values(frozenSections(state)).filter(Boolean).join("\n\n").toWellFormed()

/** A note may quote a command's output or a subagent's report, which must not be able to close it. */
export const systemNote = (note: string): string =>
  `<system-note>\n${note.replace(/<(?=\/?system-note)/gi, "&lt;")}\n</system-note>`

/** What to store so that the model knows `current`. After the first turn news is only appended: the prefix holds. */
export function promptEntries(state: State, current: Sections): NewEntry[] {
  if (!state.has(FROZEN)) return [{ type: "state", key: FROZEN, value: current }]
  const updates = sectionsAt(state, UPDATES)
  const known = { ...frozenSections(state), ...updates }
  const changed = Object.entries(current).filter(([name, section]) => section !== (known[name] ?? ""))
  if (changed.length === 0) return []
  const notes = changed.map(([name, section]) => {
    if (!known[name]) return section
    return section
      ? `This replaces the earlier "${name}" part of your instructions:\n${section}`
      : `The "${name}" part of your instructions, which began "${known[name].slice(0, 60)}", no longer applies.`
  })
  return [
    { type: "state", key: UPDATES, value: { ...updates, ...Object.fromEntries(changed) } },
    { type: "message", message: { role: "user", hidden: true, content: [text(systemNote(notes.join("\n\n")))] } },
  ]
}

/** The state after a compaction, which drops the notes that carried the updates and breaks the prefix anyway. */
export function withUpdatesFrozen(state: State): Record<string, Json> {
  const { [UPDATES]: _updates, ...rest } = Object.fromEntries(state)
  return state.has(FROZEN) ? { ...rest, [FROZEN]: { ...frozenSections(state), ...sectionsAt(state, UPDATES) } } : rest
}
