import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { attempt } from "../attempt.ts"
import {
  type Capability,
  type Command,
  type CommandContext,
  type CommandResult,
  describeNeed,
  Unanswered,
} from "../command.ts"
import { AgentError } from "../errors.ts"
import type { Answer, Asking } from "../schema/event.ts"
import type { Session } from "./session.ts"

const COMMAND_LINE = /^\/([\p{L}\p{N}_?:.-]+)(?:\s+(.*))?$/su

/** Undefined for a line that is a message, such as `/usr/bin/env is missing` or `/tmp is full`. */
export async function findCommand(
  session: Session,
  line: string,
): Promise<{ command: Command; args: string } | AgentError | undefined> {
  const [, name, args = ""] = COMMAND_LINE.exec(line.trim()) ?? []
  if (name === undefined) return undefined
  const command = await session.registry.findCommand(name)
  if (command) return { command, args }
  return existsSync(`/${name}`) ? undefined : new AgentError("usage", `There is no command /${name}. /help lists them.`)
}

export interface Caller {
  /** Asks the command to stop. It is not cut off, so it can leave things whole. */
  readonly signal: AbortSignal
  readonly capabilities: readonly Capability[]
}

function commandContext(session: Session, command: Command, { signal, capabilities }: Caller): CommandContext {
  async function ask(asking: Asking & { message: string }): Promise<NonNullable<Answer>> {
    const answer = await session.ask(asking, signal)
    if (answer === null || signal.aborted) throw new AgentError("failed", "Cancelled.")
    if (answer !== undefined) return answer
    const usage = `/${command.name} ${command.usage ?? ""}`.trim()
    throw new Unanswered(
      "usage",
      `Nobody is here to answer "${asking.message}" Give the answer as an argument: ${usage}`,
    )
  }
  return {
    session: session.context,
    signal,
    capabilities,
    show: session.context.show,
    confirm: async (message) => (await ask({ kind: "confirm", message })) === true,
    input: async (message, options) => String(await ask({ kind: "input", message, ...options })),
    async select(message, choices, options) {
      const answer = await ask({ kind: "select", message, choices, ...options })
      const chosen = choices.find(({ value }) => value === answer)
      if (!chosen) throw new AgentError("usage", `"${answer}" is not one of the choices.`)
      return chosen.value
    },
  }
}

export function runCommand(
  session: Session,
  command: Command,
  args: string,
  caller: Caller,
): Effect.Effect<CommandResult, Error> {
  if (command.needs && !caller.capabilities.includes(command.needs)) {
    return Effect.fail(new AgentError("usage", `/${command.name} needs ${describeNeed(command.needs)}.`))
  }
  const work = attempt(async (): Promise<CommandResult> => {
    const returned = await command.run(args, commandContext(session, command, caller))
    return typeof returned === "string" ? { view: { kind: "text", text: returned } } : (returned ?? {})
  })
  if (command.duringTurn) return work
  return Effect.suspend(() =>
    session.runner.busy
      ? Effect.fail(new AgentError("busy", `/${command.name} has to wait until the turn ends. /abort stops the turn.`))
      : session.runner.hold(work),
  )
}
