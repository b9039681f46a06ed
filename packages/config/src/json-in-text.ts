import type { JsonObject } from "@agent/core"

const MAX_TRIES = 20

/** The index after the brace that closes the one at `start`. */
export function endOfObject(text: string, start: number): number | undefined {
  let depth = 0
  let inString = false
  for (let index = start; index < text.length; index++) {
    const character = text[index]
    if (character === '"') inString = !inString
    else if (inString) index += character === "\\" ? 1 : 0
    else if (character === "{") depth++
    else if (character === "}" && --depth === 0) return index + 1
  }
  return undefined
}

/** The outermost JSON objects in a model's answer, whatever prose or fences surround them. */
export function objectsIn(text: string): JsonObject[] {
  const objects: JsonObject[] = []
  const opening = /\{\s*"/g
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const start = opening.exec(text)?.index
    const end = start === undefined ? undefined : endOfObject(text, start)
    if (end === undefined) break
    opening.lastIndex = end
    try {
      objects.push(JSON.parse(text.slice(start, end)))
    } catch {
      // Prose may hold braces too.
    }
  }
  return objects
}
