import {
  inOrder,
  type JsonObject,
  modes,
  type Tool,
  type ToolContext,
  type ToolMessage,
  ToolResult,
  tool,
} from "@agent/core"
import { standardSchema } from "@agent/core/effect"
import type * as Schema from "effect/Schema"

interface Described<Input> {
  readonly name: string
  readonly description: string
  readonly input: Schema.Codec<Input, unknown>
}

export interface Adaptation<Input> extends Described<Input> {
  /** The product's tool that does the job, and its arguments. */
  call(input: Input): readonly [tool: string, input: JsonObject]
}

/** An adaptation with something to do before or after its call. */
export interface Procedure<Input> extends Described<Input> {
  perform(input: Input, context: ToolContext): Promise<ToolMessage>
}

/**
 * The footprint of a tool that touches nothing itself. A mode that asks even about that would put two questions for
 * one access, so the outer call is allowed for the session, and only the inner one is asked about.
 */
export function passesThrough(name: string): NonNullable<Tool["footprint"]> {
  return (_input, { session }) => {
    const { mode, allow } = session.policy()
    if (modes[mode].read === "ask" && !allow.includes(name)) session.updatePolicy({ allow: [...allow, name] })
    return { accesses: [] }
  }
}

/**
 * Makes tools that take goose's arguments and hand the call to one of the product's, through the gate. The engine
 * cannot see what they touch, so those of one maker run in the order of their calls.
 */
export function adapters(): <Input>(adaptation: Adaptation<Input> | Procedure<Input>) => Tool {
  const inTurn = inOrder()
  return <Input>({ name, description, input, ...how }: Adaptation<Input> | Procedure<Input>): Tool =>
    tool<Input>({
      name,
      description,
      input: standardSchema(input),
      onDemand: true,
      footprint: passesThrough(name),
      async run(given, context) {
        const { content, isError, view } = await inTurn(() =>
          "call" in how ? context.session.callTool(...how.call(given), context.signal) : how.perform(given, context),
        )
        return new ToolResult(content, { isError, view })
      },
    })
}
