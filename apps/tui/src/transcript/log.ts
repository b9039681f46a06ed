import type { SessionEvent, Transcript, TranscriptItem, View } from "@agent/core"
import { type Detail, type Drawing, Feed } from "@agent/terminal"
import { Block } from "./block.ts"
import type { Earlier } from "./earlier.ts"
import { cardDrawing } from "./items.ts"

export type TodoList = Extract<View, { kind: "list" }>["items"]

/** All that has been shown of one conversation, as blocks, and what still changes below them. */
export class Log {
  blocks: Block[]
  /** How many of them, after the header, are from before it was opened. */
  resumed: number
  live: readonly Drawing[] = []
  /** The latest list with progress in it that a tool has returned in this turn. */
  todo: TodoList = []
  readonly #feed: Feed
  readonly #items = new WeakMap<Drawing, TranscriptItem>()
  #earlier: Earlier | undefined

  constructor(header: Drawing, transcript: Transcript, detail: Detail, earlier?: Earlier) {
    this.#earlier = earlier
    // A call that is under way in a session that has just been joined is drawn when it starts and ends.
    const settled = transcript.items.filter((item) => !transcript.running || item.type !== "tool" || item.result)
    this.blocks = [header, ...settled].map((source) => new Block(source))
    this.resumed = settled.length
    this.#feed = new Feed(transcript, detail, {
      approvals: false,
      drawItem: async (item, wanted) => {
        const drawing = await cardDrawing(item, wanted)
        this.#items.set(drawing, item)
        return drawing
      },
    })
  }

  get transcript(): Transcript {
    return this.#feed.transcript
  }

  apply(event: SessionEvent): void {
    this.#feed.apply(event)
    const view = event.type === "message" && event.message.role === "tool" ? event.message.view : undefined
    if (view?.kind === "list" && view.items.every(({ status }) => status)) this.todo = view.items
    if (event.type === "turn-start") this.todo = []
  }

  show(shown: TranscriptItem | Drawing): void {
    if (typeof shown === "function") this.#feed.add(shown)
    else this.#feed.addItem(shown)
  }

  /** There is more before the first block, which has not been read. */
  get hasEarlier(): boolean {
    return this.#earlier !== undefined
  }

  /** Puts that after the header. Resolves with how far the other blocks have moved. */
  async readEarlier(): Promise<number> {
    const earlier = this.#earlier
    this.#earlier = undefined
    const blocks = ((await earlier?.read()) ?? []).map((item) => new Block(item))
    this.blocks = [...this.blocks.slice(0, 1), ...blocks, ...this.blocks.slice(1)]
    this.resumed += blocks.length
    return blocks.length
  }

  /** Call it once for each frame. */
  async update(detail: Detail): Promise<void> {
    if (this.#earlier?.isShort) await this.readEarlier()
    this.#feed.detail = detail
    const { finished, open } = await this.#feed.take()
    for (const drawing of finished) this.blocks.push(new Block(this.#items.get(drawing) ?? drawing))
    this.live = open
  }
}
