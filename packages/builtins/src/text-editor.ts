import { readFileSync, statSync } from "node:fs"
import { type EditorSource, pathFrom } from "@agent/config"
import { type JsonObject, realPath, type ToolContext, type ToolMessage } from "@agent/core"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import * as Schema from "effect/Schema"
import type { Procedure } from "./adapter.ts"
import { changeBetween, withLinesInserted } from "./text-change.ts"

const NAME = "developer__text_editor"
const MAX_MEGABYTES = 2
const CHANGES_KEPT = 50
const WHICH_FILES = `a UTF-8 or UTF-16 text file of up to ${MAX_MEGABYTES} MB`

const optionalText = Schema.optionalKey(Schema.String)

const Input = Schema.Struct({
  command: Schema.Literals(["view", "write", "str_replace", "insert", "undo_edit"]),
  path: Schema.String,
  view_range: Schema.optionalKey(Schema.Array(Schema.Int)),
  file_text: optionalText,
  old_str: optionalText,
  new_str: optionalText,
  insert_line: Schema.optionalKey(Schema.Int),
})
type Input = typeof Input.Type

/** A text is undefined when it could not be kept. */
interface Change {
  readonly file: string
  readonly before: string | undefined
  readonly after: string | undefined
}

/** An argument that was forgotten must not empty a file or delete a passage. */
function required<Name extends keyof Input>(input: Input, name: Name): NonNullable<Input[Name]> {
  const value = input[name]
  if (value === undefined) throw new Error(`${input.command} needs ${name}.`)
  return value
}

function viewCall({ path, view_range: [first = 1, last = -1] = [] }: Input): [string, JsonObject] {
  if (last !== -1 && last < first) throw new Error("view_range ends before it starts.")
  return ["read", { path, offset: first, ...(last !== -1 && { limit: last - Math.max(first, 1) + 1 }) }]
}

function changeCall(input: Input, text: string | undefined): [string, JsonObject] {
  const { command, path } = input
  if (command === "write") return ["write", { path, content: required(input, "file_text") }]
  if (command === "str_replace")
    return ["edit", { path, old_text: required(input, "old_str"), new_text: required(input, "new_str") }]
  if (text === undefined) throw new Error(`insert needs ${WHICH_FILES}. Use str_replace.`)
  return changeBetween(path, text, withLinesInserted(text, required(input, "insert_line"), required(input, "new_str")))
}

/** With LF for CRLF. A missing file is empty. */
function savedText(file: string, { session }: ToolContext): string | undefined {
  if (session.judge({ kind: "read", path: file }).action === "deny") return undefined
  const status = statSync(file, { throwIfNoEntry: false })
  if (!status) return ""
  if (!status.isFile() || status.size > MAX_MEGABYTES * 1e6) return undefined
  const text = legacyHookDecode(readFileSync(file))
  return text.includes("\0") || text.includes("\uFFFD") ? undefined : text.replaceAll("\r\n", "\n")
}

/** goose's editor. Every change is a call to `write` or `edit`, and so is taking one back. */
export function textEditor(editorOf: EditorSource | undefined): Procedure<Input> {
  const changes: Change[] = []

  /** As `edit` will see it, with what the user has not saved yet. */
  async function textOf(file: string, context: ToolContext): Promise<string | undefined> {
    const saved = savedText(file, context)
    const shown = saved === undefined ? undefined : await editorOf?.(context.session.id)?.read(file, context.signal)
    return shown?.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n") ?? saved
  }

  async function undo(path: string, file: string, context: ToolContext): Promise<ToolMessage> {
    const last = changes.findLast((change) => change.file === file)
    if (!last) throw new Error(`This tool has no change to ${path} to undo. The user can /rewind.`)
    const { before, after } = last
    if (before === undefined || after === undefined)
      throw new Error(`undo_edit needs ${WHICH_FILES}. The user can /rewind.`)
    if ((await textOf(file, context)) !== after)
      throw new Error(`${path} has changed since that edit. Nothing was undone.`)
    const result = await context.session.callTool(...changeBetween(path, after, before), context.signal)
    if (!result.isError) changes.splice(changes.indexOf(last), 1)
    return result
  }

  return {
    name: NAME,
    description:
      "View, write or edit a file. view_range is a first and a last line, where -1 is the end. " +
      "insert puts new_str after insert_line, where 0 is the start. undo_edit takes back this tool's last change to path.",
    input: Input,
    async perform(input, context) {
      const { session, signal } = context
      const { command, path } = input
      if (command === "view") return session.callTool(...viewCall(input), signal)
      const file = realPath(pathFrom(path, session.policy()))
      // These two tell the model something about the content even when they fail.
      const looks = command === "insert" || command === "undo_edit"
      if (
        looks &&
        !(await session.authorize({ kind: "read", path: file }, { tool: NAME, title: `Read ${path}`, signal }))
      )
        throw new Error(`Refused: ${command} has to read ${path}, which was not allowed.`)
      if (command === "undo_edit") return undo(path, file, context)
      const before = await textOf(file, context)
      const result = await session.callTool(...changeCall(input, before), signal)
      if (!result.isError && changes.push({ file, before, after: savedText(file, context) }) > CHANGES_KEPT)
        changes.shift()
      return result
    },
  }
}
