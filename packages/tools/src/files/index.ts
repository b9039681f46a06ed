import type { EditorSource } from "@agent/config"
import { type Contribution, type Feature, type ToolContext, tool } from "@agent/core"
import { standardSchema } from "@agent/core/effect"
import * as Schema from "effect/Schema"
import type { Shelves } from "../documents/shelf.ts"
import type { Previews } from "./change.ts"
import { absolutePath } from "./paths.ts"
import { Temporaries } from "./temporaries.ts"

const ReadInput = Schema.Struct({
  path: Schema.String,
  offset: Schema.optionalKey(Schema.Int),
  limit: Schema.optionalKey(Schema.Int),
  column: Schema.optionalKey(Schema.Int),
  part: Schema.optionalKey(Schema.String),
})
export type ReadInput = typeof ReadInput.Type

const WriteInput = Schema.Struct({ path: Schema.String, content: Schema.String })
export type WriteInput = typeof WriteInput.Type

const EditInput = Schema.Struct({
  path: Schema.String,
  old_text: Schema.String,
  new_text: Schema.String,
  replace_all: Schema.optionalKey(Schema.Boolean),
})
export type EditInput = typeof EditInput.Type

export interface FileOptions {
  /** With it, the tools work on what an editor has not saved yet. */
  readonly editorOf?: EditorSource | undefined
}

/** The `read`, `write` and `edit` tools. */
export function fileTools({ editorOf }: FileOptions = {}): Feature {
  return (session) => {
    const temporaries = new Temporaries(session)
    temporaries.removeLeftovers()
    return toolsWith(temporaries, editorOf)
  }
}

function toolsWith(temporaries: Temporaries, editorOf: EditorSource | undefined): Contribution {
  const previews: Previews = new WeakMap()
  const shelves: Shelves = new WeakMap()
  // Kept, because even an import that is already loaded is resolved again on every call.
  let reading: Promise<typeof import("./read.ts")> | undefined
  let changing: Promise<typeof import("./change.ts")> | undefined
  const reader = () => (reading ??= import("./read.ts"))
  const changer = () => (changing ??= import("./change.ts"))

  const read = tool({
    name: "read",
    description:
      "Read a file, image, PDF, Office file or folder. offset (from 1) and limit count lines. part: sheet or pages.",
    input: standardSchema(ReadInput),
    kind: "read",
    title: ({ path }) => `Read ${path}`,
    footprint: ({ path }, { session }) => ({ accesses: [{ kind: "read", path: absolutePath(session, path) }] }),
    run: async (input, context) => (await reader()).read({ input, context, shelves }, editorOf?.(context.session.id)),
  })

  const changes = {
    preview: async (input: WriteInput | EditInput, context: ToolContext) =>
      (await changer()).preview(input, context, previews, editorOf?.(context.session.id)),
    run: async (input: WriteInput | EditInput, context: ToolContext) =>
      (await changer()).apply(input, context, previews, editorOf?.(context.session.id), temporaries),
  }

  const write = tool({
    name: "write",
    description: "Create or overwrite a file.",
    input: standardSchema(WriteInput),
    kind: "edit",
    title: ({ path }) => `Write ${path}`,
    footprint: ({ path }, { session }) => ({ accesses: [{ kind: "write", path: absolutePath(session, path) }] }),
    ...changes,
  })

  const edit = tool({
    name: "edit",
    description: "Replace old_text, which must match once, in a file.",
    input: standardSchema(EditInput),
    kind: "edit",
    title: ({ path }) => `Edit ${path}`,
    // A failed edit quotes the file, so an edit is a read too.
    footprint: ({ path }, { session }) => ({
      accesses: (["write", "read"] as const).map((kind) => ({ kind, path: absolutePath(session, path) })),
    }),
    ...changes,
  })

  return { name: "files", tools: [read, write, edit] }
}
