import {
  type CommandResult,
  type Content,
  fenced,
  hasCode,
  inOrder,
  messageOf,
  type SessionEvent,
  type SessionSnapshot,
  text,
  textOf,
} from "@agent/core"
import type { Attempt, Pending } from "../store/inbox.ts"
import { backoff, pause } from "../time.ts"
import { forChat } from "./commands.ts"
import type { Desk } from "./desk.ts"
import { plain } from "./questions.ts"
import { CONTINUATION, fatesIn } from "./recovery.ts"
import { Relay } from "./relay.ts"
import { Seat } from "./seat.ts"

/** Gets one chat's messages to its session in order, each once, and keeps the inbox's account of them. */
export class Dispatcher {
  readonly relay: Relay
  readonly seat: Seat
  /** A session that does not open is given up. */
  wantsNewSession = false
  activeAt: number = Date.now()
  /** How many pieces of work have not ended. */
  waiting = 0
  readonly #desk: Desk
  readonly #key: string
  readonly #inOrder = inOrder()
  readonly #running = new Set<Promise<void>>()
  readonly #resent = new WeakSet<readonly Content[]>()
  /** What the session has been sent and has not stored yet. The next message waits for it. */
  #handover: { readonly isCommand: boolean; done(): void } | undefined

  constructor(desk: Desk, key: string) {
    this.#desk = desk
    this.#key = key
    this.relay = new Relay(desk, key)
    this.seat = new Seat(desk, key, (event) => this.#hear(event))
  }

  get isRunning(): boolean {
    return this.#running.size > 0
  }

  enqueue(messages: readonly Pending[], work: () => Promise<void>): void {
    this.waiting++
    void this.#inOrder(() => this.guarded(messages, work)).finally(() => this.waiting--)
  }

  /** Stops a command that is at work, or that waits for an answer. */
  interrupt(): void {
    const { session } = this.seat
    const isInCommand = this.#handover?.isCommand || (this.relay.ballot && !this.relay.isRunning)
    if (session && isInCommand) this.#desk.client.cancel(session).catch(() => undefined)
  }

  /** Resolves when the turns that have ended are accounted for. */
  async settled(): Promise<void> {
    if ((await this.seat.snapshot())?.running === false) await Promise.all(this.#running)
    await this.relay.settled()
  }

  #hear(event: SessionEvent): void {
    this.activeAt = Date.now()
    const isStored =
      (event.type === "message" && event.message.role === "user" && !event.message.hidden) ||
      (event.type === "setting" && event.key === "queue" && event.value !== null)
    if (isStored || event.type === "question") this.#handover?.done()
    this.relay.hear(event)
  }

  /** A failure is told to the chat, which ends the messages. One that comes of closing leaves them to the next server. */
  async guarded(messages: readonly Pending[], work: () => Promise<void>): Promise<void> {
    const { closed, draining, complain } = this.#desk
    try {
      if (!closed.aborted) await work()
    } catch (error) {
      if (closed.aborted || (draining.aborted && hasCode(error, "busy"))) return
      if (messages.length === 0) return complain(`The session of ${this.#key} did not open`, error)
      await this.finish(messages, messageOf(error)).catch((cause: unknown) => complain("The store failed", cause))
    }
  }

  async finish(messages: readonly Pending[], remark?: string): Promise<void> {
    if (remark) this.relay.say(plain(remark))
    await this.relay.settled()
    for (const pending of messages) await this.#desk.inbox.finish(pending)
  }

  /** Waits for a session that another process has open. */
  async sitDown(replayAfter?: number): Promise<SessionSnapshot> {
    const { closed, draining, retryMs } = this.#desk
    for (let tries = 1; ; tries++) {
      try {
        closed.throwIfAborted()
        return await this.seat.take(replayAfter)
      } catch (error) {
        if (closed.aborted || draining.aborted) throw error
        if (this.wantsNewSession && (tries === 1 || hasCode(error, "busy"))) await this.seat.moveTo(undefined)
        else if (!hasCode(error, "busy")) throw new Error(`${messageOf(error)} /new starts another session.`)
        else if (tries === 2)
          this.relay.say(plain(`${messageOf(error)} Your message waits. /new starts another session.`))
        await pause(backoff(retryMs, Math.min(tries, 3)), closed)
      }
    }
  }

  /** Resolves when the session has stored the input, and leaves the turn running. */
  async start(messages: readonly Pending[], content: readonly Content[], kind: Attempt["kind"]): Promise<void> {
    const { client, inbox, closed, draining } = this.#desk
    const { id: session, seq: after } = (await this.sitDown()).info
    const line = textOf({ content })
    if (closed.aborted || draining.aborted) return
    for (const pending of messages) await inbox.begin(pending, { session, after, text: line, kind })
    const stored = Promise.withResolvers<void>()
    const handover = { isCommand: kind === "command", done: stored.resolve }
    this.#handover = handover
    const running = this.guarded(messages, async () => {
      const isPlain = content.length === 1 || kind === "command"
      const { command, turn } = isPlain
        ? await client.send(session, line)
        : { command: undefined, turn: await client.prompt(session, content) }
      if (closed.aborted) return
      if (command) await this.#conclude(command, session)
      // The turn that it was queued for failed before reading it. After a stop, nobody wants it.
      const wasUnread = turn?.status !== "interrupted" && turn?.unsent.some((input) => textOf(input) === line)
      if (!wasUnread || this.#resent.has(content))
        return this.finish(messages, wasUnread ? "Your message was not read." : undefined)
      this.#resent.add(content)
      this.enqueue(messages, () => this.start(messages, content, kind))
    }).finally(() => this.#running.delete(running))
    this.#running.add(running)
    await Promise.race([stored.promise, running])
    if (this.#handover === handover) this.#handover = undefined
  }

  async #conclude({ view, draft, switchTo }: CommandResult, session: string): Promise<void> {
    const { client } = this.#desk
    const shown = view && forChat(view, view.kind === "table" ? await client.commands(session) : [])
    const isDeleted = (await client.list({ id: session })).length === 0
    if (switchTo || isDeleted) {
      await this.relay.settled()
      this.relay.reset()
      await this.seat.moveTo(switchTo)
    }
    if (switchTo && !this.seat.session) this.relay.say("Your next message starts a new session.")
    else if (shown) this.relay.show(shown)
    else if (switchTo) this.relay.say(plain(`This chat is now in session ${switchTo}.`))
    if (draft) this.relay.say(`Taken back:\n\n${fenced(draft)}`)
  }

  /** Takes up the messages that an earlier server had begun. Resolves with those that the session never got. */
  async resume(begun: readonly Pending[]): Promise<Pending[]> {
    const [first] = begun
    const { info, queue } = await this.sitDown(first?.attempt?.after)
    if (!first) return []
    const fateOf = fatesIn(await this.#desk.client.history(info.id), queue)
    const [cut, missing]: [Pending[], Pending[]] = [[], []]
    let hasContinued = false
    for (const pending of begun) {
      const { attempt, message } = pending
      if (!attempt) continue
      const fate = attempt.session === info.id ? fateOf(attempt) : "missing"
      const isContinuation = attempt.kind === "continuation"
      hasContinued ||= isContinuation && fate === "cut"
      if (fate === "answered") await this.finish([pending])
      else if (fate !== "missing" || isContinuation) cut.push(pending)
      else if (attempt.kind === "message") missing.push(pending)
      else
        await this.finish(
          [pending],
          `The server restarted during ${message.text.split(/\s/)[0]}, which may not have finished.`,
        )
    }
    // The turn itself may be what ends the server.
    if (hasContinued) await this.finish(cut, "The server restarted twice during this turn. Write again to carry on.")
    else if (cut.length > 0) {
      this.relay.say("The server restarted during this turn. Carrying on.")
      await this.start(cut, [text(CONTINUATION)], "continuation")
    }
    return missing
  }
}
