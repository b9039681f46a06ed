import type { ExtensionEntry } from "@agent/config"

const DEFAULT_TIMEOUT_SECONDS = 300
/** A timer that is set for longer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1

export const timeoutMsOf = ({ timeout = DEFAULT_TIMEOUT_SECONDS }: ExtensionEntry): number =>
  Math.min(timeout * 1000, LONGEST_TIMER_MS)

export const offers = ({ available_tools: only = [] }: ExtensionEntry, tool: string): boolean =>
  only.length === 0 || only.includes(tool)

/** In characters that a permission rule can spell. */
export const toolNameOf = (key: string, tool: string): string =>
  `${key}__${tool.replace(/[^\p{L}\p{M}\p{N}_.:-]/gu, "_")}`
