import { redactText } from "@agent/config"
import { callsOf, type SessionContext, shorten, textOf } from "@agent/core"
import { userSkillFolder } from "../places.ts"
import { digestOf } from "../tree.ts"
import type { Library } from "./library.ts"
import type { Skill } from "./skill.ts"

export const PROCEDURES = "skill-procedures"
export const USES = "skill-uses"

const MAX_STEPS = 20
const MAX_LENGTH = 500
const EXAMPLES_KEPT = 3

/** Turns that ran the same programs in the same order. */
export type Procedure = {
  readonly count: number
  readonly sessions: readonly string[]
  readonly examples: readonly { readonly request: string; readonly commands: readonly string[] }[]
  /** A skill has been made of it. */
  readonly mined?: boolean
}

export async function recordUse({ name, place }: Skill, { session, options }: Library): Promise<void> {
  if (place.folder === userSkillFolder(options.paths)) await session.records.update(USES, name, () => Date.now())
}

/** The program and its subcommand, without the operands that differ from one time to the next. */
const stemOf = (command: string): string => /^\s*\S+(?: [a-z][a-z-]*(?=\s|$))?/.exec(command)?.[0].trim() ?? ""

/** Notes the turn that has just ended, if two or more of its commands succeeded. */
export async function recordProcedure(session: SessionContext): Promise<void> {
  const history = await session.history()
  const turn = history.slice(history.findLastIndex(({ type }) => type === "turn-end") + 1)
  const messages = turn.flatMap((entry) => (entry.type === "message" ? entry.message : []))
  const succeeded = new Set(
    messages.flatMap((message) => (message.role === "tool" && !message.isError ? message.callId : [])),
  )
  const safe = (text: string): string => shorten(redactText(text, session.secrets()), MAX_LENGTH)
  const commands = messages
    .flatMap((message) => (message.role === "assistant" ? callsOf(message) : []))
    .flatMap(({ id, name, input }) => (name === "shell" && succeeded.has(id) ? safe(String(input.command)) : []))
  if (commands.length < 2 || commands.length > MAX_STEPS) return
  const asked = messages.find((message) => message.role === "user" && !message.hidden)
  const example = { request: asked ? safe(textOf(asked)) : "", commands }
  await session.records.update(PROCEDURES, digestOf(commands.map(stemOf).join("\n")), (stored) => {
    const known = (stored ?? { count: 0, sessions: [], examples: [] }) as Procedure
    const sessions = [...new Set([...known.sessions, session.id])].slice(-EXAMPLES_KEPT)
    return { ...known, count: known.count + 1, sessions, examples: [...known.examples, example].slice(-EXAMPLES_KEPT) }
  })
}
