import { covers, type Departure, failure, hostOf, type Order, type Outcome } from "@agent/browser/protocol"
import type { PageFunctions } from "../page/functions.ts"
import { type Commands, dispatch, type Handlers } from "./devtools.ts"
import { Frames } from "./frames.ts"
import { Logs } from "./logs.ts"
import { sleep, until } from "./sleep.ts"
import { WindowGuard } from "./window-guard.ts"

const LOAD_SECONDS = 15
/** Time for a page to react to input, and to begin a navigation if it is going to. */
const REACTION_MS = 120
const ARRIVAL_MS = 3000
const POLL_MS = 100

export interface Running {
  readonly order: Order
  readonly signal: AbortSignal
  readonly refs: { nextRef: number }
  mayDepart(url: string, into?: Departure["into"]): Promise<boolean>
}

/** A tab with the debugger attached, which gives real input events and works in the background. */
export class Tab {
  readonly id: number
  readonly groupId: number
  readonly guard: WindowGuard
  frameId = ""
  readonly logs = new Logs()
  /** How the next confirm or prompt is answered. */
  nextAnswer: { readonly accept: boolean; readonly promptText?: string } | undefined
  readonly #frames = new Frames(this)
  readonly #attached: Map<number, Tab>
  /** Set in a window that a page opened, until it has a page of its own. */
  #opener: Tab | undefined
  /** Requests that wait for a verdict. */
  readonly #held = new Set<string>()
  #lastOrder: Order | undefined
  #loading = false
  /** Until when a new window is expected to ask for its page. One that stays blank never does. */
  #arrivesBy = 0
  #dialog: { readonly type: string; readonly message: string; readonly url: string } | undefined
  #notes: string[] = []
  /** Between orders the user may be signing in, so dialogs are left alone, and so is a tab that they look at. */
  #running: Running | undefined

