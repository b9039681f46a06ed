import type { Settings } from "@agent/config"
import { type CommandInfo, type QueuedInput, textOf } from "@agent/core"
import {
  clip,
  commandIn,
  drawChoices,
  drawComposer,
  drawDraft,
  type Frame,
  type Look,
  paint,
  type Style,
  stack,
  widthOf,
} from "@agent/terminal"
import type { Action } from "../keys/actions.ts"
import { type Keymap, keysOf } from "../keys/keymap.ts"
import type { Field } from "./field.ts"
import { drawShortcuts } from "./shortcuts.ts"
import type { Menu } from "./suggestions.ts"
import { shellLineIn } from "./typed.ts"
import { bounds } from "./vim/edits.ts"
import { isVisual, selectionOf } from "./vim/state.ts"

const QUEUE_ROWS = 3
const MENU_ROWS = 8
const DRAFT_ROWS = 12

export interface Scene {
  readonly field: Field
  readonly menu: Menu | undefined
  readonly keymap: Keymap
  readonly settings: Settings
  readonly commands: readonly CommandInfo[]
  readonly history: readonly string[]
  readonly queue: readonly QueuedInput[]
  readonly running: boolean
}

/** `left` matters more, and is shown in the rule's own style. */
function drawRule({ width, theme }: Look, style: Style, left: string, right = ""): string {
  const start = left && width > 8 ? `─ ${clip([[left]], width - 4)} ` : ""
  const end = right && widthOf(start + right) + 4 <= width ? ` ${right} ` : ""
  const middle = "─".repeat(Math.max(0, width - widthOf(start + end) - 1))
  return paint(start + middle, style) + paint(end, theme.muted) + paint("─", style)
}

function drawQueue({ queue }: Scene, { width, theme }: Look): string[] {
  const rows = queue.slice(-QUEUE_ROWS).map((input) => `Queued: ${textOf(input) || "(image)"}`)
  const hidden = queue.length > QUEUE_ROWS ? [`${queue.length - QUEUE_ROWS} more queued`] : []
  return [...hidden, ...rows].map((row) => clip([[`  ${row}`, theme.muted]], width))
}

/** What the keys do just now, where that is not the usual. */
function hintOf({ field, menu, keymap, settings, commands, queue, running }: Scene): string {
  const { text } = field.editor
  const hint = (action: Action, does: string, which = 0): string[] => {
    const key = keysOf(keymap, action).at(which)
    return key ? [`${key} ${does}`] : []
  }
  if (menu) return menu.note
  if (field.folds.at(field.editor)) return hint("complete", "unfolds the paste").join("")
  const command = commandIn(text, commands)
  if (command) return command.usage ? clip([[`/${command.name} ${command.usage}`]], 200) : ""
  if (!text) return queue.length > 0 ? hint("up", "edits the last queued").join("") : "? for shortcuts"
  if (!running || text.startsWith("!")) return ""
  const [usual, other] = settings.while_running === "steer" ? ["steers", "queues"] : ["queues", "steers"]
  return [...hint("send", usual), ...hint("steer", other, -1)].join(" · ")
}

function drawText({ field, history }: Scene, look: Look, height: number): Frame {
  const { composer, editor, folds, vim } = field
  if (!vim || !isVisual(vim)) {
    return drawComposer({ ...composer, editor: { ...editor, ...folds.shown(editor) } }, history, look, height)
  }
  const shownAt = (cursor: number): number => folds.shown({ text: editor.text, cursor }).cursor
  const [from, to] = bounds(editor.text, selectionOf({ ...editor, vim }))
  return drawDraft(folds.shown(editor), paint("› ", look.theme.accent), look.width, height, [
    shownAt(from),
    shownAt(to),
  ])
}

function drawMenu(menu: Menu, look: Look, height: number): string[] {
  return menu.matches.length > 0
    ? drawChoices(menu, look, height)
    : [clip([["  Nothing matches", look.theme.muted]], look.width)]
}

export function drawScene(scene: Scene, look: Look, height: number): Frame {
  const { field, menu, keymap, settings } = scene
  const { editor, attachments, vim } = field
  const { theme, width } = look
  const shell = shellLineIn(editor.text, settings)
  const style = shell ? theme.warning : theme.muted
  const title = shell ? `Shell: ${shell.shared ? "the agent sees this" : "private"}` : ""
  const mode = vim ? `${vim.mode.toUpperCase()} ${vim.pending}`.trim() : ""
  const attached =
    attachments.length > 0
      ? [clip([[`  Attached: ${attachments.map(({ name }) => name).join(", ")}`, theme.accent]], width)]
      : []

  // The draft keeps its rules and one row, however little room there is.
  const above = [...drawQueue(scene, look), ...attached].slice(0, Math.max(0, height - 3))
  const free = Math.max(0, height - 3 - above.length)
  const extra =
    editor.text === "?"
      ? drawShortcuts(keymap, settings, look)
      : menu
        ? drawMenu(menu, look, Math.min(MENU_ROWS, free))
        : []
  const below = extra.slice(0, free)
  const draft = drawText(scene, look, Math.min(DRAFT_ROWS, 1 + free - below.length))
  return stack(above, [drawRule(look, style, title)], draft, [drawRule(look, style, mode, hintOf(scene))], below)
}
