import { existsSync } from "node:fs"
import { join } from "node:path"
import type { ComposerAction } from "@agent/composer-commands"
import { pathsOf, providerKeys } from "@agent/config"
import type { FrontEndAction } from "@agent/core"
import { complete, defaultKeymap, type Frame, History, holdsSecret, type Key, type Look } from "@agent/terminal"
import type { ComposerPart, Host } from "../host.ts"
import { actions, isAction } from "../keys/actions.ts"
import { labelOf } from "../keys/key-names.ts"
import { type Bound, type Keymap, keymapOf, resolveKey } from "../keys/keymap.ts"
import { Controls } from "./controls.ts"
import { drawScene } from "./draw.ts"
import { Field } from "./field.ts"
import { Outbox } from "./outbox.ts"
import { Suggestions } from "./suggestions.ts"
import { droppedImage } from "./typed.ts"

export const createComposer = (host: Host): ComposerPart => new Composer(host)

/** Offers each key to the topmost thing first: the history search, a picker, vim, the controls, and then the draft. */
class Composer implements ComposerPart {
  typedAt = -Infinity
  readonly #host: Host
  readonly #field = new Field()
  readonly #history: History
  readonly #suggestions: Suggestions
  readonly #outbox: Outbox
  readonly #controls: Controls
  readonly #warned = new Set<string>()
  #configured: { readonly settings: Host["settings"]; readonly keymap: Keymap } | undefined
  #chord: string | undefined

  constructor(host: Host) {
    this.#host = host
    this.#history = new History(join(pathsOf(host.env).state, "history.jsonl"), (text) => host.notify("warning", text))
    this.#suggestions = new Suggestions(host, this.#field)
    this.#outbox = new Outbox(host, this.#field)
    this.#controls = new Controls(host, this.#field, this.#outbox)
  }

  get text(): string {
    return this.#field.folds.shown(this.#field.editor).text
  }

  restore(text: string): void {
    this.#field.restore(text)
  }

