import { failure, type Order } from "@agent/browser/protocol"
import { describe } from "./describe.ts"
import { isControl, isDisabled, matching, modal, textOf, usableElements, withText } from "./elements.ts"
import { checkTyped, focus, focused, setFile, setValue } from "./fields.ts"
import { type Area, aim, aimThrough, areaOf, type Point, scroll } from "./geometry.ts"
import type { Refs } from "./refs.ts"

const MAX_TEXT = 1_000_000
const MAX_CONTROLS = 3_000
const MAX_FOUND = 30

export interface PageFunctions {
  check(): void
  read_page(): string
  get_page_text(): string
  find(): string
  isPresent(): boolean
  area(): Area
  aim(): Point
  aimThrough(): Point
  checkFrame(): void
  scroll(): void
  focus(): void
  checkFocus(): void
  checkTyped(): void
  form_input(): void
  upload_file(): void
}

export interface PageCall {
  readonly name: keyof PageFunctions
  readonly order: Order
  /** In a frame, the origin that the gate allowed. */
  readonly origin?: string | undefined
  /** For `aimThrough`, in the frame. */
  readonly point?: Point
  readonly nextRef: number
}

export interface PageResult {
  readonly value?: unknown
  readonly error?: string
  readonly isSandboxed?: boolean
  readonly nextRef: number
}

export function pageFunctions(order: Order, refs: Refs, point: Point = { x: 0, y: 0 }): PageFunctions {
  const { ref, selector, text = "" } = order
  const candidates = (): Element[] =>
    ref !== undefined ? [refs.element(ref)] : selector !== undefined ? matching(selector) : withText(text)
  function target(): Element {
    const [element] = candidates()
    if (!element) throw failure("NOT_FOUND", "Nothing that is shown matches")
    return element
  }
  function enabled(): Element {
    const element = target()
    if (isDisabled(element)) throw failure("ELEMENT_DISABLED", "That element is disabled")
    return element
  }
  const named = (): Element | undefined => ((ref ?? selector) === undefined ? undefined : target())
  function list(elements: readonly Element[], limit: number): string {
    const lines = elements.slice(0, limit).map((element) => describe(element, refs))
    if (elements.length > limit) lines.push(`And ${elements.length - limit} more, which a narrower find reaches.`)
    return lines.join("\n") || "Nothing found."
  }
  return {
    check() {},
    read_page() {
      const shown = usableElements().filter((element) => isControl(element) || element.matches("h1, h2, h3"))
      return `${modal() ? "A modal is open, and this is its content.\n" : ""}${list(shown, MAX_CONTROLS)}`
    },
    get_page_text: () => textOf(named() ?? document.body ?? document.documentElement).slice(0, MAX_TEXT),
    find: () => list(withText(order.query ?? ""), MAX_FOUND),
    isPresent: () => candidates().length > 0,
    area: () => areaOf(named()),
    aim() {
      if (order.action !== "click") return aim(target())
      const element = enabled()
      // The model goes on where the link leads, with no further tab to find and close.
      if (self === top) element.closest("a[target=_blank], form[target=_blank]")?.removeAttribute("target")
      return aim(element)
    },
    aimThrough: () => aimThrough(target(), point),
    checkFrame() {
      if (!target().matches("iframe, frame")) throw failure("BAD_INPUT", `${ref} is not a frame`)
    },
    scroll: () => scroll(named(), order.direction),
    focus: () => focus(enabled(), order.clear !== false),
    checkFocus() {
      if (focused()?.matches("iframe, frame, object, embed")) throw failure("IN_FRAME", "The focus is in a frame")
      if (self !== top && !document.hasFocus()) throw failure("BAD_INPUT", "The focus is not in that frame")
    },
    checkTyped: () => checkTyped(target(), text),
    form_input: () => setValue(enabled(), order.value ?? ""),
    upload_file: () => setFile(enabled(), order.file),
  }
}
