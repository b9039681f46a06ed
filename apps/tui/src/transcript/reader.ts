import { clip, type Detail, type Key, type Look, narrowed, together } from "@agent/terminal"
import { type Focus, nextFocus, withRing } from "./focus.ts"
import type { Log } from "./log.ts"
import { moved, type Pages, type Place, type Window, windowAt } from "./viewport.ts"

const WHEEL_ROWS = 3
const EVERYTHING: Detail = { fullOutput: true, thinking: true }

type Move = (pages: Pages, height: number, detail: Detail) => Promise<void>

/** Where the user is in a log: the scroll position, the focus ring and the expanded view. */
export class Reader {
  focus: Focus | undefined
  isExpanded = false
  readonly #log: Log
  /** Blocks before this one were cleared from the screen. */
  #first = 0
  /** Absent while the window follows the end. */
  #top: Place | undefined
  /** They wait for the next frame, which knows the size of the window. */
  readonly #moves: Move[] = []

  constructor(log: Log) {
    this.#log = log
  }

  /** It has left the end of the transcript, or shows it in a way that the scrollback cannot. */
  get isBrowsing(): boolean {
    return this.isExpanded || this.focus !== undefined
  }

  /** False leaves the key to the composer. */
  press({ name }: Key, hasDraft: boolean): boolean {
    const arrow = name === "up" ? -1 : name === "down" ? 1 : 0
    if (hasDraft) this.focus = undefined
    if (name === "wheelUp" || name === "wheelDown") this.scroll(() => (name === "wheelUp" ? -WHEEL_ROWS : WHEEL_ROWS))
    else if (name === "escape" && this.focus) this.#leaveRing()
    else if (name === "escape" && this.isExpanded) this.toggleExpanded()
    else if (this.focus && (name === "tab" || name === "shift+tab")) this.moveFocus(name === "tab" ? -1 : 1)
    else if (this.focus && name === "enter") this.#toggleCard(this.focus)
    else if (this.isBrowsing && arrow && !hasDraft) this.scroll(() => arrow)
    else {
      if (this.focus && (name === "text" || name === "paste")) this.#leaveRing()
      return false
    }
    return true
  }

  toggleExpanded(): void {
    this.isExpanded = !this.isExpanded
    this.#top = undefined
  }

  clear(): void {
    this.#first = this.#log.blocks.length
    this.#leaveRing()
  }

  toEnd(): void {
    this.#top = undefined
    this.#moves.length = 0
  }

  toStart(): void {
    this.#moves.push(async () => {
      await this.#readEarlier()
      this.#top = { block: this.#first, line: 0 }
    })
  }

  scroll(rows: (height: number) => number): void {
    this.#moves.push(async (pages, height) => {
      const { top } = await windowAt(pages, this.#top, height)
      const reachesStart = rows(height) < 0 && (await moved(pages, top, rows(height))).block === 0
      const added = reachesStart ? await this.#readEarlier() : 0
      const from = added > 0 && top.block === 0 ? { block: 1 + added, line: 0 } : { ...top, block: top.block + added }
      this.#top = await moved(pages, from, rows(height))
    })
  }

  moveFocus(step: 1 | -1, onNothing?: () => void): void {
    this.#moves.push(async (pages, height, detail) => {
      this.focus = await nextFocus(this.#log.blocks, this.#first, this.focus, step, detail)
      if (this.focus) await this.#reveal(pages, this.focus, height)
      else onNothing?.()
    })
  }

  /** Carries out the keys so far. */
  async settle(look: Look, height: number, detail: Detail): Promise<void> {
    for (const move of this.#moves.splice(0)) await move(this.#pages(look, detail), height, detail)
  }

  async window(look: Look, height: number, detail: Detail): Promise<Window> {
    const window = await windowAt(this.#pages(look, detail), this.#top, height)
    this.#top = window.isAtEnd && !this.focus ? undefined : window.top
    return window
  }

  /** Resolves with how far the blocks have moved. */
  async #readEarlier(): Promise<number> {
    const added = this.#first === 0 && this.#log.hasEarlier ? await this.#log.readEarlier() : 0
    this.focus &&= { ...this.focus, block: this.focus.block + added }
    return added
  }

  #leaveRing(): void {
    this.focus = undefined
    this.#top = undefined
  }

  #toggleCard(focus: Focus): void {
    const block = this.#log.blocks[focus.block]
    if (!block || focus.link) return
    block.expanded = !block.expanded
    this.#moves.push((pages, height) => this.#reveal(pages, focus, height))
  }

  /** Puts what has the focus a quarter of the way down the window. */
  async #reveal(pages: Pages, { block, link }: Focus, height: number): Promise<void> {
    const line = link ? (await pages.lines(block)).findIndex((each) => each.includes(link)) : 0
    this.#top = await moved(pages, { block, line: Math.max(0, line) }, -(height >> 2))
  }

  #pages(look: Look, usual: Detail): Pages {
    const log = this.#log
    const detail = this.isExpanded ? EVERYTHING : usual
    let liveLines: readonly string[] | undefined
    return {
      first: this.#first,
      get count() {
        return log.blocks.length + 1
      },
      lines: async (index) => {
        const [block, focus] = [log.blocks[index], this.focus]
        if (block && index === focus?.block) return withRing(await block.lines(narrowed(look, 2), detail), focus, look)
        if (block && index === 0 && log.hasEarlier) {
          const hint = clip([["… PgUp shows the earlier messages.", look.theme.muted]], look.width)
          return [...(await block.lines(look, detail)), "", hint]
        }
        if (block) return block.lines(look, detail)
        liveLines ??= together(log.live)(look)
        return liveLines
      },
    }
  }
}
