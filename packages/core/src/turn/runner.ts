import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import { AgentError, hasCode, messageOf, toError } from "../errors.ts"
import type { InputSchema } from "../input-schema.ts"
import type { TurnStatus } from "../schema/entry.ts"
import type { QueuedInput } from "../schema/event.ts"
import type { Content } from "../schema/message.ts"
import { hideSecrets } from "../secrets.ts"
import { type InboxItem, QUEUE_SETTING } from "../session/inbox.ts"
import type { Session } from "../session/session.ts"
import { runTurn } from "./loop.ts"
import { type TurnResult, unstarted } from "./result.ts"
import { Turn } from "./turn.ts"

export interface PromptOptions {
  /** While a turn runs: cut its current step short, instead of waiting for the next. */
  readonly steer?: boolean | undefined
  /** The turn ends with a value that fits this schema. Over a socket it must be a JSON Schema. */
  readonly output?: InputSchema<unknown> | undefined
}

interface Ending {
  readonly status: TurnStatus
  readonly error?: string
}

function endingOf(exit: Exit.Exit<unknown, Error>): Ending {
  if (Exit.isSuccess(exit)) return { status: "completed" }
  if (Cause.hasInterruptsOnly(exit.cause)) return { status: "interrupted" }
  const error = Cause.squash(exit.cause)
  return { status: hasCode(error, "limit") ? "limit" : "failed", error: messageOf(error) }
}

/** Starts and stops a session's turns, one at a time, and tells each sender how its turn ended. */
export class TurnRunner {
  readonly #session: Session
  #running: { readonly turn: Turn; fiber?: Fiber.Fiber<unknown, unknown> } | undefined
  /** Commands that need the conversation to stand still. */
  #holds = 0
  #closed = false
  #unsent: readonly QueuedInput[] = []

  constructor(session: Session) {
    this.#session = session
  }

  get running(): boolean {
    return this.#running !== undefined
  }

  get closed(): boolean {
    return this.#closed
  }

  get busy(): boolean {
    return this.running || this.#holds > 0
  }

  prompt(content: readonly Content[], { steer, output }: PromptOptions): Effect.Effect<TurnResult, Error> {
    return Effect.gen({ self: this }, function* () {
      const { inbox, log, setup } = this.#session
      if (!content.some((part) => part.type === "image" || part.text.trim())) {
        return yield* Effect.fail(new AgentError("usage", "The message is empty."))
      }
      if (this.#closed || (output && this.busy)) {
        return yield* Effect.fail(new AgentError("busy", `The session is ${this.#closed ? "closed" : "in a turn"}.`))
      }
      const turn = this.busy ? undefined : yield* Effect.try({ try: () => new Turn(setup, output), catch: toError })
      const ended = Promise.withResolvers<TurnResult>()
      const item: InboxItem = {
        id: `${log.info.seq}.${inbox.items.length}`,
        content,
        from: "user",
        settle: ended.resolve,
      }
      inbox.add(item)
      if (turn) this.#start(turn)
      else {
        yield* Effect.tapError(log.append(inbox.entry), () => Effect.sync(() => inbox.take((each) => each === item)))
        if (steer && inbox.items.includes(item)) this.#running?.turn.steered.openUnsafe()
      }
      return yield* Effect.promise(() => ended.promise)
    })
  }

  /** Takes a queued message back. Undefined when it has already been sent. */
  withdraw(id: string): Effect.Effect<QueuedInput | undefined, AgentError> {
    return Effect.gen({ self: this }, function* () {
      const { inbox, log } = this.#session
      const [item] = inbox.take((each) => each.from === "user" && each.id === id)
      if (!item) return undefined
      const input = { id, content: item.content }
      item.settle?.({ ...unstarted(log.info.id, "interrupted"), unsent: [input] })
      yield* log.append(inbox.entry)
      return input
    })
  }

  wake(): void {
    if (!this.busy && !this.#closed && this.#session.inbox.wantsTurn)
      this.#start(new Turn(this.#session.setup, undefined))
  }

  /** Keeps turns from starting while `work` runs. Input that arrives meanwhile waits. */
  hold<Value, Failure>(work: Effect.Effect<Value, Failure>): Effect.Effect<Value, Failure> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.#holds++),
      () => work,
      () =>
        Effect.sync(() => {
          this.#holds--
          // Input that a crash left behind has no sender, and must not start a turn by itself.
          if (this.#session.inbox.items.some(({ from, settle }) => from === "wake" || settle)) this.wake()
        }),
    )
  }

  /** Resolves once the turn has stopped, with the queued input that it never sent. */
  readonly cancel: Effect.Effect<readonly QueuedInput[]> = Effect.suspend(() => {
    const session = this.#session
    for (const feature of session.features)
      if (feature.onCancel) void session.tolerate(feature, () => feature.onCancel?.())
    const fiber = this.#running?.fiber
    const own = fiber ? Effect.map(Fiber.interrupt(fiber), () => this.#unsent) : Effect.succeed([])
    return Effect.tap(own, () =>
      Effect.forEach([...session.children], ({ cancel }) => cancel, { concurrency: "unbounded" }),
    )
  })

  readonly close: Effect.Effect<unknown> = Effect.suspend(() => {
    this.#closed = true
    return this.cancel
  })

  #start(turn: Turn): void {
    const session = this.#session
    const running: { turn: Turn; fiber?: Fiber.Fiber<unknown, unknown> } = { turn }
    this.#running = running
    const stopRecording = session.events.listen((event) => turn.record(event))
    // Yielding first lets `running.fiber` be set before any listener can ask to cancel.
    const work = Effect.yieldNow.pipe(
      Effect.tap(() => Effect.sync(() => session.events.emit({ type: "turn-start" }))),
      Effect.andThen(runTurn(session, turn)),
    )
    running.fiber = Effect.runFork(
      Effect.onExit(work, (exit) => Effect.ensuring(this.#finish(turn, endingOf(exit)), Effect.sync(stopRecording))),
    )
  }

  #finish(turn: Turn, ended: Ending): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const session = this.#session
      const { inbox, log } = session
      for (const feature of session.registry.features) {
        if (feature.afterTurn) yield* Effect.promise(() => session.tolerate(feature, () => feature.afterTurn?.()))
      }
      let ending = ended.error ? { ...ended, error: hideSecrets(ended.error, session.secrets) } : ended
      const left = ending.status === "completed" ? [] : inbox.take(({ from }) => from === "user")
      const emptiedQueue = left.length > 0 && QUEUE_SETTING in log.info.settings ? [inbox.entry] : []
      const wakesBefore = new Set(inbox.items)
      const saved = yield* Effect.result(
        Effect.andThen(log.append(...emptiedQueue, { type: "turn-end", ...ending }), log.saveInfo),
      )
      if (saved._tag === "Failure") {
        ending = { status: "failed", error: ending.error ?? saved.failure.message }
        session.events.emit({ type: "turn-unsaved", error: saved.failure.message })
      }

      this.#unsent = left.map(({ id, content }) => ({ id, content }))
      const { text, messages, usage, refusals } = turn
      const output = turn.output?.accepted?.value
      const result = {
        sessionId: log.info.id,
        ...ending,
        text,
        output,
        messages,
        usage,
        refusals,
        unsent: this.#unsent,
      }
      this.#running = undefined
      for (const { settle } of [...turn.delivered, ...left]) settle?.(result)
      // After a stop or a failure, only something new may start the agent again.
      if (ending.status === "completed" || inbox.items.some((item) => !wakesBefore.has(item))) this.wake()
    })
  }
}
