import type { Content } from "@agent/core"
import {
  type Composer,
  type ComposerContext,
  type EditorState,
  emptyComposer,
  type Key,
  moveTo,
  pressComposer,
  replaceRange,
} from "@agent/terminal"
import { Folds } from "./folds.ts"
import { afterOutsideEdit, pressVim } from "./vim/machine.ts"
import { newVim, type Vim } from "./vim/state.ts"

export interface Attachment {
  readonly name: string
  /** An image, or the note that stands for a video. */
  readonly part: Content
}

/** The message that is being written: the shared editor, with vim, folded pastes and attachments on top. */
export class Field {
  composer: Composer = emptyComposer
  /** Absent while vim mode is off. */
  vim: Vim | undefined
  attachments: readonly Attachment[] = []
  readonly folds = new Folds()

  get editor(): EditorState {
    return this.composer.editor
  }

  get isEmpty(): boolean {
    return !this.editor.text && this.attachments.length === 0
  }

  get isTyping(): boolean {
    return (this.vim?.mode ?? "insert") === "insert"
  }

  useVim(isOn: boolean): void {
    this.vim = isOn ? (this.vim ?? newVim) : undefined
  }

  replace(from: number, to: number, text: string): void {
    this.#take({ editor: replaceRange(this.editor, from, to, text) })
  }

  setText(text: string): void {
    this.replace(0, this.editor.text.length, text)
  }

  /** Puts text before whatever has been typed since. */
  restore(text: string): void {
    if (text) this.setText([text, this.editor.text].filter(Boolean).join("\n"))
  }

  clear(): void {
    this.startTyping()
    this.setText("")
    this.attachments = []
  }

  paste(text: string): void {
    this.replace(this.editor.cursor, this.editor.cursor, this.folds.fold(text))
  }

  /** False when there is no fold there. */
  unfold([from, to]: readonly [number, number] = [0, this.editor.text.length]): boolean {
    const folded = this.editor.text.slice(from, to)
    const whole = this.folds.unfold(folded)
    if (whole !== folded) this.replace(from, to, whole)
    return whole !== folded
  }

  startTyping(): void {
    this.vim &&= { ...this.vim, mode: "insert", pending: "", insertion: undefined }
  }

  /** False for a key that vim has no use for. */
  pressVim(key: Key): boolean {
    const { vim, editor } = this
    // A draft starts with one of these to become a command or help, in any mode.
    if (vim && !vim.pending && !editor.text && /^[/!?@]$/.test(key.text)) this.startTyping()
    const step = this.vim && !this.composer.search ? pressVim({ vim: this.vim, editor }, key) : undefined
    if (!step) return false
    const { recalled } = this.composer
    this.vim = step.vim
    this.composer = { editor: step.editor, ...(recalled && { recalled }) }
    return true
  }

  /** Returns the line that the key submitted, if any, with its pastes still folded. */
  press(key: Key, context: ComposerContext): string | undefined {
    const isSending = context.keymap[key.name] === "submit"
    // Outside insert mode a backslash before the cursor is only text, so Enter sends.
    const from = isSending && !this.isTyping ? { ...this.composer, editor: moveTo(this.editor, 0) } : this.composer
    const { composer, submitted } = pressComposer(from, key, context)
    if (submitted !== undefined) this.startTyping()
    this.#take(composer)
    return submitted
  }

  #take(composer: Composer): void {
    const step = this.vim && afterOutsideEdit({ vim: this.vim, editor: composer.editor })
    this.vim = step?.vim
    this.composer = step ? { ...composer, editor: step.editor } : composer
  }
}
