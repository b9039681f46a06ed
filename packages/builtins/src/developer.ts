import type { EditorSource } from "@agent/config"
import type { Tool } from "@agent/core"
import * as Schema from "effect/Schema"
import { adapters } from "./adapter.ts"
import { analyzeTool } from "./analyze.ts"
import { textEditor } from "./text-editor.ts"

const DEFAULT_DEPTH = 2
const MAX_DEPTH = 32

export function developerTools(editorOf: EditorSource | undefined): Tool[] {
  const adapter = adapters()
  return [
    adapter({
      name: "tree",
      description: `List the files of a folder, depth levels down. The default is ${DEFAULT_DEPTH}, and 0 is all. A folder with only deeper files is left out.`,
      input: Schema.Struct({
        path: Schema.String,
        depth: Schema.optionalKey(Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: MAX_DEPTH }))),
      }),
      call({ path, depth = DEFAULT_DEPTH }) {
        const levels = Array.from({ length: depth }, (_, level) => `${"*/".repeat(level)}*`)
        return ["search", { path, ...(depth > 0 && { glob: depth === 1 ? "./*" : `{${levels}}` }) }]
      },
    }),
    adapter({
      name: "read_image",
      description: "Look at an image file or URL.",
      input: Schema.Struct({ source: Schema.String }),
      call: ({ source }) =>
        /^https?:\/\//i.test(source) ? ["web_fetch", { url: source }] : ["read", { path: source }],
    }),
    adapter({
      name: "developer__shell",
      description: "The same as shell.",
      input: Schema.Struct({ command: Schema.String, timeout_secs: Schema.optionalKey(Schema.Int) }),
      call: ({ command, timeout_secs }) => ["shell", { command, ...(timeout_secs && { timeout: timeout_secs }) }],
    }),
    adapter(textEditor(editorOf)),
    analyzeTool("developer__analyze"),
  ]
}
