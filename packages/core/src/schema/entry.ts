import * as Schema from "effect/Schema"
import { Message, ModelRef, Usage } from "./message.ts"

export const TurnStatus = Schema.Literals(["completed", "failed", "limit", "interrupted"])
export type TurnStatus = typeof TurnStatus.Type

const place = {
  /** The entry's id within its session, and its position in the log. Counts from 1. */
  seq: Schema.Int,
  /** The entry before it on its path, or 0 at the root. */
  parent: Schema.Int,
  /** Unix milliseconds. */
  time: Schema.Int,
}

const entry = <const Type extends string, Fields extends Schema.Struct.Fields>(type: Type, fields: Fields) =>
  Schema.Struct({ ...place, type: Schema.Literal(type), ...fields })

/** One row of a session's log. The last row is the head. */
export const Entry = Schema.Union([
  entry("message", { message: Message }),
  /** The model reads `summary`, then the entries from `firstKept` on. `state` spares a reader everything earlier. */
  entry("compaction", {
    summary: Schema.String,
    firstKept: Schema.Int,
    state: Schema.JsonObject,
    /** An estimate of the next request's size. */
    tokens: Schema.optionalKey(Schema.Int),
  }),
  /** Requests leave this kind of content out of the messages up to `through`. */
  entry("prune", { what: Schema.Literals(["tool-output", "image", "thinking"]), through: Schema.Int }),
  entry("state", { key: Schema.String, value: Schema.Json }),
  entry("setting", { key: Schema.String, value: Schema.Json }),
  /** A model call outside the conversation. */
  entry("usage", { purpose: Schema.String, model: ModelRef, usage: Usage }),
  /** Does nothing but have an earlier entry as its parent. */
  entry("rewind", {}),
  /** Stands in for a row that could not be read, so that the path through it holds. Never written. */
  entry("damaged", {}),
  entry("turn-end", { status: TurnStatus, error: Schema.optionalKey(Schema.String) }),
])
export type Entry = typeof Entry.Type

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>

type Unplaced<Each> = Each extends Entry ? Omit<Each, keyof typeof place> : never
export type NewEntry = Unplaced<Entry>
