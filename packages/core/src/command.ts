import { AgentError } from "./errors.ts"
import type { Content, JsonObject } from "./schema/message.ts"
import type { View } from "./schema/view.ts"
import type { SessionContext } from "./session/context.ts"

/**
 * What a front-end offers beyond views and questions: any interactive terminal, the full-screen interface, or a web
 * page. Each has pickers, and follows a switch of session.
 */
export type Capability = "terminal" | "tui" | "page"

/** Something for the front-end to do, such as `{ type: "exit" }`. A command that returns one names what it `needs`. */
export type FrontEndAction = { readonly type: string } & JsonObject

export interface Choice {
  readonly value: string
  readonly label: string
  readonly detail?: string
}

/** Each question rejects when it is dismissed or nobody can answer, so a command need not check. */
export interface CommandContext {
  readonly session: SessionContext
  readonly signal: AbortSignal
  /** What the caller's front-end offers. */
  readonly capabilities: readonly Capability[]
  /** Shows a view at once, such as the preview before a question. */
  show(view: View): void
  confirm(message: string): Promise<boolean>
  /** `topic` names the picker, such as `model`, for a front-end that gives it keys of its own. */
  select(message: string, choices: readonly Choice[], options?: { readonly topic?: string }): Promise<string>
  input(message: string, options?: { readonly secret?: boolean }): Promise<string>
}

export interface CommandResult {
  readonly view?: View
  /** Goes into the composer. */
  readonly draft?: string
  /** Is sent to the model as the user's next message. */
  readonly prompt?: string | readonly Content[]
  /** The front-end moves to this session. */
  readonly switchTo?: string
  readonly action?: FrontEndAction
  /** Another command line to run next, whose result takes the place of this one. */
  readonly next?: string
}

export interface CommandInfo {
  /** Without the slash. */
  readonly name: string
  readonly aliases?: readonly string[]
  readonly description: string
  /** Its arguments, as help shows them: `[hint]`. */
  readonly usage?: string
  /** The heading that `/help` lists it under. */
  readonly group?: string
  /** It may run while a turn does. Other commands are refused until the turn ends. */
  readonly duringTurn?: boolean
  readonly needs?: Capability
  /** Its arguments may hold a secret, so front-ends keep the line out of their history. */
  readonly secret?: boolean
}

export interface Command extends CommandInfo {
  /** `args` is the rest of the line. A string result is a text view. A thrown error's message is shown. */
  run(args: string, context: CommandContext): CommandReturn | Promise<CommandReturn>
}

// biome-ignore lint/suspicious/noConfusingVoidType: a command that only acts returns nothing
export type CommandReturn = CommandResult | string | void

/** A command's question that nobody is there to answer. */
export class Unanswered extends AgentError {}

/** The answer to a command's question, or undefined where nobody is there to give one. A dismissal still rejects. */
export function ifAnswered<Answer>(question: Promise<Answer>): Promise<Answer | undefined> {
  return question.catch((error: unknown) => {
    if (error instanceof Unanswered) return undefined
    throw error
  })
}

export const describeNeed = (capability: Capability): string =>
  ({ tui: "agent-tui", terminal: "an interactive terminal", page: "the web app" })[capability]

export const infoOf = ({ run: _run, ...info }: Command): CommandInfo => info