  readonly #handlers: Handlers = {
    ...this.logs.handlers,
    ...this.#frames.handlers,
    "Page.frameStartedLoading": ({ frameId }) => this.#setLoading(frameId, true),
    "Page.frameStoppedLoading": ({ frameId }) => this.#setLoading(frameId, false),
    "Page.frameNavigated": ({ frame }) => {
      if (frame.parentId) return
      this.logs.host = hostOf(frame.url)
      this.nextAnswer = undefined
      this.#frames.forget()
      if (this.logs.host) this.#opener = undefined
    },
    "Page.javascriptDialogOpening": (dialog) => {
      this.#dialog = dialog
      return this.#running && this.#answerDialog()
    },
    "Page.javascriptDialogClosed": () => {
      this.#dialog = undefined
    },
    "Fetch.requestPaused": async ({ requestId, frameId, request: { url } }) => {
      this.#held.add(requestId)
      this.#arrivesBy = 0
      const allowed = frameId !== this.frameId || (await this.#mayLoad(url, requestId).catch(() => false))
      if (!this.#held.delete(requestId)) return
      if (!allowed) return this.#opener ? chrome.tabs.remove(this.id) : this.#abort(requestId)
      if (this.#running) await this.guard.cover(hostOf(url))
      await this.send("Fetch.continueRequest", { requestId })
    },
  }

  constructor(id: number, groupId: number, attached: Map<number, Tab>) {
    this.id = id
    this.groupId = groupId
    this.guard = new WindowGuard(id)
    this.#attached = attached
  }

  onEvent(name: string, event: unknown): void {
    dispatch(this.#handlers, name, event)
  }

  async send<Name extends keyof Commands>(
    name: Name,
    params?: Commands[Name]["paramsType"][0],
    sessionId?: string,
  ): Promise<Commands[Name]["returnType"]> {
    return (await chrome.debugger.sendCommand({ tabId: this.id, sessionId }, name, { ...params })) as never
  }

  async detach(): Promise<void> {
    this.#attached.delete(this.id)
    // Chrome would send them on.
    await Promise.all([this.#dropHeld(), this.guard.lower()])
    await chrome.debugger.detach({ tabId: this.id }).catch(() => undefined)
  }

  /** Takes charge of a window that this tab's page has opened. */
  async adopt(id: number): Promise<Tab> {
    const tab = new Tab(id, this.groupId, this.#attached)
    tab.#opener = this
    tab.#arrivesBy = Date.now() + ARRIVAL_MS
    this.#notes.push("The page opened a new window. See tabs_list.")
    await tab.#attach()
    return tab
  }

  /** The debugger's reload sends a form's data again without asking. */
  async reload(): Promise<void> {
    this.#arrivesBy = Date.now() + ARRIVAL_MS
    // The error page may not be in place yet, and until it is there is nothing to reload.
    const failed = async (): Promise<boolean> =>
      "unreachableUrl" in (await this.send("Page.getFrameTree")).frameTree.frame
    await until(failed, LOAD_SECONDS, new AbortController().signal)
    await this.send("Page.reload")
  }

  async during(running: Running, work: () => Promise<Outcome>): Promise<Outcome> {
    this.#running = running
    this.#lastOrder = running.order
    this.#notes = []
    try {
      if (running.order.action === "navigate") await this.#dropHeld()
      if (!this.#attached.has(this.id)) await this.#attach()
      await this.guard.raise(running.order.host)
      await this.#answerDialog()
      if (this.#family().some((tab) => tab.#held.size > 0)) await this.settle()
      // Screenshots and the pointer wait for a frame, and a background tab draws none unless it is being recorded.
      this.send("Page.startScreencast", { maxWidth: 16, maxHeight: 16 }).catch(() => undefined)
      const outcome = await work()
      return { ...outcome, text: [...this.#notes, outcome.text ?? ""].join("\n") }
    } catch (error) {
      running.signal.throwIfAborted()
      throw error
    } finally {
      if (this.#running === running) {
        this.#running = undefined
        this.guard.lowerSoon()
        this.send("Page.stopScreencast").catch(() => undefined)
      }
    }
  }

  inPage<Name extends keyof PageFunctions>(name: Name): Promise<ReturnType<PageFunctions[Name]>> {
    return this.#frames.call(name, this.#running as Running)
  }

  /** Waits for whatever the last input set off. */
  async settle(): Promise<void> {
    const { signal } = this.#running as Running
    await sleep(REACTION_MS)
    // On a busy machine that time may not be enough, but the page answers this only after what it has queued.
    let reacted = false
    const done = (): void => {
      reacted = true
    }
    this.send("Runtime.evaluate", { expression: "0" }).then(done, done)
    const hasSettled = (): boolean =>
      reacted && !this.#family().some((tab) => Date.now() < tab.#arrivesBy || tab.#loading || tab.#held.size > 0)
    while (!(await until(hasSettled, LOAD_SECONDS, signal))) {
      if (this.#family().every((tab) => tab.#held.size === 0))
        return void this.#notes.push("The page is still loading.")
    }
  }

  /** This tab, and the windows that it has just opened. */
  #family(): Tab[] {
    return [...this.#attached.values()].filter((tab) => tab === this || tab.#opener === this)
  }

  /** Between orders nobody can be asked, so a move to another host waits for the next order, or for the user. */
  async #mayLoad(url: string, requestId: string): Promise<boolean> {
    for (; this.#held.has(requestId); await sleep(POLL_MS)) {
      const judge = this.#running ? this : (this.#opener ?? this)
      if (judge.#lastOrder && covers(judge.#lastOrder, url)) return true
      if (judge.#running) return judge.#running.mayDepart(url)
      // A new window comes to the front by itself, which says nothing about the user.
      if (!this.#opener && (await chrome.tabs.get(this.id)).active) return true
    }
    return false
  }

  /** An aborted navigation leaves the page as it was. */
  async #abort(requestId: string): Promise<void> {
    await this.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => undefined)
  }

  async #dropHeld(): Promise<void> {
    const held = [...this.#held]
    this.#held.clear()
    await Promise.all(held.map((requestId) => this.#abort(requestId)))
  }

  async #attach(): Promise<void> {
    await chrome.debugger.attach({ tabId: this.id }, "1.3").catch((error: Error) => {
      throw failure("NO_PAGE", `Chrome keeps extensions out of this tab, so use tabs_create (${error.message})`)
    })
    this.#attached.set(this.id, this)
    const { frame } = (await this.send("Page.getFrameTree")).frameTree
    this.frameId = frame.id
    this.logs.host = hostOf(frame.url)
    await Promise.all([
      this.#frames.watch(),
      this.send("Page.enable"),
      this.send("Runtime.enable"),
      this.send("Network.enable", { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      this.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] }),
      // A tab in the background otherwise takes no keys.
      this.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ])
  }

  #setLoading(frameId: string, loading: boolean): void {
    if (frameId === this.frameId) this.#loading = loading
  }

  async #answerDialog(): Promise<void> {
    if (!this.#dialog) return
    const { type, message, url } = this.#dialog
    const answer = (type === "alert" ? undefined : this.nextAnswer) ?? { accept: type === "alert" }
    if (type !== "alert") this.nextAnswer = undefined
    const said = hostOf(url) === this.#running?.order.host ? JSON.stringify(message.slice(0, 500)) : "of another host"
    if (this.#notes.length < 10) this.#notes.push(`${answer.accept ? "Accepted" : "Dismissed"} ${type} ${said}`)
    await this.send("Page.handleJavaScriptDialog", answer)
  }
}