  submit(line: string, steer = false): Promise<void> {
    const whole = this.#field.folds.unfold(line)
    const { commands } = this.#suggestions
    if (whole.trim() && !holdsSecret(whole, commands, providerKeys(this.#host.env))) this.#history.add(whole)
    return this.#outbox.send(line === "?" ? "/help" : line, steer)
  }

  draw(look: Look, height: number): Frame {
    const keymap = this.#configure()
    this.#suggestions.follow()
    const { settings, transcript } = this.#host
    const { menu, commands } = this.#suggestions
    const { queue, running } = transcript
    const scene = {
      field: this.#field,
      history: this.#history.entries,
      menu,
      keymap,
      settings,
      commands,
      queue,
      running,
    }
    return drawScene(scene, look, height)
  }

  async press(key: Key): Promise<void> {
    const field = this.#field
    const before = field.editor.text
    const place = field.composer.search ? "search" : before ? "draft" : "empty"
    const { bound, chord } = resolveKey(this.#configure(), key, place, this.#chord)
    const merged = bound || chord ? undefined : this.#afterEscape(key)
    if (merged) return void (await Promise.all([this.press({ ...key, name: "escape" }), this.press(merged)]))
    if (chord !== this.#chord) this.#host.hint(chord && `${labelOf(chord)} …`)
    this.#chord = chord
    if (chord) return
    if (bound !== "escape" && bound !== "interrupt" && bound !== "cycle-mode") this.#controls.withdrawOffer()
    const work = place === "search" ? this.#edit(key, bound) : this.#route(key, bound)
    if (field.editor.text !== before) this.typedAt = field.editor.text ? key.time : -Infinity
    this.#suggestions.follow()
    await work
  }

  perform(given: FrontEndAction): boolean {
    const field = this.#field
    const action = given as ComposerAction
    if (action.type === "clear-images") field.attachments = []
    else if (action.type === "attach-image") {
      const { name, mimeType, data } = action
      field.attachments = [...field.attachments, { name, part: { type: "image", mimeType, data } }]
    } else if (action.type === "attach-video") {
      field.attachments = [...field.attachments, { name: action.name, part: { type: "text", text: action.note } }]
      if (action.question) this.#host.inBackground(this.#outbox.prompt(action.question, false))
    } else return false
    return true
  }

  close(): Promise<void> {
    this.#suggestions.close()
    return this.#history.saved
  }

  /** Most terminals send Alt as Esc, so a key that follows Esc closely, as over tmux or SSH, arrives as one with Alt. */
  #afterEscape(key: Key): Key | undefined {
    if (key.name === "ctrl+alt+[") return { ...key, name: "escape" }
    const text = this.#field.vim && /^alt\+(.)$/.exec(key.name)?.[1]
    return text ? { ...key, name: "text", text } : undefined
  }

  /** Follows the settings, which a command may change at any time. */
  #configure(): Keymap {
    const { settings } = this.#host
    if (this.#configured?.settings === settings) return this.#configured.keymap
    const keymap = keymapOf(settings)
    this.#configured = { settings, keymap }
    this.#field.useVim(settings.vim_mode === true)
    for (const warning of keymap.warnings) {
      if (!this.#warned.has(warning)) this.#host.notify("warning", warning)
      this.#warned.add(warning)
    }
    return keymap
  }

  #route(key: Key, bound: Bound | undefined): Promise<unknown> | undefined {
    const [host, field] = [this.#host, this.#field]
    if (key.name === "paste") return this.#paste(key.text)
    if (this.#pressInMenu(bound)) return undefined
    // With nothing to edit, leaving insert mode would only put off what Esc was pressed for.
    const skipsVim = (bound === "escape" && field.isEmpty && host.busy) || (bound && key.name === "text")
    if (!skipsVim && field.pressVim(key)) return undefined
    if (bound === "up" && !field.editor.text && host.transcript.queue.length > 0) return this.#outbox.takeBack()
    const fold = bound === "complete" ? field.folds.at(field.editor) : undefined
    if (fold || bound === "unfold-pastes") return void field.unfold(fold)
    return (bound && this.#controls.run(bound, key)) ?? this.#edit(key, bound)
  }

  /** False passes the key on, as Enter does once it has picked a whole command. */
  #pressInMenu(bound: Bound | undefined): boolean {
    const [field, suggestions] = [this.#field, this.#suggestions]
    const { menu } = suggestions
    const hasMatches = Boolean(menu?.matches.length)
    switch (bound) {
      case "escape":
        if (field.editor.text === "?") field.setText("")
        else if (field.composer.menu) field.composer = { editor: field.editor }
        else if (menu) suggestions.dismiss()
        else return false
        return true
      case "up":
      case "history-older":
        suggestions.move(-1)
        return hasMatches
      case "down":
      case "history-newer":
        suggestions.move(1)
        return hasMatches
      case "complete":
        return suggestions.pick() !== undefined
      case "send":
      case "steer":
        return suggestions.pick() === "more"
      default:
        return false
    }
  }

  #edit(key: Key, bound: Bound | undefined): Promise<void> | undefined {
    const host = this.#host
    const edit = bound === "steer" ? "submit" : bound && isAction(bound) ? actions[bound].edit : undefined
    const sources = { commands: this.#suggestions.commands, cwd: host.info.cwd, home: pathsOf(host.env).home }
    const line = this.#field.press(bound ? { ...key, text: "" } : key, {
      keymap: { ...defaultKeymap, [key.name]: edit },
      history: this.#history.entries,
      width: host.look.width,
      complete: (draft) => complete(draft, sources),
    })
    if (line === undefined) return undefined
    const isSteering = (bound === "steer") !== (host.settings.while_running === "steer")
    return this.submit(/^\/\S+ $/.test(line) ? line.trimEnd() : line, isSteering)
  }

  /** A dropped image is attached, unless the draft is a command, for which a path is an argument. */
  #paste(text: string): Promise<unknown> | undefined {
    const [host, field] = [this.#host, this.#field]
    const path = /^[/!]/.test(field.editor.text) ? undefined : droppedImage(text)
    if (path === undefined || !existsSync(path.replace(/^~/, pathsOf(host.env).home))) return void field.paste(text)
    return this.#outbox.first(async () => (await host.send(`/image ${path}`, { quiet: true })) ?? field.paste(text))
  }
}
