import { failure, hostOf } from "@agent/browser/protocol"
import type { Protocol } from "devtools-protocol"
import type { PageCall, PageFunctions, PageResult } from "../page/functions.ts"
import type { Point } from "../page/geometry.ts"
import type { Handlers } from "./devtools.ts"
import { sleep } from "./sleep.ts"
import type { Running, Tab } from "./tab.ts"

/** Time for the pages around a frame to scroll it into view, each in its own process. */
const SCROLL_MS = 200
const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] }

/** A document of the tab. Only a frame has an `origin`, which is the one that the gate allowed. */
interface Place {
  readonly frameId: string
  readonly sessionId?: string | undefined
  readonly origin?: string
  /** The element that holds the frame. */
  readonly holder?: { readonly place: Place; readonly ref: string }
}

type Target = Pick<PageCall, "order" | "point">
type Returned<Name extends keyof PageFunctions> = Promise<ReturnType<PageFunctions[Name]>>

/** Calls the functions of `page.js` in a tab's page or in one of its frames, in a world that their scripts cannot reach. */
export class Frames {
  readonly #tab: Tab
  readonly #script = fetch("page.js").then((response) => response.text())
  /** The debugger's session for each frame that has a process of its own. */
  readonly #sessions = new Map<string, string>()
  /** For each ref that was read in a frame, the ref of that frame. */
  readonly #holders = new Map<string, string>()

  readonly handlers: Handlers = {
    "Target.attachedToTarget": ({ sessionId, targetInfo }) => {
      this.#sessions.set(targetInfo.targetId, sessionId)
      return this.watch(sessionId)
    },
    "Target.detachedFromTarget": ({ sessionId }) => {
      for (const [frameId, each] of this.#sessions) if (each === sessionId) this.#sessions.delete(frameId)
    },
  }

  constructor(tab: Tab) {
    this.#tab = tab
  }

  async watch(sessionId?: string): Promise<void> {
    await this.#tab.send("Target.setAutoAttach", AUTO_ATTACH, sessionId)
  }

  forget(): void {
    this.#holders.clear()
  }

  async call<Name extends keyof PageFunctions>(name: Name, running: Running): Returned<Name> {
    const { order } = running
    const frame = order.ref === undefined ? order.frame : this.#holders.get(order.ref)
    let place = await this.#enter(frame, running)
    const value = await this.#value(place, name, { order }, running)
    if (frame === undefined) return value
    if (name === "read_page" || name === "find") {
      for (const ref of String(value).match(/^ref_\d+/gm) ?? []) this.#holders.set(ref, frame)
    }
    if (name !== "aim" && name !== "area") return value

    // The pointer and the camera know only the outermost page.
    await sleep(SCROLL_MS)
    let outer: unknown = value
    for (; place.holder; place = place.holder.place) {
      const target = { order: { ...order, ref: place.holder.ref }, point: outer as Point }
      outer = await this.#value(place.holder.place, name === "aim" ? "aimThrough" : "area", target, running)
    }
    return outer as never
  }

  /** Each frame on the way in goes through the gate. */
  async #enter(ref: string | undefined, running: Running): Promise<Place> {
    if (ref === undefined) return { frameId: this.#tab.frameId }
    const outer = await this.#enter(this.#holders.get(ref), running)
    const target = { order: { ...running.order, ref } }
    await this.#value(outer, "checkFrame", target, running)
    const { objectId } = await this.#run(outer, "holderOf", ref, false)
    const { frameId = "" } = (await this.#tab.send("DOM.describeNode", { objectId }, outer.sessionId)).node
    const place = { frameId, sessionId: this.#sessions.get(frameId) ?? outer.sessionId, holder: { place: outer, ref } }
    const origin: string = (await this.#run(place, "originHere", undefined, true)).value
    if (!hostOf(origin)) throw failure("NO_PAGE", "That frame shows no page of a host, or has not loaded one yet")
    if (!(await running.mayDepart(origin, "frame"))) throw failure("PERMISSION_DENIED", "That frame is not allowed")
    return { ...place, origin }
  }

  async #value<Name extends keyof PageFunctions>(
    place: Place,
    name: Name,
    target: Target,
    { refs, signal }: Running,
  ): Returned<Name> {
    signal.throwIfAborted()
    const call: PageCall = { name, ...target, origin: place.origin, nextRef: refs.nextRef }
    const { value, error, nextRef, isSandboxed }: PageResult = (await this.#run(place, "callPage", call, true)).value
    refs.nextRef = nextRef
    if (error !== undefined) throw new Error(error)
    if (isSandboxed) await this.#tab.guard.coverAll()
    return value as never
  }

  async #run(
    { frameId, sessionId }: Place,
    entry: "callPage" | "holderOf" | "originHere",
    value: unknown,
    returnByValue: boolean,
  ): Promise<Protocol.Runtime.RemoteObject> {
    const script = await this.#script
    const world = await this.#tab.send("Page.createIsolatedWorld", { frameId, worldName: "agent" }, sessionId)
    const functionDeclaration = `function (given) { if (!Object.hasOwn(self, "callPage")) { ${script} } return ${entry}(given) }`
    const call = { ...world, functionDeclaration, arguments: [{ value }], returnByValue }
    return (await this.#tab.send("Runtime.callFunctionOn", call, sessionId)).result
  }
}
