import { widthOf } from "../text/width.ts"
import { hang, mix, paint, type Span, wrap } from "../text/wrap.ts"
import type { Look } from "./drawing.ts"

type Cell = readonly Span[]

export interface Table {
  readonly header: readonly Cell[]
  readonly rows: readonly (readonly Cell[])[]
  readonly align?: readonly ("left" | "center" | "right" | null)[]
}

const GAP = "  "
const NARROWEST_COLUMN = 8

/** Narrow columns keep their width, and the wide ones share what is left. */
function fitColumns(wanted: readonly number[], room: number): number[] {
  const widths = [...wanted]
  const narrowestFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b)
  let left = room
  for (const [placed, [column, width]] of narrowestFirst.entries()) {
    widths[column] = Math.min(width, Math.floor(left / (wanted.length - placed)))
    left -= widths[column]
  }
  return widths
}

/** A cell that is indented under another row stays so on its further lines. */
function wrapCell(cell: Cell, width: number): string[] {
  const [[text, style] = [""], ...rest] = cell
  const indent = text.startsWith("  ") ? "  " : ""
  return hang(indent, wrap([[text.slice(indent.length), style ?? ""], ...rest], width - indent.length))
}

/** Where the columns cannot stand side by side, each row becomes a record. */
function records({ header, rows }: Table, { width, theme }: Look): string[] {
  const field = (cell: Cell, column: number): string[] =>
    wrap([...(header[column] ?? []), [": ", theme.muted], ...cell], width - 2)
  return (rows.length > 0 ? rows : [header.map(() => [])]).flatMap((row) => hang("• ", row.flatMap(field)))
}

export function drawTable(table: Table, look: Look): string[] {
  const { width, theme } = look
  const header = table.header.map((cell) => cell.map(([text, style = ""]): Span => [text, mix(theme.bold, style)]))
  const unwrapped = [header, ...table.rows].map((row) => header.map((_, column) => wrap(row[column] ?? [], Infinity)))
  const widest = (lines: readonly string[] = []): number =>
    lines.reduce((most, line) => Math.max(most, widthOf(line)), 1)
  const wanted = header.map((_, column) => unwrapped.reduce((most, row) => Math.max(most, widest(row[column])), 1))
  const widths = fitColumns(wanted, width - GAP.length * (header.length - 1))
  if (widths.some((given, column) => given < Math.min(wanted[column] ?? 0, NARROWEST_COLUMN))) {
    return records({ ...table, header }, look)
  }

  function padded(line: string, column: number): string {
    const spare = Math.max(0, (widths[column] ?? 0) - widthOf(line))
    const align = table.align?.[column]
    const before = align === "right" ? spare : align === "center" ? spare >> 1 : 0
    return " ".repeat(before) + line + " ".repeat(spare - before)
  }
  function drawRow(row: readonly Cell[], index: number): string[] {
    const cells = widths.map((given, column) =>
      given === wanted[column] ? (unwrapped[index]?.[column] ?? []) : wrapCell(row[column] ?? [], given),
    )
    return Array.from({ length: Math.max(0, ...cells.map(({ length }) => length)) }, (_, line) =>
      cells
        .map((cell, column) => padded(cell[line] ?? "", column))
        .join(GAP)
        .trimEnd(),
    )
  }
  const rule = paint(widths.map((given) => "─".repeat(given)).join(GAP), theme.muted)
  return [...drawRow(header, 0), rule, ...table.rows.flatMap((row, index) => drawRow(row, index + 1))]
}
