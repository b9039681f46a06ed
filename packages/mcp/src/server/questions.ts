import type { Answer, Approval, Asking } from "@agent/core"
import type { Server } from "@modelcontextprotocol/sdk/server/index.js"
import type { ElicitRequestFormParams } from "@modelcontextprotocol/sdk/types.js"
import { LONGEST_TIMER_MS } from "../entries/terms.ts"

export const canElicit = (server: Server): boolean => server.getClientCapabilities()?.elicitation?.form !== undefined

/** It offers no "always": a client of ours should not be able to change what other sessions may do. */
function formFor({ title, reason, view, rules }: Approval): ElicitRequestFormParams {
  const exact = view?.kind === "diff" ? view.patch : view && "text" in view ? view.text : undefined
  const message = [title, view?.title, exact !== title && exact, `${reason}. Allow it?`].filter(Boolean).join("\n\n")
  const remember = {
    type: "boolean",
    title: `Allow ${rules.join(", ")} until this server stops`,
    default: false,
  } as const
  return { message, requestedSchema: { type: "object", properties: rules.length > 0 ? { remember } : {} } }
}

/** Puts an approval to the client's user. Anything short of acceptance is a refusal. */
export async function elicit(server: Server, question: Asking, signal: AbortSignal): Promise<Answer> {
  if (question.kind !== "approval") return null
  // The SDK would give up on a person after a minute.
  const reply = await server
    .elicitInput(formFor(question), { signal, timeout: LONGEST_TIMER_MS })
    .catch(() => undefined)
  if (reply?.action !== "accept") return "deny"
  return reply.content?.remember === true ? "session" : "once"
}
