import { EventEmitter, on } from "node:events"
import { AgentError } from "../errors.ts"
import { inOrder } from "../in-order.ts"
import type { InputSchema } from "../input-schema.ts"
import type { Entry } from "../schema/entry.ts"
import type { QueuedInput, SessionEvent } from "../schema/event.ts"
import type { TurnResult } from "../turn/result.ts"
import type { Client, Outcome, Prompt } from "./client.ts"

export interface RunOptions<Output = undefined> {
  readonly signal?: AbortSignal | undefined
  /** A Standard Schema or a JSON Schema. The result's `output` fits it. */
  readonly output?: InputSchema<Output> | undefined
}

export type StreamEvent<Output = undefined> =
  SessionEvent | { readonly type: "result"; readonly result: TurnResult<Output> }

/** A turn failed, hit a limit or was interrupted. The session can go on. */
export class TurnError extends AgentError {
  override readonly name: string = "TurnError"
  readonly result: TurnResult

  constructor(result: TurnResult) {
    super(result.status === "limit" ? "limit" : "failed", result.error ?? "The turn was interrupted.")
    this.result = result
  }
}

/** One conversation, for programs that embed the agent. */
export class AgentSession implements AsyncDisposable {
  readonly id: string
  readonly client: Client
  /** Runs take turns, so that each caller gets the answer to its own prompt. */
  readonly #inOrder = inOrder()

  constructor(client: Client, id: string) {
    this.client = client
    this.id = id
  }

  /** Rejects with a `TurnError` unless the turn completes. A leading slash is only text here. */
  run<Output = undefined>(prompt: Prompt, options: RunOptions<Output> = {}): Promise<TurnResult<Output>> {
    return this.#run(prompt, options)
  }

  /** Like `run`, yielding each event and then the result. Leaving the loop early cancels the turn. */
  async *stream<Output = undefined>(
    prompt: Prompt,
    options: RunOptions<Output> = {},
  ): AsyncGenerator<StreamEvent<Output>, void> {
    const left = new AbortController()
    const signal = options.signal ? AbortSignal.any([options.signal, left.signal]) : left.signal
    const channel = new EventEmitter()
    const events = on(channel, "event", { close: ["end"] })
    const run = this.#run(prompt, { ...options, signal }, (event) => channel.emit("event", event))
    const end = (): boolean => channel.emit("end")
    const ended = run.then(end, end)
    try {
      for await (const [event] of events) yield event as SessionEvent
      yield { type: "result", result: await run }
    } finally {
      left.abort()
      await ended
    }
  }

  /** Adds a message to the running turn at its next step, or starts a turn. Resolves however that turn ends. */
  queue(prompt: Prompt): Promise<TurnResult> {
    return this.client.prompt(this.id, prompt)
  }

  /** Like `queue`, but cuts the current step short. */
  steer(prompt: Prompt): Promise<TurnResult> {
    return this.client.prompt(this.id, prompt, { steer: true })
  }

  /** Runs a slash command, such as `/compact`. */
  command(line: string): Promise<Outcome> {
    return this.client.send(this.id, line.startsWith("/") ? line : `/${line}`)
  }

  cancel(): Promise<readonly QueuedInput[]> {
    return this.client.cancel(this.id)
  }

  history(): Promise<readonly Entry[]> {
    return this.client.history(this.id)
  }

  close(): Promise<void> {
    return this.client.close(this.id)
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  #run<Output>(
    prompt: Prompt,
    { signal, output }: RunOptions<Output>,
    listener?: (event: SessionEvent) => void,
  ): Promise<TurnResult<Output>> {
    return this.#inOrder(async () => {
      const unsubscribe = listener && (await this.client.subscribe(this.id, listener))
      const cancel = (): void => void this.cancel().catch(() => undefined)
      try {
        signal?.throwIfAborted()
        signal?.addEventListener("abort", cancel)
        const result = await this.client.prompt(this.id, prompt, { output })
        if (result.status !== "completed") throw new TurnError(result)
        return result as TurnResult<Output>
      } finally {
        signal?.removeEventListener("abort", cancel)
        unsubscribe?.()
      }
    })
  }
}
