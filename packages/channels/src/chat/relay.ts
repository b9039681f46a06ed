import { inOrder, markdownOf, type Question, type SessionEvent, textOf, type View } from "@agent/core"
import type { Button } from "../service.ts"
import type { Desk } from "./desk.ts"
import { Ballot, plain } from "./questions.ts"

const TYPING_MS = 4000
const ENDINGS = { failed: "The turn failed.", limit: "The turn reached a limit.", interrupted: "Stopped." }
const quietly = (): undefined => undefined

/** Tells a chat what happens in its session, whoever or whatever started the turn. */
export class Relay {
  /** The question that the chat has been shown. Others wait, so that a typed answer can mean only one. */
  ballot: Ballot | undefined
  isRunning = false
  readonly #desk: Desk
  readonly #chat: string
  readonly #inOrder = inOrder()
  #questions: Question[] = []
  #gathered: string[] = []
  #typing: NodeJS.Timeout | undefined

  constructor(desk: Desk, chat: string) {
    this.#desk = desk
    this.#chat = chat
  }

  hear(event: SessionEvent): void {
    switch (event.type) {
      case "turn-start":
        return void this.#setRunning(true)
      case "message":
        return void (event.message.role === "assistant" && this.#add(textOf(event.message), event.seq))
      case "notice":
        return void this.#add(plain(event.text))
      case "view":
        return void this.show(event.view)
      case "turn-unsaved":
        this.#setRunning(false)
        return void this.say(plain(event.error))
      case "turn-end": {
        this.#setRunning(false)
        const ending = event.status === "completed" ? "" : plain(`${ENDINGS[event.status]} ${event.error ?? ""}`)
        return void this.#flush(ending, [], event.seq)
      }
      case "question":
        this.#questions.push(event.question)
        return void this.#askNext()
      case "question-closed":
        this.#questions = this.#questions.filter(({ id }) => id !== event.id)
        if (this.ballot?.question.id === event.id) this.ballot = undefined
        return void this.#askNext()
      default:
    }
  }

  show(view: View): void {
    this.#add(markdownOf(view))
  }

  say(markdown: string): void {
    this.#flush(markdown, [])
  }

  /** Resolves when all that was said is in the outbox. */
  settled(): Promise<void> {
    return this.#inOrder(async () => undefined)
  }

  /** The chat has left its session. */
  reset(): void {
    this.#setRunning(false)
    this.#questions = []
    this.ballot = undefined
  }

  #askNext(): void {
    const [question] = this.#questions
    if (this.ballot || !question) return
    if (question.kind === "input" && question.secret) {
      this.#questions.shift()
      this.say("That asks for a secret, which must not pass through a chat. Do it in a terminal.")
      return void this.#desk.client.answer(question.id, null).catch(quietly)
    }
    this.ballot = new Ballot(question)
    this.#flush(this.ballot.markdown, this.ballot.buttons)
  }

  #add(markdown: string, seq?: number): void {
    if (!markdown.trim()) return
    if (this.#desk.service.gathers && this.isRunning) this.#gathered.push(markdown)
    else this.#flush(markdown, [], seq)
  }

  #flush(last: string, buttons: readonly Button[], relayed?: number): void {
    const { chats, isPaired, post, complain } = this.#desk
    const markdown = [...this.#gathered.splice(0), last].filter(Boolean).join("\n\n")
    this.#inOrder(async () => {
      const record = await chats.get(this.#chat)
      if (markdown && record && (await isPaired(record.owner.id))) await post(record, markdown, buttons)
      if (relayed) await chats.update(this.#chat, (stored) => stored && { ...stored, relayed })
    }).catch((error: unknown) => complain(`A reply to ${this.#chat} could not be stored`, error))
  }

  #setRunning(isRunning: boolean): void {
    this.isRunning = isRunning
    clearInterval(this.#typing)
    if (!isRunning) return
    const show = (): void => void (this.ballot || this.#desk.adapter()?.typing?.({ chat: this.#chat }).catch(quietly))
    this.#typing = setInterval(show, TYPING_MS).unref()
    show()
  }
}
