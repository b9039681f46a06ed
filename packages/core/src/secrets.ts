export const HIDDEN_KEY = "[provider key hidden]"

/** Shorter values are placeholders such as `ollama`, and hiding them would mangle ordinary words. */
const SHORTEST_SECRET = 12

export function hideSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce(
    (hidden, secret) => (secret.length < SHORTEST_SECRET ? hidden : hidden.replaceAll(secret, HIDDEN_KEY)),
    text,
  )
}

/** Applies `change` to every string in a piece of plain data. Only the parts that change are copied. */
export function mapStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === "string") return change(data) as Data
  if (typeof data !== "object" || data === null) return data
  let copy: Data | undefined
  for (const key of Object.keys(data) as (keyof Data)[]) {
    const changed = mapStrings(data[key], change)
    if (changed === data[key]) continue
    copy ??= (Array.isArray(data) ? [...data] : { ...data }) as Data
    copy[key] = changed
  }
  return copy ?? data
}
