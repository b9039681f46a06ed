import { usersBrowser } from "@agent/config/oauth"
import { AgentError, type CommandContext, hasCode, messageOf } from "@agent/core"
import type { Extension } from "../extension.ts"
import type { ExtensionSet } from "../extension-set.ts"
import type { Account } from "../oauth/account.ts"

export async function accountOf(extension: Extension): Promise<Account> {
  await extension.started
  const account = extension.server?.connection?.account
  if (account) return account
  const why = extension.problem ?? "only an enabled HTTP server with no Authorization header has one"
  throw new AgentError("usage", `${extension.key} has no sign-in: ${why}.`)
}

export async function signIn(
  extension: Extension,
  paste: boolean,
  set: ExtensionSet,
  context: CommandContext,
): Promise<void> {
  const { key } = extension
  const { env } = set.surroundings.options
  const browser = usersBrowser(context, {
    env,
    paste,
    title: `Sign in to ${key} in your browser`,
    command: `/mcp login ${key}`,
  })
  await (await accountOf(extension)).signIn(browser).catch((cause: unknown) => {
    if (hasCode(cause, "failed")) throw cause
    throw new AgentError("failed", `The sign-in to ${key} failed: ${messageOf(cause)}`, { cause })
  })
}
