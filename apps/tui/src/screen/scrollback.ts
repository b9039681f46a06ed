import type { Environment } from "@agent/config"
import { type Detail, type Look, wrap } from "@agent/terminal"
import { imagesOf } from "../transcript/items.ts"
import type { Log } from "../transcript/log.ts"

/** Of a resumed conversation, this many of the last blocks are printed. */
const RESUMED_BLOCKS = 40

export interface Printing {
  readonly look: Look
  readonly height: number
  readonly detail: Detail
  /** Absent when images are only to be described. */
  readonly pictures: Environment | undefined
}

/** Hands out each block of a log once, for the terminal's own scrollback. */
export class Scrollback {
  readonly #log: Log
  #next = 0
  /** As of the last time, to tell how many blocks have since been put in front. */
  #resumed = 0

  constructor(log: Log) {
    this.#log = log
  }

  async take({ look, height, detail, pictures }: Printing): Promise<string[]> {
    const { blocks, resumed, hasEarlier } = this.#log
    if (this.#next > 0) this.#next += resumed - this.#resumed
    this.#resumed = resumed
    const parts: (readonly string[])[] = []
    for (let block = blocks[this.#next]; block; block = blocks[++this.#next]) {
      parts.push(await block.lines(look, detail))
      if (this.#next === 0 && (hasEarlier || resumed > RESUMED_BLOCKS)) {
        this.#next = Math.max(0, resumed - RESUMED_BLOCKS)
        parts.push(["", ...wrap([["… Ctrl+O shows the earlier messages.", look.theme.muted]], look.width)])
      }
      if (!pictures) continue
      for (const image of imagesOf(block.item)) {
        parts.push((await import("../transcript/images.ts")).pictureLines(image, pictures, look.width, height))
      }
    }
    return parts.flat()
  }
}
