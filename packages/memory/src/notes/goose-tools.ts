import type { FeatureOptions } from "@agent/config"
import { type JsonObject, oneLine, type SessionContext, type Tool, tool } from "@agent/core"
import { openShelf, saveNote } from "./actions.ts"
import { bodyOf, fieldOf, type Note, withCategory } from "./note.ts"

interface Place {
  readonly category: string
  readonly is_global?: boolean
}

function schema(more: JsonObject, required: readonly string[] = []): JsonObject {
  const place = {
    category: { type: "string", minLength: 1 },
    is_global: { type: "boolean", description: "For every project, and not only this one" },
  }
  return { type: "object", properties: { ...place, ...more }, required: ["category", ...required] }
}

const categoryOf = ({ text, name }: Note): string => fieldOf(text, "category") ?? name

export function gooseTools(options: FeatureOptions): Tool[] {
  /** A session may read back what it has proposed itself, as goose's recipes expect. Other proposals stay hidden. */
  const proposedHere = new Set<string>()

  async function notesAt({ category, is_global }: Place, session: SessionContext): Promise<Note[]> {
    const shelf = await openShelf(options, session)
    const own = (await shelf.pending()).filter(({ text }) => proposedHere.has(text))
    return [...(await shelf.active()), ...own].filter(
      (note) => (note.scope === "user") === Boolean(is_global) && ["*", categoryOf(note)].includes(oneLine(category)),
    )
  }

  async function remove(place: Place, session: SessionContext, part = ""): Promise<string> {
    const notes = (await notesAt(place, session)).filter(({ text }) => bodyOf(text).includes(part))
    const shelf = await openShelf(options, session)
    for (const note of notes) await shelf.setAside(note)
    return `Removed ${notes.length} from ${place.category}.`
  }

  const common = { onDemand: true, kind: "think" } as const
  return [
    tool<Place & { data: string; tags?: string[] }>({
      ...common,
      name: "memory__remember_memory",
      description: "Remember a fact under a category, in the user's own words where they stated it.",
      input: schema({ data: { type: "string" }, tags: { type: "array", items: { type: "string" } } }, ["data"]),
      title: ({ category }) => `Remember under ${category}`,
      async run({ category, data, tags, is_global }, { session }) {
        const draft = { text: withCategory(data, category, tags) }
        const shelf = await openShelf(options, session)
        const { note, message } = await saveNote(shelf, is_global ? "user" : "project", draft, session)
        proposedHere.add(note.text)
        return message
      },
    }),
    tool<Place>({
      ...common,
      name: "memory__retrieve_memories",
      description: "Recall what is under a category, or with * under all.",
      input: schema({}),
      readOnly: true,
      title: ({ category }) => `Recall ${category}`,
      async run(place, { session }) {
        const entries = (await notesAt(place, session)).map((note) => {
          const tags = fieldOf(note.text, "tags")
          return `${categoryOf(note)}${tags ? ` [${tags}]` : ""}: ${bodyOf(note.text)}`
        })
        return entries.join("\n\n") || `Nothing is kept under ${place.category}.`
      },
    }),
    tool<Place>({
      ...common,
      name: "memory__remove_memory_category",
      description: "Forget all that is under a category, or with * under all.",
      input: schema({}),
      title: ({ category }) => `Forget ${category}`,
      run: (place, { session }) => remove(place, session),
    }),
    tool<Place & { memory_content: string }>({
      ...common,
      name: "memory__remove_specific_memory",
      description: "Forget the entries of a category that contain a text.",
      input: schema({ memory_content: { type: "string", minLength: 1 } }, ["memory_content"]),
      title: ({ category }) => `Forget part of ${category}`,
      run: (place, { session }) => remove(place, session, place.memory_content),
    }),
  ] as Tool[]
}
