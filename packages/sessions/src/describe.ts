import { oneLine, type SessionInfo } from "@agent/core"

/** What goose calls a session that has no name. */
export const UNNAMED = "CLI Session"

export const labelOf = ({ name, title }: SessionInfo): string => name || title || UNNAMED

const timeText = (time: number): string => `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`

export const sessionLine = (info: SessionInfo): string =>
  [info.id, labelOf(info), timeText(info.updatedAt), info.cwd].map(oneLine).join(" - ")

export const sessionChoice = (info: SessionInfo): { value: string; label: string; detail: string } => ({
  value: info.id,
  label: oneLine(labelOf(info)),
  detail: oneLine(`${info.id} · ${timeText(info.updatedAt)} · ${info.cwd}`),
})
