import { type Choice, type CommandInfo, messageOf } from "@agent/core"
import type { Host } from "../host.ts"
import type { Field } from "./field.ts"
import { FileSearch } from "./files/search.ts"
import { lacksArgument } from "./typed.ts"

const LONGEST_QUERY = 300

interface Word {
  readonly kind: "command" | "file"
  /** Where its `/` or `@` is. */
  readonly start: number
  readonly query: string
}

export interface Menu {
  readonly matches: readonly Choice[]
  readonly index: number
  readonly note: string
}

function wordAt({ editor: { text, cursor }, composer, isTyping }: Field): Word | undefined {
  const isRecalled = composer.recalled !== undefined && !composer.editor.typing
  if (!isTyping || isRecalled || composer.search || composer.menu || text.startsWith("!")) return undefined
  if (cursor === text.length && /^\/[\w?:.-]*$/.test(text)) return { kind: "command", start: 0, query: text.slice(1) }
  const query = /\s@([^\s"]*)$/.exec(` ${text.slice(Math.max(0, cursor - LONGEST_QUERY), cursor)}`)?.[1]
  // A path that leaves the project is for Tab to complete.
  if (query === undefined || /^(\/|~|\.\.)/.test(query)) return undefined
  return { kind: "file", start: cursor - query.length - 1, query }
}

/** By the best of each command's names: all of it, its start, or any part. */
function commandChoices(commands: readonly CommandInfo[], query: string): Choice[] {
  const wanted = query.toLowerCase()
  const rankOf = (name: string): number =>
    [name === wanted, name.startsWith(wanted), name.includes(wanted)].indexOf(true)
  return commands
    .flatMap(({ name: main, aliases = [], description }) =>
      [main, ...aliases]
        .map((name) => ({ name, description, rank: rankOf(name) }))
        .filter(({ rank }) => rank >= 0)
        .sort((a, b) => a.rank - b.rank)
        .slice(0, 1),
    )
    .sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1))
    .map(({ name, description }) => ({ value: `/${name}`, label: `/${name}`, detail: description }))
}

/** The `/` and `@` pickers, which follow the word at the cursor. */
export class Suggestions {
  readonly #host: Host
  readonly #field: Field
  #word: Word | undefined
  #isDismissed = false
  #index = 0
  #commands: readonly CommandInfo[] | undefined
  #files: FileSearch | undefined

  constructor(host: Host, field: Field) {
    this.#host = host
    this.#field = field
  }

  get commands(): readonly CommandInfo[] {
    return this.#commands ?? this.#host.commands
  }

  get menu(): Menu | undefined {
    if (!this.#word || this.#isDismissed) return undefined
    const files = this.#files
    const matches =
      files?.matches.map((value) => ({ value, label: value })) ?? commandChoices(this.commands, this.#word.query)
    const note = files ? `${files.count.toLocaleString("en")} files${files.isDone ? "" : "…"}` : ""
    return { matches, index: Math.min(this.#index, Math.max(0, matches.length - 1)), note }
  }

  /** Call it whenever the draft may have changed. */
  follow(): void {
    const [last, word] = [this.#word, wordAt(this.#field)]
    this.#word = word
    if (word?.query !== last?.query) this.#index = 0
    if (word?.kind !== last?.kind || word?.start !== last?.start) {
      this.close()
      this.#isDismissed = false
      if (word) this.#host.inBackground(word.kind === "file" ? this.#listFiles() : this.#fetchCommands())
    }
    this.#files?.find(word?.query ?? "")
  }

  move(step: 1 | -1): void {
    const { index = 0, matches = [] } = this.menu ?? {}
    this.#index = (index + step + matches.length) % Math.max(1, matches.length)
  }

  dismiss(): void {
    this.#isDismissed = true
    this.close()
  }

  /** Puts the highlighted choice in the draft. It is `whole` when it is a command that needs no argument. */
  pick(): "whole" | "more" | undefined {
    this.#files?.finish()
    const [word, menu] = [this.#word, this.menu]
    const value = menu?.matches[menu.index]?.value
    if (!word || value === undefined) return undefined
    const mention = /[\s"]/.test(value) ? `@${JSON.stringify(value)}` : `@${value}`
    this.#field.replace(word.start, this.#field.editor.cursor, `${word.kind === "file" ? mention : value} `)
    return word.kind === "file" || lacksArgument(value, this.commands) ? "more" : "whole"
  }

  close(): void {
    this.#files?.close()
    this.#files = undefined
    this.#commands = undefined
  }

  async #fetchCommands(): Promise<void> {
    const commands = await this.#host.client.commands(this.#host.sessionId)
    if (this.#word?.kind === "command") this.#commands = commands
  }

  async #listFiles(): Promise<void> {
    const host = this.#host
    this.#files = new FileSearch(() => host.redraw())
    await this.#files
      .load(host.info.cwd, host.env)
      .catch((error: unknown) => host.notify("warning", `The files could not be listed. ${messageOf(error)}`))
  }
}
