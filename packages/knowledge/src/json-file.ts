import { readTextFile } from "@agent/config"
import { messageOf, oneLine } from "@agent/core"
import * as Schema from "effect/Schema"

const MAX_BYTES = 1_000_000

/** `where` names the value's place for the error. */
export function decode<Value>(schema: Schema.Decoder<Value>, value: unknown, where: string): Value {
  try {
    return Schema.decodeUnknownSync(schema)(value)
  } catch (error) {
    throw new Error(`${where}: ${oneLine(messageOf(error))}`)
  }
}

/** Undefined when there is no such file. */
export async function readJson<Value>(path: string, schema: Schema.Decoder<Value>): Promise<Value | undefined> {
  const text = await readTextFile(path, MAX_BYTES)
  if (text === undefined) return undefined
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    throw new Error(`${path} is not valid JSON: ${oneLine(messageOf(error))}`)
  }
  return decode(schema, value, path)
}
