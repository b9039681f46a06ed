import type { AgentError, Json } from "@agent/core"
import * as Effect from "effect/Effect"
import type { Database } from "../database.ts"

/** As `recordAt`, but within the caller's transaction. */
export const recordIn = (
  store: Database["store"],
  collection: string,
  key: string,
): Effect.Effect<Json | undefined, AgentError> =>
  Effect.map(store.records(collection, { from: key, to: key }), ([record]) => record?.value)
