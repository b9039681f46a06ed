import type { Environment, Settings } from "@agent/config"
import {
  type Client,
  type CommandInfo,
  type Entry,
  messageOf,
  type SessionEvent,
  type SessionInfo,
  type SessionSnapshot,
  type SessionStatus,
  type Transcript,
  transcriptOf,
} from "@agent/core"
import { type Background, type Key, type Look, type Theme, themeOf } from "@agent/terminal"
import { createComposer } from "./composer/index.ts"
import type { ComposerPart, Host, Panel, PanelsPart } from "./host.ts"
import { createPanels } from "./panels/index.ts"
import { headerDrawing } from "./screen/chrome.ts"
import { Display } from "./screen/display.ts"
import { Input } from "./screen/input.ts"
import { notificationOf } from "./screen/terminal-facts.ts"
import { act } from "./session/actions.ts"
import { Conversation } from "./session/conversation.ts"
import { Notifier } from "./session/notifier.ts"
import { Opening } from "./session/opening.ts"
import { Sender } from "./session/sender.ts"
import { earlierThan } from "./transcript/earlier.ts"
import { Log } from "./transcript/log.ts"

const HINT_MS = 2000

export interface TuiOptions {
  /** The engine is a server's, so leaving stops no turn. */
  readonly isAttached?: boolean
  readonly client: Client
  readonly session: SessionSnapshot
  readonly settings: Settings
  readonly env: Environment
  readonly input: NodeJS.ReadStream
  readonly output: NodeJS.WriteStream
  readonly version: string
  /** A message or a command to begin with. */
  readonly first?: string | undefined
  readonly stopped: AbortSignal
  loadSettings(cwd: string): Promise<Settings>
}

/** Joins the parts, and routes keys and events between them. */
export class App implements Host {
  readonly client: Client
  readonly env: Environment
  readonly output: NodeJS.WriteStream
  readonly ended: AbortSignal
  readonly conversation: Conversation
  readonly display: Display
  readonly input: Input
  readonly composer: ComposerPart
  readonly panels: PanelsPart
  readonly opening = new Opening(this)
  readonly notifier = new Notifier((text) => {
    if (this.settings.notifications !== false) this.output.write(notificationOf(text, this.env))
  })
  settings: Settings
  hungUp = false
  readonly #options: TuiOptions
  readonly #sender = new Sender(this)
  readonly #ending = new AbortController()
  #stack: readonly Panel[] = []
  #background: Background | undefined
  /** Kept while nothing changes, since blocks are drawn again for another theme. */
  #themed: { readonly settings: Settings; readonly theme: Theme } | undefined
  #hintTimer: NodeJS.Timeout | undefined

  constructor(options: TuiOptions) {
    ;({ client: this.client, env: this.env, output: this.output, settings: this.settings } = options)
    this.#options = options
    this.ended = AbortSignal.any([options.stopped, this.#ending.signal])
    this.conversation = new Conversation(this.client, options.session.info, {
      switched: (snapshot) => this.display.replace(this.#logOf(transcriptOf(snapshot), snapshot.entries)),
      event: (event) => this.#receive(event),
    })
    this.display = new Display(this, this.#logOf(transcriptOf(options.session), options.session.entries), this.output)
    this.input = new Input(options.input, this.output, {
      key: (key) => this.#press(key),
      background: (background) => {
        if (background) [this.#background, this.#themed] = [background, undefined]
        this.display.waitsForBackground = false
        this.redraw()
      },
      closed: () => {
        this.hungUp = true
        this.quit()
      },
    })
    this.composer = createComposer(this)
    this.panels = createPanels(this)
  }

  get info(): SessionInfo {
    return this.conversation.info
  }
  get sessionId(): string {
    return this.info.id
  }
  get status(): SessionStatus | undefined {
    return this.conversation.status
  }
  get commands(): readonly CommandInfo[] {
    return this.conversation.commands
  }
  get transcript(): Transcript {
    return this.display.shown.log.transcript
  }
  get busy(): boolean {
    return this.#sender.pending > 0 || this.transcript.running
  }
  get panel(): Panel | undefined {
    return this.#stack.at(-1)
  }
  get look(): Look {
    const { settings } = this
    if (this.#themed?.settings !== settings)
      this.#themed = {
        settings,
        theme: themeOf({ cli_dark_theme: "Catppuccin Mocha", ...settings }, this.env, this.#background),
      }
    return { width: this.display.width, theme: this.#themed.theme }
  }

  readonly send: Host["send"] = (line, options = {}) => this.#sender.send(line, options)
  readonly prompt: Host["prompt"] = (prompt, options = {}) => this.#sender.prompt(prompt, options)
  readonly act: Host["act"] = (action) => this.inBackground(act(this, action))
  readonly notify: Host["notify"] = (level, text) => this.show({ type: "notice", level, text })
  readonly quit: Host["quit"] = () => this.#ending.abort()
  readonly redraw: Host["redraw"] = () => void this.display.clock.now().then(() => this.opening.offer())

  readonly show: Host["show"] = (shown) => {
    this.display.shown.log.show(shown)
    this.redraw()
  }

  readonly hint: Host["hint"] = (text) => {
    clearTimeout(this.#hintTimer)
    if (text) this.#hintTimer = setTimeout(this.hint, HINT_MS, undefined).unref()
    this.display.hint = text
    this.redraw()
  }

  readonly openPanel: Host["openPanel"] = (panel) => {
    this.#stack = [...this.#stack, panel]
    this.redraw()
    return () => {
      this.#stack = this.#stack.filter((each) => each !== panel)
      this.redraw()
    }
  }

  readonly lendTerminal: Host["lendTerminal"] = async (work) => {
    await this.display.leave(false)
    this.input.stop()
    try {
      return await work()
    } finally {
      if (!this.ended.aborted) {
        this.input.start()
        this.display.resume()
      }
    }
  }

  readonly inBackground: Host["inBackground"] = (work) => {
    work.catch((error: unknown) => this.notify("error", messageOf(error))).finally(this.redraw)
  }

  readonly refresh: Host["refresh"] = async () => {
    const before = this.settings.tui
    this.settings = await this.#options.loadSettings(this.info.cwd)
    if (this.settings.tui !== before) this.display.chosenLayout = undefined
    await this.conversation.refresh()
    this.redraw()
  }

  #logOf(transcript: Transcript, entries: readonly Entry[]): Log {
    const { sessionId } = this
    const earlier = earlierThan(entries, () => this.client.history(sessionId))
    const detail = { fullOutput: false, thinking: true }
    return new Log(headerDrawing(this, this.#options.version), transcript, detail, earlier)
  }

  #press(key: Key): void {
    if (this.ended.aborted) return
    this.notifier.pressed()
    const offer = async (): Promise<void> => {
      if (this.panel?.press(key) || this.display.shown.reader.press(key, this.composer.text !== "")) return
      await this.composer.press(key)
    }
    this.inBackground(offer())
    this.redraw()
  }

  #receive(event: SessionEvent): void {
    const { display } = this
    display.shown.log.apply(event)
    this.notifier.observe(event, this.transcript.running)
    if (event.type === "reset") display.replace(this.#logOf(this.transcript, event.entries))
    if (event.type === "retry") display.indicator.retriedAt = performance.now()
    if (event.type === "suggest") this.opening.suggest(event.line)
    // An answer can change the mode, and a turn that nobody here started can add a command.
    if (event.type === "turn-end" || event.type === "question-closed") this.inBackground(this.conversation.refresh())
    if (event.type.startsWith("question")) this.redraw()
    else display.clock.soon()
  }
}
