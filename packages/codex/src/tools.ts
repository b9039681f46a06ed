import { inOrder, isInside, type Tool, type ToolContext, type ToolResult, tool } from "@agent/core"
import { standardSchema } from "@agent/core/effect"
import * as Schema from "effect/Schema"
import { type Analyzer, Approvals } from "./approvals.ts"
import { folderOf, type Setup, TOOL_NAME } from "./choices.ts"
import { existingFolder } from "./folder.ts"
import { Task } from "./task.ts"
import { oneLine } from "./wording.ts"

const Input = Schema.Struct({
  task: Schema.NonEmptyString,
  action: Schema.optionalKey(Schema.Literals(["ask", "new"])),
  cwd: Schema.optionalKey(Schema.String),
})

/** `codex_session`, and the tools that stand for what Codex asks to do. */
export function codexTools(setup: Setup, analyze: Analyzer): Tool[] {
  const { session, options } = setup
  const approvals = new Approvals(setup, analyze)
  // A thread takes one turn at a time.
  const inTurn = inOrder()

  async function handOver({ task, action, cwd: given }: typeof Input.Type, context: ToolContext): Promise<ToolResult> {
    const { signal } = context
    if (options.settings.container)
      throw new Error("Refused: commands belong in a container, and Codex runs outside it.")
    const usual = folderOf(session)
    const cwd = existingFolder(given ?? ".", usual, options.paths.home)
    const request = { tool: TOOL_NAME, title: `Codex: work in ${cwd}`, signal }
    if (!isInside(usual, cwd) && !(await session.authorize({ kind: "write", path: cwd }, request)))
      throw new Error(`Refused: Codex may not work in ${cwd}.`)
    signal.throwIfAborted()
    return new Task({ task, cwd, fresh: action === "new" }, setup, approvals, context).run()
  }

  const codexSession = tool({
    name: TOOL_NAME,
    description:
      "Hand a coding task to Codex, another agent, and get its answer. It does not see this conversation. " +
      'action "ask", the default, continues its thread, and "new" starts over.',
    input: standardSchema(Input),
    onDemand: true,
    title: ({ task }) => `Codex: ${oneLine(task)}`,
    preview: ({ task }) => ({ kind: "text", text: task }),
    run: (input, context) => inTurn(() => handOver(input, context)),
  })
  return [codexSession, ...approvals.tools]
}
