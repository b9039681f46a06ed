import { randomUUID } from "node:crypto"
import { AgentError, messageOf } from "@agent/core"
import * as ClusterSchema from "effect/cluster/ClusterSchema"
import * as Entity from "effect/cluster/Entity"
import type { Sharding } from "effect/cluster/Sharding"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Rpc from "effect/rpc/Rpc"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { groupOf, SHARED_GROUP } from "../cluster/sharding.ts"
import type { Member } from "../roster.ts"
import type { OwnApprovals } from "./approvals.ts"
import { type End, endWith } from "./port.ts"
import type { Residents } from "./residents.ts"

export class Refused extends Schema.TaggedError<Refused>()("Refused", {
  code: Schema.Literals(["usage", "no-session", "busy", "limit", "storage", "disconnected", "unsupported", "failed"]),
  message: Schema.String,
}) {}

/** The entity of a session on one member, wherever its shard is. */
export const entityOn = (member: Pick<Member, "address">, sessionId: string): string =>
  `${groupOf(member)}/${sessionId}`

/**
 * The owner of a session's shard opens it, and then keeps it. A client's calls and events travel as an ACP link,
 * which runs each call once and keeps the events in order however often the cluster has to resend or reconnect.
 */
export const SessionEntity = Entity.make("Session", [
  /** `options` is JSON. Answers with the session's id. */
  Rpc.make("Open", { payload: { options: Schema.String }, success: Schema.String, error: Refused }),
  /** The id of a new connection, and then its messages. */
  Rpc.make("Listen", {
    payload: { session: Schema.String },
    success: Schema.Struct({ connection: Schema.String, message: Schema.optionalKey(Schema.String) }),
    error: Refused,
    stream: true,
  }),
  Rpc.make("Say", { payload: { connection: Schema.String, message: Schema.String }, error: Refused }),
  /** Answers with those that wait on the member, as JSON. */
  Rpc.make("Approvals", { success: Schema.String }),
  /** `answer` is JSON. */
  Rpc.make("Answer", { payload: { id: Schema.String, answer: Schema.String }, success: Schema.Boolean }),
]).annotate(ClusterSchema.ShardGroup, (id) => /^(member-\w+)\//.exec(id)?.[1] ?? SHARED_GROUP)

export type SessionEntities = Effect.Success<typeof SessionEntity.client>

const refusal = (error: unknown): Refused =>
  new Refused({ code: error instanceof AgentError ? error.code : "failed", message: messageOf(error) })

export function sessionEntityLayer(residents: Residents, approvals: OwnApprovals): Layer.Layer<never, never, Sharding> {
  const ends = new Map<string, End>()
  const handlers = SessionEntity.of({
    Open: ({ payload }) =>
      Effect.tryPromise({ try: () => residents.open(JSON.parse(payload.options)), catch: refusal }),

    Listen({ payload: { session } }) {
      const stay = residents.stayOf(session)
      if (!stay) return Stream.fail(new Refused({ code: "busy", message: `Session ${session} is in use.` }))
      return Stream.callback<{ connection: string; message?: string }>((queue) => {
        const connection = randomUUID()
        const finish = (): void => void Queue.endUnsafe(queue)
        const end = endWith((message) => void Queue.offerUnsafe(queue, { connection, message }), finish)
        ends.set(connection, end)
        Queue.offerUnsafe(queue, { connection })
        // A link is resumed only by the caller that made it, so one from an earlier stay starts afresh.
        residents.host.app({ device: stay.id }).connect(end.stream)
        stay.ended.addEventListener("abort", finish)
        if (stay.ended.aborted) finish()
        return Effect.addFinalizer(() =>
          Effect.sync(() => {
            ends.delete(connection)
            stay.ended.removeEventListener("abort", finish)
            end.hangUp()
          }),
        )
      })
    },

    Say({ payload: { connection, message } }) {
      const end = ends.get(connection)
      return end ? Effect.sync(() => end.receive(message)) : Effect.fail(refusal("The connection is closed."))
    },

    Approvals: () => Effect.sync(() => JSON.stringify(approvals.list())),
    Answer: ({ payload: { id, answer } }) => Effect.sync(() => approvals.answer(id, JSON.parse(answer))),
  })
  return SessionEntity.toLayer(handlers, { concurrency: "unbounded", disableFatalDefects: true })
}
