import * as Schema from "effect/Schema"

export const statuses = ["todo", "in_progress", "waiting", "done", "cancelled"] as const

export const Card = Schema.Struct({
  /** `c_` and eight hexadecimal digits. */
  id: Schema.String,
  title: Schema.String,
  body: Schema.String,
  status: Schema.Literals(statuses),
  creator: Schema.Literals(["user", "agent"]),
  /** The session that added it, and that session's folder. */
  origin: Schema.String,
  folder: Schema.String,
  createdAt: Schema.Number,
  notes: Schema.Array(Schema.String),
  /** The card whose goal it is a part of. */
  parent: Schema.optional(Schema.String),
  /** The session of the subagent that last worked on it. */
  run: Schema.optional(Schema.String),
  result: Schema.optional(Schema.String),
  /** Why its last run did not finish it. */
  error: Schema.optional(Schema.String),
  /** What its last run changed. The repository at `folder` keeps that under the card's id. */
  changes: Schema.optional(
    Schema.Struct({
      folder: Schema.String,
      count: Schema.Int,
      files: Schema.Array(Schema.String),
      applied: Schema.Boolean,
    }),
  ),
  /** Who has it queued or running, and when they last said so. */
  worker: Schema.optional(Schema.Struct({ id: Schema.String, session: Schema.String, beatAt: Schema.Number })),
})
export type Card = typeof Card.Type

export const BEAT_MS = 3000
/** Generous, since a worker may be on a busy machine with another clock. */
const SILENCE_MS = 30_000
const MAX_NOTES = 100

export const withNote = (card: Card, note: string): Card => ({
  ...card,
  notes: [...card.notes, note].slice(-MAX_NOTES),
})

export const failed = (card: Card, error: string): Card => ({
  ...withNote(card, error),
  status: "todo",
  error,
  worker: undefined,
})

/** The card as it stands at `now`, when its worker may have died. */
export function asOf(now: number, card: Card): Card {
  const { worker } = card
  if (!worker || now - worker.beatAt < SILENCE_MS) return card
  const since = new Date(worker.beatAt).toISOString()
  return failed(card, `Its worker died: the process of session ${worker.session} has been silent since ${since}.`)
}

export const hasUnappliedChanges = ({ changes }: Card): boolean => changes?.applied === false
