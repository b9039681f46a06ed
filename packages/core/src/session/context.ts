import type { ChildSession, SpawnOptions } from "../child/child-session.ts"
import type { CommandInfo } from "../command.ts"
import type { Access } from "../gate/access.ts"
import type { Verdict } from "../gate/decide.ts"
import type { Policy } from "../gate/policy.ts"
import type { Model, ModelFacts } from "../model.ts"
import type { Entry } from "../schema/entry.ts"
import type { Answer, Approval, Asking, Question } from "../schema/event.ts"
import type { AssistantMessage, Json, JsonObject, Message, ToolMessage } from "../schema/message.ts"
import type { SessionInfo } from "../schema/session-info.ts"
import type { View } from "../schema/view.ts"
import type { KeyRange, RecordChange, SessionQuery, StoredRecord } from "../store/store.ts"

/** Data that outlives sessions, such as the usage ledger. It is in the store, and shared by all who use that. */
export interface Records {
  /** In key order. */
  list(collection: string, range?: KeyRange): Promise<readonly StoredRecord[]>
  /** Atomic across processes. Returning undefined deletes the record. Resolves with what `change` returned. */
  update(collection: string, key: string, change: RecordChange): Promise<Json | undefined>
}

/** The door through which features, tools and commands reach their session. */
export interface SessionContext {
  readonly id: string
  /** Absolute, with links resolved. */
  readonly cwd: string
  /** The session that this one is working for, as a subagent. */
  readonly parentId: string | undefined
  info(): SessionInfo
  /** Credentials that must not reach a command or the model. */
  secrets(): readonly string[]

  /** State on the conversation's path: it survives compaction and a restart, and rewinds with the messages. */
  state(key: string): Json | undefined
  /** `null` removes the key. */
  setState(key: string, value: Json): Promise<void>
  /** State of the session as a whole, which a rewind leaves alone. Keep it small: listings carry it. */
  setting(key: string): Json | undefined
  setSetting(key: string, value: Json): Promise<void>
  readonly records: Records

  policy(): Policy
  /** Holds until the session closes. */
  updatePolicy(change: Partial<Policy>): void
  /** What the gate would say to one access, for a tool that filters what it finds. Asks nobody. */
  judge(access: Access): Verdict
  /** Puts an access that turned up while a tool ran through the gate, asking if need be. */
  authorize(
    access: Access,
    request: { tool: string; title: string; view?: View; signal?: AbortSignal },
  ): Promise<boolean>

  /** Tells the user. With `once`, a text is not repeated while the session is open. */
  notify(level: "info" | "warning", text: string, options?: { readonly once?: boolean }): void
  /** Puts a view into the transcript. It is not stored. */
  show(view: View): void
  /** Shows how far some long work has come. It ends when `done` reaches `total`. */
  progress(label: string, done: number, total: number): void
  /** Fills one place in the sidebar of a front-end that has one, or empties it. */
  sidebar(id: string, view: View | undefined): void
  /** Offers a command line that an interactive front-end may run by itself, such as a review that is waiting. */
  suggest(line: string): void
  /** Asks the user outside a command. Resolves with undefined when nobody can answer, and null when dismissed. */
  ask(asking: Exclude<Asking, Approval>, signal?: AbortSignal): Promise<Answer | undefined>
  /** Whether anybody is there to answer questions. */
  attended(): boolean
  /** Runs another tool through the gate. */
  callTool(name: string, input: JsonObject, signal: AbortSignal): Promise<ToolMessage>
  /** Tells the model, at its next step. With `wake`, an idle session starts a turn. Returns a way to take it back. */
  tell(text: string, options?: { readonly wake?: boolean }): () => boolean
  /** The questions that wait for an answer, in every session of this engine. */
  questions(): readonly Question[]
  /** False when the question was already answered. */
  answer(questionId: string, answer: Answer): boolean
  commands(): Promise<readonly CommandInfo[]>
  /** Whether a turn is under way. */
  running(): boolean
  /** Stops the running turn, and those of its subagents. */
  cancel(): Promise<void>
  /** Opens a subagent. Rejects in a session that is one itself. */
  spawn(options: SpawnOptions): Promise<ChildSession>

  /** Rejects when there is no model to use, with the reason. */
  model(): Promise<ModelFacts>
  /** A side call with no tools, to `model` or else the session's own. It counts toward usage and the spending cap. */
  complete(
    purpose: string,
    request: { readonly system: string; readonly messages: readonly Message[]; readonly model?: Model | undefined },
    signal?: AbortSignal,
  ): Promise<AssistantMessage>
  /** Replaces the conversation so far with a summary. Resolves with the summary. */
  compact(hint?: string, signal?: AbortSignal): Promise<string>

  /** The entries from the root to the head, those before a compaction included. */
  history(): Promise<readonly Entry[]>
  /** The end of `history`, from the last compaction's first kept entry. It is in memory, so it costs no read. */
  recent(): readonly Entry[]
  /** Every entry, abandoned branches included. */
  log(): Promise<readonly Entry[]>
  /** Moves the head to entry `seq`, or with 0 to before the first. Nothing is deleted. */
  moveHead(seq: number): Promise<void>
  /** Copies the path up to entry `seq` into a new session, keeping sequence numbers. Resolves with its id. */
  fork(seq?: number): Promise<string>
  /** Deletes this session from the store for good. Nothing can be added to it afterwards. */
  remove(): Promise<void>

  /** The store's sessions, the most recently active first. */
  sessions(query?: SessionQuery): Promise<readonly SessionInfo[]>
  /** Stores an empty session in this folder, for a command's `switchTo`. Resolves with its id. */
  newSession(): Promise<string>
}
