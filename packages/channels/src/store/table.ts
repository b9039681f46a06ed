import { type Records, recordAt } from "@agent/core"

/** One collection of records, with its type. */
export interface Table<Value> {
  all(): Promise<[key: string, value: Value][]>
  get(key: string): Promise<Value | undefined>
  /** Atomic across processes. Returning undefined deletes the record. */
  update(key: string, change: (value: Value | undefined) => Value | undefined): Promise<Value | undefined>
}

export function table<Value>(records: Records, collection: string): Table<Value> {
  return {
    all: async () => (await records.list(collection)).map(({ key, value }) => [key, value as Value]),
    get: (key) => recordAt<Value>(records, collection, key),
    update: (key, change) =>
      records.update(collection, key, (value) => {
        const changed = change(value as Value | undefined)
        // This drops the fields that are undefined.
        return changed && JSON.parse(JSON.stringify(changed))
      }) as Promise<Value | undefined>,
  }
}
