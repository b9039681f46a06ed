import { type FeatureOptions, withoutProviderKeys } from "@agent/config"
import {
  clipMiddle,
  hideSecrets,
  type JsonObject,
  mapStrings,
  oneLine,
  type SessionContext,
  shorten,
} from "@agent/core"
import { pluginVariables } from "../plugins/variables.ts"
import { type Ran, runBounded } from "../process.ts"
import { isInertInShell } from "../words.ts"
import type { Hook } from "./definition.ts"

/** What a hook answered. There is no way for it to allow anything. */
export interface HookReply {
  /** Why it objects. */
  readonly block?: string | undefined
  /** Why the user should be asked. */
  readonly ask?: string | undefined
  /** It wants the turn to end, and not go on. */
  readonly halts?: boolean
  /** For the model. */
  readonly context?: string | undefined
  /** For the user. */
  readonly message?: string | undefined
}

export interface HookRun {
  readonly folder: string
  readonly fields: JsonObject
  readonly seconds: number
  readonly signal: AbortSignal | undefined
}

const BLOCKING_EXIT = 2
const MAX_TEXT = 10_000
const NO_REASON = "It gave no reason."

/** The first of the values that says anything. */
function textIn(...values: unknown[]): string | undefined {
  const text = values.map((value) => typeof value === "string" && value.trim()).find(Boolean)
  return text ? clipMiddle(text, MAX_TEXT) : undefined
}

function objectIn(stdout: string): Record<string, unknown> | undefined {
  try {
    return stdout.trimStart().startsWith("{") ? JSON.parse(stdout.trim()) : undefined
  } catch {
    return undefined
  }
}

export function replyOf({ dialect, event }: Hook, { code, stdout, stderr }: Ran): HookReply {
  if (code === BLOCKING_EXIT) return { block: textIn(stderr) ?? NO_REASON }
  if (code !== 0) throw new Error(`it ended with ${code ?? "a signal"}. ${shorten(oneLine(stderr), 300)}`.trim())
  const said = objectIn(stdout)
  const printsContext = dialect === "claude" && (event === "SessionStart" || event === "UserPromptSubmit")
  if (!said && !printsContext && stdout.trimStart().startsWith("{")) throw new Error("its reply is not whole JSON.")
  if (!said) return { context: printsContext ? textIn(stdout) : undefined }
  const specific: Record<string, unknown> = Object(said.hookSpecificOutput)
  const decisions = [specific.permissionDecision, said.decision]
  const reason = textIn(specific.permissionDecisionReason, said.reason, said.stopReason) ?? NO_REASON
  const halts = said.continue === false
  return {
    block: halts || decisions.includes("block") || decisions.includes("deny") ? reason : undefined,
    ask: decisions.includes("ask") ? reason : undefined,
    halts,
    context: textIn(specific.additionalContext, said.additionalContext),
    message: textIn(said.systemMessage, said.banner),
  }
}

/** Rejects when the hook fails in any way but by objecting. */
export async function runHook(
  hook: Hook,
  { folder, fields, seconds, signal }: HookRun,
  session: SessionContext,
  options: FeatureOptions,
): Promise<HookReply> {
  const variables = pluginVariables(folder, options.loaded.project.root)
  // The other products fill these in even between single quotes. A path that a shell would act on stays a variable.
  const command = hook.command.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(variables, name) && isInertInShell(variables[name] ?? "") ? (variables[name] ?? "") : whole,
  )
  const input = {
    event: hook.event,
    hook_event_name: hook.declaredEvent,
    session_id: session.id,
    cwd: session.cwd,
    working_dir: session.cwd,
    ...fields,
  }
  const ran = await runBounded([hook.dialect === "goose" ? "sh" : "bash", "-c", command], {
    cwd: session.cwd,
    // Python's caches would be new code in the plugin's folder, which ends the trust in it.
    env: { ...withoutProviderKeys(options.env), ...variables, PYTHONDONTWRITEBYTECODE: "1" },
    input: `${JSON.stringify(mapStrings(input, (text) => hideSecrets(text, session.secrets())))}\n`,
    seconds,
    signal,
  })
  return replyOf(
    hook,
    mapStrings(ran, (text) => hideSecrets(text, session.secrets())),
  )
}
