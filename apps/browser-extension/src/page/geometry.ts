import { failure, type Order } from "@agent/browser/protocol"

export interface Point {
  readonly x: number
  readonly y: number
}

/** In CSS pixels, from the corner of the document. */
export interface Area {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
  readonly pixelRatio: number
}

const reveal = (element: Element): void =>
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" })

/** The part of a box that is in the window. */
function visiblePart(box: DOMRect | undefined): DOMRect {
  const [x, y] = [Math.max(box?.left ?? 0, 0), Math.max(box?.top ?? 0, 0)]
  const [width, height] = [Math.min(box?.right ?? 0, innerWidth) - x, Math.min(box?.bottom ?? 0, innerHeight) - y]
  if (width <= 0 || height <= 0) throw failure("NOT_FOUND", "That element is not shown")
  return new DOMRect(x, y, width, height)
}

export function areaOf(element: Element | undefined): Area {
  if (element) reveal(element)
  const { x, y, width, height } = visiblePart(
    element?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight),
  )
  return { x: x + scrollX, y: y + scrollY, width, height, pixelRatio: devicePixelRatio }
}

/** Where the pointer reaches this element and no other. */
export function aim(element: Element): Point {
  reveal(element)
  // The middle of a link that wraps may be outside it, so this takes its first line.
  const box = visiblePart([...element.getClientRects()].find(({ width, height }) => width * height > 0))
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]
  const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y)
  if (hit?.matches("iframe, frame, object, embed")) throw failure("IN_FRAME", "That is in a frame")
  const slotted = hit?.closest("[slot]")?.assignedSlot ?? hit?.assignedSlot ?? null
  const isOwnHost = hit?.shadowRoot?.contains(element)
  if (
    !element.contains(hit) &&
    !element.contains(slotted) &&
    !isOwnHost &&
    hit?.closest("label")?.control !== element
  ) {
    throw failure("ELEMENT_COVERED", "Something else is on top of that element")
  }
  return { x, y }
}

/** Where a point of a frame's window is in this one. */
export function aimThrough(frame: Element, inner: Point): Point {
  const box = frame.getBoundingClientRect()
  const scale = box.width / (frame as HTMLElement).offsetWidth
  const { paddingLeft, paddingTop } = getComputedStyle(frame)
  const x = box.x + scale * (frame.clientLeft + Number.parseFloat(paddingLeft) + inner.x)
  const y = box.y + scale * (frame.clientTop + Number.parseFloat(paddingTop) + inner.y)
  if ((frame.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y) !== frame) {
    throw failure("ELEMENT_COVERED", "Something else is on top of that frame")
  }
  return { x, y }
}

/** With no direction, brings the element into view. */
export function scroll(element: Element | undefined, direction: Order["direction"]): void {
  if (element && !direction) reveal(element)
  if (!direction) return
  const sign = direction === "up" || direction === "left" ? -0.8 : 0.8
  const vertical = direction === "up" || direction === "down"
  // Many pages scroll a panel and not the document, so the nearest thing that moves is the one meant.
  let panel: Element | null = element ?? document.elementFromPoint(innerWidth / 2, innerHeight / 2)
  for (; panel; panel = panel.parentElement) {
    const before = panel.scrollTop + panel.scrollLeft
    const by = vertical ? { top: sign * panel.clientHeight } : { left: sign * panel.clientWidth }
    panel.scrollBy({ ...by, behavior: "instant" })
    if (panel.scrollTop + panel.scrollLeft !== before) return
  }
}
