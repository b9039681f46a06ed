/** The header of a GGUF file, version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md */

const ALIGNMENT = 32
const tensorTypes = { F32: 0, Q8_0: 8 } as const

export interface TensorInfo {
  readonly name: string
  /** The outermost dimension first, as in safetensors. */
  readonly shape: readonly number[]
  readonly type: keyof typeof tensorTypes
  readonly bytes: number
}

/** A metadata value, encoded with its type. */
export type Value = Buffer

export const aligned = (size: number): number => Math.ceil(size / ALIGNMENT) * ALIGNMENT

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer)
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer)
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])

const [UINT32, INT32, FLOAT32, BOOL, STRING, ARRAY] = [4, 5, 6, 7, 8, 9].map(u32) as [
  Value,
  Value,
  Value,
  Value,
  Value,
  Value,
]

export const value = {
  integer: (number: number): Value => Buffer.concat([UINT32, u32(number)]),
  float: (number: number): Value => Buffer.concat([FLOAT32, Buffer.from(Float32Array.of(number).buffer)]),
  boolean: (flag: boolean): Value => Buffer.concat([BOOL, Buffer.of(Number(flag))]),
  string: (string: string): Value => Buffer.concat([STRING, text(string)]),
  strings: (items: readonly string[]): Value => Buffer.concat([ARRAY, STRING, u64(items.length), ...items.map(text)]),
  integers: (items: readonly number[]): Value => Buffer.concat([ARRAY, INT32, u64(items.length), ...items.map(u32)]),
}

/** Padded, so that the tensors' data follows at once, each padded in its turn. */
export function ggufHeader(metadata: Readonly<Record<string, Value>>, tensors: readonly TensorInfo[]): Buffer {
  const entries = Object.entries(metadata)
  const pieces = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)]
  for (const [key, encoded] of entries) pieces.push(text(key), encoded)
  let offset = 0
  for (const { name, shape, type, bytes } of tensors) {
    pieces.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(tensorTypes[type]), u64(offset))
    offset += aligned(bytes)
  }
  return Buffer.concat(pieces, aligned(pieces.reduce((sum, { length }) => sum + length, 0)))
}
