import { type JsonObject, oneLine, shorten } from "@agent/core"

export interface DelegateInput {
  readonly instructions?: string
  readonly source?: string
  readonly parameters?: JsonObject
  readonly context?: string
  readonly provider?: string
  readonly model?: string
  readonly max_turns?: number
  readonly async?: boolean
  readonly worktree?: boolean
}

export interface LoadInput {
  readonly source?: string | number
  readonly peek?: boolean
  readonly cancel?: boolean
}

const TITLE_LENGTH = 48

export const delegateInput = {
  type: "object",
  properties: {
    instructions: { type: "string" },
    source: { type: "string", description: "A listed source's name" },
    parameters: { type: "object", description: "For the source" },
    context: { type: "string" },
    provider: { type: "string" },
    model: { type: "string" },
    max_turns: { type: "integer", minimum: 1 },
    async: { type: "boolean", description: "Return at once. You are told when it ends" },
    worktree: { type: "boolean", description: "Work in its own git worktree, made from the last commit" },
  },
}

export const loadInput = {
  type: "object",
  properties: {
    source: { type: ["string", "integer"], description: "The subagent's id" },
    peek: { type: "boolean" },
    cancel: { type: "boolean" },
  },
}

export const titleOf = ({ source, instructions = "" }: DelegateInput): string =>
  shorten(oneLine([source, instructions.trim()].filter(Boolean).join(": ")), TITLE_LENGTH)
