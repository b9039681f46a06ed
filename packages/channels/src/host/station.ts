import { hideSecrets, inOrder } from "@agent/core"
import { Chat } from "../chat/chat.ts"
import type { Desk } from "../chat/desk.ts"
import { pruneFiles } from "../chat/files.ts"
import type { Incoming, Listener, Service } from "../service.ts"
import { allowedIn, describeError, type Entry, folderIn } from "../settings.ts"
import { chatsOf, knownChats } from "../store/chats.ts"
import { Inbox } from "../store/inbox.ts"
import { Outbox } from "../store/outbox.ts"
import { People } from "../store/people.ts"
import type { Status } from "../store/status.ts"
import { CATCH_UP_MS, DAY, MINUTE, pause } from "../time.ts"
import { Courier } from "./courier.ts"
import { Link } from "./link.ts"
import type { HostOptions, Timing } from "./options.ts"
import { report } from "./reporter.ts"

/** A dead connection looks alive for a while, and clocks differ. */
const OVERLAP_MS = 10 * MINUTE
const FLUSH_MS = 3000

/** One channel, for as long as this process holds its lease. */
export class Station {
  link: Link | undefined
  readonly #options: HostOptions
  readonly #desk: Desk
  readonly #people: People
  readonly #courier: Courier
  readonly #chats = new Map<string, Chat>()
  readonly #closing = new AbortController()
  readonly #inOrder = inOrder()
  #entry: Entry = {}
  #status: Status = {}
  #version = ""
  #hasRecovered = false
  #prunedAt = 0
  #chores: Promise<void> | undefined

  constructor(service: Service, options: HostOptions & { readonly timing: Timing }) {
    const { client, records, env, draining, timing, warn } = options
    const outbox = new Outbox(records, service.id)
    const hide = (text: string): string => hideSecrets(text, this.link?.secrets ?? [])
    const describe = (error: unknown): string => describeError(error, this.link?.secrets ?? [])
    this.#options = options
    this.#people = new People(records, service.id)
    this.#desk = {
      ...{ service, client, records, env, draining, hide, describe, retryMs: timing.retryMs },
      closed: this.#closing.signal,
      inbox: new Inbox(records, service.id),
      chats: chatsOf(records, service.id),
      folder: () => folderIn(this.#entry, env),
      adapter: () => (this.#closing.signal.aborted ? undefined : this.link?.adapter),
      isPaired: async (id) => (await this.#paired()).some((each) => each.toLowerCase() === id.toLowerCase()),
      post: async (place, markdown, buttons) => {
        await outbox.post(place, hide(markdown), buttons)
        void this.#courier.deliver()
      },
      complain: (what, error) => warn(`${service.label}: ${what}: ${describe(error)}.`),
    }
    this.#courier = new Courier({ ...this.#desk, outbox })
  }

  /** The lease has been renewed. */
  beat(entry: Entry, status: Status): void {
    const version = JSON.stringify([entry, status.revision])
    this.#entry = entry
    this.#status = status
    if (version !== this.#version) {
      this.#version = version
      this.link?.close()
      const opened = (): void => void this.#courier.deliver()
      this.link = new Link({ ...this.#desk, entry, opened, warn: this.#options.warn, listener: () => this.#listener() })
    }
    void this.#courier.deliver()
    this.#chores ??= this.#doChores()
      .catch((error: unknown) => this.#desk.complain("Its upkeep failed", error))
      .finally(() => {
        this.#chores = undefined
      })
  }

  /** What is unfinished stays in the store, for the next holder. */
  async close(mayFlush: boolean): Promise<void> {
    this.link?.close()
    if (mayFlush) {
      const late = new AbortController()
      const flushed = Promise.all([...this.#chats.values()].map((chat) => chat.settled()))
      await Promise.race([flushed.then(() => this.#courier.deliver()), pause(FLUSH_MS, late.signal)])
      late.abort()
    }
    this.#closing.abort()
    await Promise.all([...this.#chats.values()].map((chat) => chat.close()))
  }

  async #doChores(): Promise<void> {
    const desk = this.#desk
    if (desk.adapter()) await this.#inOrder(() => this.#recover())
    if (this.#options.news && !desk.draining.aborted) await report(desk, this.#options.news)
    for (const [key, chat] of this.#chats) await chat.closeIfIdle(() => this.#chats.delete(key))
    if (Date.now() < this.#prunedAt + DAY) return
    this.#prunedAt = Date.now()
    await Promise.all([desk.inbox.prune(), pruneFiles(desk.env)])
  }

  /** Takes up what the last holder left, before anything new. */
  async #recover(): Promise<void> {
    if (this.#hasRecovered) return
    const [pending, records] = await Promise.all([this.#desk.inbox.pending(), this.#desk.chats.all()])
    this.#hasRecovered = true
    const left = Map.groupBy(pending, ({ message }) => message.chat)
    for (const [key, { isOpen }] of records) if (isOpen && !left.has(key)) left.set(key, [])
    for (const [key, messages] of left) this.#chat(key).recover(messages)
  }

  #chat(key: string): Chat {
    const chat = this.#chats.get(key) ?? new Chat(this.#desk, key)
    this.#chats.set(key, chat)
    return chat
  }

  async #paired(): Promise<string[]> {
    return [...(await this.#people.list()).approved.map(({ id }) => id), ...allowedIn(this.#entry)]
  }

  #listener(): Omit<Listener, "connected"> {
    const { startedAt = 0, heardAt = 0 } = this.#status
    const { records, service } = this.#desk
    return {
      since: Math.max(startedAt, heardAt - OVERLAP_MS, Date.now() - CATCH_UP_MS),
      chats: async () => (await knownChats(records, [service])).map(({ chat }) => chat),
      people: () => this.#paired(),
      receive: (message) => this.#inOrder(() => this.#receive(message)),
      warn: (text) => this.#options.warn(`${service.label}: ${text}`),
    }
  }

  async #receive(given: Incoming): Promise<void> {
    const { inbox, isPaired, post, service, hide, closed } = this.#desk
    closed.throwIfAborted()
    await this.#recover()
    const sender = { id: given.sender.id, name: given.sender.name.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 60) }
    const message = { ...given, sender, text: hide(given.text.trim()) }
    const isAnswered = await isPaired(sender.id)
    const pending = await inbox.add(message, isAnswered)
    if (!pending) return
    if (isAnswered) return this.#chat(message.chat).take(pending)
    if (message.pressed || this.#entry.pairing === false) return
    const code = await this.#people.request(sender, { chat: message.chat, route: message.route })
    const command = `\`agent pairing approve ${service.id} ${code}\``
    if (code)
      await post(message, `You are not paired with this agent. Within an hour, its owner can run:\n\n${command}`)
  }
}
