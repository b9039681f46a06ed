import type { TurnStatus } from "../schema/entry.ts"
import type { Decision, QueuedInput } from "../schema/event.ts"
import type { Message, Usage } from "../schema/message.ts"
import { noUsage } from "../schema/parts.ts"

export type Refusal = Pick<Decision, "tool" | "title" | "reason" | "by">

export interface TurnResult<Output = unknown> {
  readonly sessionId: string
  readonly status: TurnStatus
  /** Why the turn failed or hit a limit. */
  readonly error?: string
  /** The model's last reply. */
  readonly text: string
  /** The validated value, when the turn was given an output schema. */
  readonly output: Output
  /** What the turn added. A compaction in mid-turn drops the earlier ones from here, but not from the history. */
  readonly messages: readonly Message[]
  /** Of this turn alone, side calls included. */
  readonly usage: Usage
  /** Calls that did not run because they were refused. */
  readonly refusals: readonly Refusal[]
  /** Queued input that the turn stopped before sending. */
  readonly unsent: readonly QueuedInput[]
}

/** The result of a turn that never began. */
export function unstarted(sessionId: string, status: TurnStatus): TurnResult {
  return { sessionId, status, text: "", output: undefined, messages: [], usage: noUsage, refusals: [], unsent: [] }
}
