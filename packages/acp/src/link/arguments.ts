import { AgentError, Content, messageOf, SessionKind } from "@agent/core"
import * as Schema from "effect/Schema"
import type { CallName } from "./protocol.ts"

const [Text, maybe, Struct, Tuple] = [Schema.String, Schema.optionalKey, Schema.Struct, Schema.Tuple]
const flag = maybe(Schema.Boolean)
const promptOptions = { steer: flag, output: maybe(Schema.JsonObject) }
const [name, cwd] = [maybe(Text), maybe(Text)]
const session = Tuple([Text])

const shapes = {
  open: Tuple([
    maybe(Struct({ cwd, name, resume: maybe(Text), kind: maybe(SessionKind), extras: maybe(Schema.JsonObject) })),
  ]),
  list: Tuple([
    maybe(
      Struct({
        ...{ name, cwd, id: maybe(Text), folderId: maybe(Text), formerId: maybe(Text), limit: maybe(Schema.Int) },
        kind: maybe(Schema.Literals([...SessionKind.literals, "any"])),
      }),
    ),
  ]),
  snapshot: session,
  status: session,
  history: session,
  commands: Tuple([Text, maybe(Struct({ fixed: flag }))]),
  subscribe: Tuple([Text, maybe(Struct({ after: maybe(Schema.Int), answers: flag }))]),
  prompt: Tuple([Text, Schema.Union([Text, Schema.Array(Content)]), maybe(Struct(promptOptions))]),
  send: Tuple([
    Text,
    Text,
    maybe(
      Struct({ ...promptOptions, capabilities: maybe(Schema.Array(Schema.Literals(["terminal", "tui", "page"]))) }),
    ),
  ]),
  tools: session,
  callTool: Tuple([Text, Text, Schema.JsonObject]),
  withdraw: Tuple([Text, Text]),
  cancel: session,
  answer: Tuple([Text, Schema.Union([Text, Schema.Boolean, Schema.Null])]),
  close: session,
  unsubscribe: Tuple([Schema.Int]),
  service: Tuple([Text, maybe(Schema.JsonObject)]),
  detach: Tuple([]),
} satisfies Record<CallName, Schema.Top>

export const callNames = Object.keys(shapes) as CallName[]

export type Arguments<Name extends CallName> = (typeof shapes)[Name]["Type"]

/** What a client sent is checked here, since the engine trusts its types. */
export function argumentsOf<Name extends CallName>(call: Name, args: unknown): Arguments<Name> {
  try {
    return Schema.decodeUnknownSync(shapes[call] as Schema.Codec<Arguments<Name>>)(args)
  } catch (error) {
    throw new AgentError("usage", `Wrong arguments for ${call}: ${messageOf(error).replace(/\s+/g, " ").slice(0, 300)}`)
  }
}
