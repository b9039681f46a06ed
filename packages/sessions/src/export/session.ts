import { type Entry, type SessionInfo, stateAfter, type Usage } from "@agent/core"
import * as Schema from "effect/Schema"
import { labelOf } from "../describe.ts"
import { toGooseTotals } from "../goose/messages.ts"
import { OUR_DATA, portableEntry, ratingsOf, TodoItems } from "../portable.ts"
import { exportedConversation } from "./conversation.ts"

export interface WholeSession {
  readonly info: SessionInfo
  /** From the root to the head. */
  readonly path: readonly Entry[]
}

export type GooseSession = Readonly<Record<string, unknown>>

function tokensOf(usage: Usage): object {
  const { cost_usd: _cost, ...tokens } = toGooseTotals(usage)
  return tokens
}

/** goose's session object without its conversation, as in a listing. */
export function sessionSummary(info: SessionInfo): GooseSession {
  const { model, settings } = info
  return {
    id: info.id,
    working_dir: info.cwd,
    name: labelOf(info),
    user_set_name: info.name !== undefined,
    session_type: info.kind ?? "user",
    created_at: new Date(info.createdAt).toISOString(),
    updated_at: new Date(info.updatedAt).toISOString(),
    last_message_at: null,
    archived_at: null,
    extension_data: {},
    usage: { total_tokens: null, input_tokens: null, output_tokens: null },
    accumulated_usage: tokensOf(info.usage),
    accumulated_cost: info.usage.costUsd ?? null,
    conversation: null,
    message_count: info.messageCount,
    provider_name: model?.provider ?? null,
    model_config: model
      ? { model_name: model.id, context_limit: null, temperature: null, max_tokens: null, toolshim: false }
      : null,
    // Only these names mean the same in goose, whose own `auto` asks nothing at all.
    goose_mode: ["smart_approve", "approve", "chat"].find((mode) => mode === settings.mode),
    recipe: null,
    user_recipe_values: null,
    schedule_id: null,
    project_id: null,
    parent_session_id: info.forkedFrom ?? null,
    last_message_snippet: null,
  }
}

function todoData(path: readonly Entry[]): object {
  const items = stateAfter(path).get("todo")
  if (!Schema.is(TodoItems)(items)) return {}
  const content = items.map(({ text, status }) => `- [${status === "done" ? "x" : " "}] ${text}`).join("\n")
  return { "todo.v0": { content } }
}

export function exportedSession({ info, path }: WholeSession): GooseSession {
  const conversation = exportedConversation(info.id, path)
  const messages = path.filter((entry) => entry.type === "message")
  const reply = messages.map(({ message }) => message).findLast((message) => message.role === "assistant")
  const last = messages.at(-1)
  return {
    ...sessionSummary({ ...info, ...(reply?.model.id && { model: reply.model }) }),
    last_message_at: last ? new Date(last.time).toISOString() : null,
    extension_data: {
      ...todoData(path),
      [OUR_DATA]: { entries: path.flatMap(portableEntry), ratings: ratingsOf(info) },
    },
    ...(reply && { usage: tokensOf(reply.usage) }),
    conversation,
    message_count: conversation.length,
  }
}
