import { AgentError, type Client, messageOf, type Records } from "@agent/core"
import * as Schema from "effect/Schema"
import type { StandardOptions } from "../options.ts"
import type { OutsideWork } from "./outside-work.ts"

export interface ServiceHost {
  readonly client: Client
  readonly records: Records
  /** Those that the engine was started with. */
  readonly options: StandardOptions
  readonly work: OutsideWork
}

export type Service<Input, Result> = (input: Input, host: ServiceHost) => Promise<Result>

/** The input comes from a client, so it is checked whatever its type says. */
export function service<const Fields extends Schema.Struct.Fields, Result>(
  fields: Fields,
  run: Service<Schema.Struct<Fields>["Type"], Result>,
): typeof run {
  const decode = Schema.decodeUnknownSync(Schema.Struct(fields) as unknown as Schema.Codec<Parameters<typeof run>[0]>)
  function checked(input: unknown): Parameters<typeof run>[0] {
    try {
      return decode(input)
    } catch (error) {
      throw new AgentError("usage", `Wrong input: ${messageOf(error).replace(/\s+/g, " ").slice(0, 300)}`)
    }
  }
  return async (input, host) => run(checked(input), host)
}
