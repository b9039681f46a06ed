import type { View } from "@agent/core"
import { clip, type Drawing, type Look, viewDrawing, wrap } from "@agent/terminal"
import { counted } from "./panel.ts"
import { cached } from "./scrolling.ts"

const UNFOLDED_ITEMS = 6

/** Short parts keep their height, and the tall ones share what is left. */
function shareRows(parts: readonly (readonly string[])[], { width, theme }: Look, height: number): string[] {
  const given = parts.map(() => 0)
  for (let left = height - parts.length + 1, round = 0; left > 0 && round < height; round++) {
    for (const [index, { length }] of parts.entries()) {
      if (left > 0 && length > round) [given[index], left] = [round + 1, left - 1]
    }
  }
  const rows = parts.flatMap((lines, index) => {
    const room = Math.max(1, given[index] ?? 0)
    const more = clip([[`… ${counted(lines.length - room + 1)} more`, theme.muted]], width)
    return ["", ...(lines.length <= room || room === 1 ? lines.slice(0, room) : [...lines.slice(0, room - 1), more])]
  })
  return rows.slice(1, height + 1)
}

/** The places that stay in sight while the sidebar is closed. */
export const pinnedOf = (views: Readonly<Record<string, View>>): Record<string, View> =>
  Object.fromEntries(Object.entries(views).filter(([id]) => id.startsWith("pinned:")))

/** A long list gives up its finished start, so that the item in hand is not the one to be cut. */
function withStartFolded(view: View): View {
  if (view.kind !== "list" || view.items.length <= UNFOLDED_ITEMS) return view
  const open = view.items.findIndex(({ status }) => status !== "done")
  const folded = Math.min(open < 0 ? Infinity : open, view.items.length - UNFOLDED_ITEMS + 1)
  if (folded < 2) return view
  return { ...view, items: [{ text: `${counted(folded)} done`, status: "done" }, ...view.items.slice(folded)] }
}

/** Draws the views that features have put in the sidebar. `later` is given the work of preparing a new one. */
export function sidebarOf(
  later: (work: Promise<unknown>) => void,
): (views: Readonly<Record<string, View>>, look: Look, height: number) => string[] {
  /** A place keeps its old drawing until the new one is ready, so that it does not blink. */
  let places = new Map<string, { view?: View; drawing?: Drawing }>()
  return (views, look, height) => {
    places = new Map(Object.keys(views).map((id) => [id, places.get(id) ?? {}]))
    for (const [id, place] of places) {
      const view = views[id] as View
      if (place.view === view) continue
      place.view = view
      later(
        viewDrawing(withStartFolded(view)).then((drawing) => {
          if (place.view === view) place.drawing = cached(drawing)
        }),
      )
    }
    if (places.size === 0) return wrap([["The sidebar is empty.", look.theme.muted]], look.width)
    const parts = [...places.values()].flatMap(({ drawing }) => (drawing ? [drawing(look)] : []))
    return shareRows(parts, look, height)
  }
}
