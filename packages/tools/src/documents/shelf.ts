import { inOrder, type SessionContext } from "@agent/core"
import type { Converted } from "./conversion.ts"
import { MAX_TEXT_CHARACTERS } from "./protocol.ts"

const MAX_DOCUMENTS = 16

export type Shelves = WeakMap<SessionContext, Shelf>

const charactersOf = ({ parts }: Converted): number =>
  [...parts.values()].reduce((sum, { text }) => sum + text.length, 0)

/** The text of the documents that a session read last. */
export class Shelf {
  readonly #documents = new Map<string, Converted>()
  readonly #inTurn = inOrder()

  /** Uses take turns, so that parallel reads share one conversion and one memory limit. */
  use<Result>(key: string, action: (document: Converted) => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => action(this.#take(key)))
  }

  #take(key: string): Converted {
    const document = this.#documents.get(key) ?? { parts: new Map() }
    this.#documents.delete(key)
    let characters = 0
    for (const [age, [other, kept]] of [...this.#documents].reverse().entries()) {
      characters += charactersOf(kept)
      if (age + 1 >= MAX_DOCUMENTS || characters > MAX_TEXT_CHARACTERS) this.#documents.delete(other)
    }
    this.#documents.set(key, document)
    return document
  }
}
