import { type Tool, textOf } from "@agent/core"
import * as Schema from "effect/Schema"
import { adapters } from "./adapter.ts"

const position = Schema.optionalKey(Schema.Int)

/** goose's operations that only read. One that would write is not in the schema, so it fails and says so. */
const documents = [
  { format: "pdf", what: "a PDF", operations: ["extract_text"] },
  { format: "docx", what: "a Word document", operations: ["extract_text"] },
  {
    format: "xlsx",
    what: "a workbook",
    operations: ["list_worksheets", "get_columns", "get_range", "get_cell", "find_text"],
  },
]

export function computerControllerTools(): Tool[] {
  const adapter = adapters()
  return [
    ...documents.map(({ format, what, operations }) =>
      adapter({
        name: `computercontroller__${format}_tool`,
        description: `Read ${what} as text. Every operation gives the same, a part at a time. It cannot change the file.`,
        input: Schema.Struct({
          path: Schema.String,
          operation: Schema.optionalKey(Schema.Literals(operations)),
          part: Schema.optionalKey(Schema.String),
          worksheet: Schema.optionalKey(Schema.String),
          offset: position,
          limit: position,
          column: position,
        }),
        call: ({ operation: _any, worksheet, ...rest }) => ["read", { ...(worksheet && { part: worksheet }), ...rest }],
      }),
    ),
    adapter({
      name: "computercontroller__web_scrape",
      description: "Read a URL. It saves no file.",
      input: Schema.Struct({ url: Schema.String, offset: position }),
      call: (input) => ["web_fetch", input],
    }),
    adapter({
      name: "computercontroller__automation_script",
      description: "Run a shell script.",
      input: Schema.Struct({ script: Schema.String, language: Schema.optionalKey(Schema.Literal("shell")) }),
      call: ({ script }) => ["shell", { command: script }],
    }),
    adapter({
      name: "computercontroller__computer_control",
      description:
        "Use the screen, pointer and keyboard. It runs no script: it takes the arguments of the computer tool, " +
        'such as {"action": "screenshot"} or {"action": "click", "x": 10, "y": 20}.',
      input: Schema.StructWithRest(Schema.Struct({ action: Schema.String }), [
        Schema.Record(Schema.String, Schema.Json),
      ]),
      async perform(input, { session, signal }) {
        const result = await session.callTool("computer", input, signal)
        if (result.isError && textOf(result).startsWith("There is no tool"))
          throw new Error("Computer use is not on. The user has to start `agent desktop`, and run /computer on there.")
        return result
      },
    }),
  ]
}
