import type { AssistantMessage, JsonObject, ModelEvent, StopReason, ToolCall } from "@agent/core"
import type { Counts } from "../usage.ts"
import type { OfferedTools } from "./toolset.ts"

/** A part of a reply while it streams. The `text` of a call is its arguments. */
export class Part {
  readonly type: "text" | "thinking" | "tool-call"
  id: string | undefined
  name: string | undefined
  native: JsonObject | undefined
  #text = ""
  #pieces: string[] = []

  constructor(type: Part["type"]) {
    this.type = type
  }

  get text(): string {
    this.#join()
    return this.#text
  }

  set text(whole: string) {
    this.#pieces = []
    this.#text = whole
  }

  /** With `+=`, each of a long reply's tokens would stay an object of its own, and collecting those is slow. */
  add(piece: string): void {
    if (this.#pieces.push(piece) >= 256) this.#join()
  }

  #join(): void {
    this.#text += this.#pieces.splice(0).join("")
  }
}

/** The reply of one attempt, as it is put together. */
export class Draft {
  counts: Counts = {}
  /** Set once the server has said that the reply is whole. */
  stop: StopReason | undefined
  /** No frame that matters can follow. */
  isClosed = false
  readonly #emit: (event: ModelEvent) => void
  readonly #parts: Part[] = []
  #unsent: { type: "text" | "thinking"; text: string }[] = []
  #hasGrown = false

  constructor(emit: (event: ModelEvent) => void) {
    this.#emit = emit
  }

  get isEmpty(): boolean {
    return this.#parts.length === 0
  }

  open(type: Part["type"]): Part {
    const part = new Part(type)
    this.#parts.push(part)
    this.#hasGrown = true
    return part
  }

  append(part: Part, text: string | null | undefined): void {
    if (!text) return
    part.add(text)
    this.#hasGrown = true
    if (part.type === "tool-call") return
    const last = this.#unsent.at(-1)
    if (last?.type === part.type) last.text += text
    else this.#unsent.push({ type: part.type, text })
  }

  close(): void {
    this.stop ??= "end"
    this.isClosed = true
  }

  /** Emits what has arrived as few events, and says whether the reply grew. Keep-alive frames do not make it grow. */
  flush(): boolean {
    const events = this.#unsent
    const last = events.at(-1)
    this.#unsent = []
    if (last && /[\uD800-\uDBFF]/.test(last.text.slice(-1))) {
      this.#unsent.push({ type: last.type, text: last.text.slice(-1) })
      last.text = last.text.slice(0, -1)
    }
    for (const event of events) if (event.text) this.#emit(event)
    const hasGrown = this.#hasGrown
    this.#hasGrown = false
    return hasGrown
  }

  content(tools: OfferedTools): AssistantMessage["content"] {
    const ids = new Set<string>()
    return this.#parts.flatMap((part): AssistantMessage["content"] => {
      const { type, text } = part
      const native = part.native && { native: part.native }
      if (type === "text") return text ? [{ type, text, ...native }] : []
      if (type === "thinking") return text || native ? [{ type, text, ...native }] : []
      let id = part.id || `call_${ids.size}`
      while (ids.has(id)) id += `_${ids.size}`
      ids.add(id)
      const wasCut = this.stop === "length" && part === this.#parts.at(-1)
      return [tools.fromWire({ type, id, name: part.name ?? "", ...argumentsOf(text, wasCut), ...native })]
    })
  }
}

const cutShort =
  "The reply reached the output limit before the arguments were complete. " +
  "Send smaller pieces: for example, write the start of the file, then add the rest with edits."

/** Broken JSON is never mended: the mended half of a file would look like a whole one. */
function argumentsOf(json: string, wasCut: boolean): Pick<ToolCall, "input" | "malformed"> {
  const refuse = (problem: string): Pick<ToolCall, "input" | "malformed"> => ({
    input: {},
    malformed: wasCut ? cutShort : `The arguments ${problem}. Send the call again with one whole JSON object.`,
  })
  if (!json.trim() && !wasCut) return { input: {} }
  try {
    const input = JSON.parse(json)
    return typeof input === "object" && input && !Array.isArray(input) ? { input } : refuse("are not an object")
  } catch (error) {
    return refuse(`are not valid JSON (${(error as Error).message.toWellFormed()})`)
  }
}
