import { type Image, type Outcome, type QueuedInput, text, textOf } from "@agent/core"
import { commandIn, spaced, withSlash } from "@agent/terminal"
import type { Host } from "../host.ts"
import { sentDrawing } from "../transcript/items.ts"
import type { Attachment, Field } from "./field.ts"
import { type ShellLine, shellLineIn } from "./typed.ts"

const ATTACHING = ["image", "paste", "video"]

const isImage = (part: QueuedInput["content"][number]): part is Image => part.type === "image"

/** Sends what was written, and brings back whatever the agent did not get. */
export class Outbox {
  readonly #host: Host
  readonly #field: Field
  /** An unsent message is reported both to whoever stopped it and to whoever sent it, and must return only once. */
  readonly #returned = new Set<string>()
  #earlier: Promise<unknown> | undefined

  constructor(host: Host, field: Field) {
    this.#host = host
    this.#field = field
  }

  /** For work that the next message must not overtake, such as attaching an image or changing the mode. */
  first(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.#earlier ? this.#earlier.then(work) : work()
    const settled: Promise<unknown> = Promise.allSettled([done]).then(() => {
      if (this.#earlier === settled) this.#earlier = undefined
    })
    this.#earlier = settled
    return done
  }

  /** `typed` has its pastes folded, since only what is in view may make it a command. */
  async send(typed: string, steer: boolean): Promise<void> {
    const [host, field] = [this.#host, this.#field]
    const line = field.folds.unfold(typed)
    const shell = shellLineIn(typed, host.settings)
    const command = commandIn(withSlash(typed), host.commands)
    if (shell) return this.#runInShell(line, { ...shell, command: field.folds.unfold(shell.command) })
    if (command && ATTACHING.includes(command.name)) return void (await this.first(() => host.send(line)))
    if (this.#earlier) await this.#earlier
    if (!command && !/^\s*\/[\w?:.-]+(\s|$)/.test(typed)) return this.prompt(line, steer)
    const mustWait = host.transcript.running && command && !command.duringTurn
    const outcome = await host.send(line, { steer })
    if (mustWait && !outcome && !command.secret) field.restore(typed)
    this.#recover(outcome)
  }

  /** The queue is emptied first, so that none of it starts a turn once a command has stopped. */
  async stop(): Promise<void> {
    const { client, sessionId, transcript } = this.#host
    const [queued, unsent] = await Promise.all([this.#withdraw(transcript.queue), client.cancel(sessionId)])
    this.#putBack([...queued, ...this.#claim(unsent)])
  }

  async takeBack(): Promise<void> {
    this.#putBack(await this.#withdraw(this.#host.transcript.queue.slice(-1)))
  }

  async clearQueue(): Promise<void> {
    await this.#withdraw(this.#host.transcript.queue)
  }

  async prompt(line: string, steer: boolean): Promise<void> {
    const field = this.#field
    const { attachments } = field
    if (!line.trim() && attachments.length === 0) return
    field.attachments = []
    const content = [...(line.trim() ? [text(line)] : []), ...attachments.map(({ part }) => part)]
    const outcome = await this.#host.prompt(content, { steer })
    if (!outcome) field.attachments = [...attachments, ...field.attachments]
    this.#recover(outcome)
  }

  async #runInShell(line: string, { command, shared }: ShellLine): Promise<void> {
    if (!command) return
    this.#host.act("scroll-bottom")
    this.#host.show(spaced(sentDrawing(line)))
    await this.#host.send(`/shell ${shared ? "--share " : ""}-- ${command}`, { quiet: true })
  }

  #recover(outcome: Outcome | undefined): void {
    this.#putBack(this.#claim(outcome?.turn?.unsent ?? []))
  }

  async #withdraw(inputs: readonly QueuedInput[]): Promise<QueuedInput[]> {
    const { client, sessionId } = this.#host
    const taken = await Promise.all(this.#claim(inputs).map(({ id }) => client.withdraw(sessionId, id)))
    return taken.filter((input) => input !== undefined)
  }

  #claim(inputs: readonly QueuedInput[]): QueuedInput[] {
    const keyOf = ({ id }: QueuedInput): string => `${this.#host.sessionId} ${id}`
    const fresh = inputs.filter((input) => !this.#returned.has(keyOf(input)))
    for (const input of fresh) this.#returned.add(keyOf(input))
    return fresh
  }

  #putBack(inputs: readonly QueuedInput[]): void {
    const field = this.#field
    const images = inputs.flatMap(({ content }) => content.filter(isImage))
    field.attachments = [...images.map((image): Attachment => ({ name: "image", part: image })), ...field.attachments]
    field.restore(inputs.map(textOf).filter(Boolean).join("\n"))
  }
}
