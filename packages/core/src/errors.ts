/** A failure whose message is meant for the user. `code` is for programs. */
export class AgentError extends Error {
  override readonly name: string = "AgentError"
  readonly code: "usage" | "no-session" | "busy" | "limit" | "storage" | "disconnected" | "unsupported" | "failed"

  constructor(code: AgentError["code"], message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export const hasCode = (thrown: unknown, code: AgentError["code"]): thrown is AgentError =>
  thrown instanceof AgentError && thrown.code === code

export const toError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)))

export const messageOf = (thrown: unknown): string => toError(thrown).message
