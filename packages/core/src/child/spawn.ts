import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { AgentError, messageOf } from "../errors.ts"
import { realPath } from "../gate/real-path.ts"
import type { SessionEvent } from "../schema/event.ts"
import { text } from "../schema/message.ts"
import { openSession } from "../session/open-session.ts"
import type { Session } from "../session/session.ts"
import type { SessionSetup, SubagentSetup } from "../session/setup.ts"
import { type TurnResult, unstarted } from "../turn/result.ts"
import type { ChildRunOptions, ChildSession, SpawnOptions } from "./child-session.ts"
import { childFeatures } from "./features.ts"
import { childJudge } from "./judge.ts"

function setupOf(
  parent: Session,
  options: SpawnOptions,
  { model, features, ignoreFiles }: SubagentSetup,
): SessionSetup {
  if (!model && (options.provider || options.model))
    throw new AgentError("usage", "This agent has one model, so a subagent cannot be given another.")
  return {
    ...parent.setup,
    model: model ?? (() => Effect.runPromise(parent.model)),
    features,
    permissions: { ignoreFiles },
    instructions: options.instructions,
    maxTurns: options.maxTurns ?? parent.setup.maxTurns,
    secrets: parent.secrets,
  }
}

/** Passes on what the parent has to count or to show. */
function report(parent: Session, title: string, event: SessionEvent): void {
  if (event.type === "decision") parent.events.emit({ ...event, title: `${event.title} (subagent ${title})` })
  if (event.type === "notice" && event.level === "warning") parent.events.notify("warning", event.text, true)
  const call = event.type === "message" ? event.message : event.type === "usage" ? event : undefined
  if (!call || !("usage" in call)) return
  const entry = { type: "usage", purpose: "subagent", model: call.model, usage: call.usage } as const
  parent.charged = parent.tolerate({ name: "Counting a subagent's use" }, () =>
    Effect.runPromise(parent.log.append(entry)),
  )
}

async function run(child: Session, prompt: string, options: ChildRunOptions): Promise<TurnResult> {
  const { output, signal = new AbortController().signal } = options
  const sessionId = child.log.info.id
  const parent = child.parent?.session
  const cancel = (): unknown => Effect.runFork(child.runner.cancel)
  signal.addEventListener("abort", cancel)
  try {
    // Guards such as plugin hooks start with a session's first message, and a command may come before any.
    if (parent && !parent.hasHadInput) await parent.admitInput([text(prompt)], signal)
    if (signal.aborted) return unstarted(sessionId, "interrupted")
    return await Effect.runPromise(child.runner.prompt([text(prompt)], { output }))
  } catch (error) {
    return { ...unstarted(sessionId, "failed"), error: messageOf(error) }
  } finally {
    signal.removeEventListener("abort", cancel)
    await parent?.charged
  }
}

export async function spawn(parent: Session, options: SpawnOptions): Promise<ChildSession> {
  if (parent.parent) throw new AgentError("usage", "A subagent cannot start subagents of its own.")
  const { title, provider, model, extras, readOnly = false } = options
  const cwd = realPath(resolve(parent.log.info.cwd, options.cwd ?? "."))
  const parts = (await parent.setup.subagent?.({ cwd, provider, model, extras }, parent.context)) ?? {
    features: parent.setup.features,
  }
  const setup = setupOf(parent, options, parts)
  const scope = Scope.makeUnsafe()
  const closing = Effect.runSync(Effect.cached(Scope.close(scope, Exit.void)))
  const opening = Effect.gen(function* () {
    const session = yield* openSession(
      parent.host,
      () => setup,
      { cwd, kind: "sub_agent" },
      {
        session: parent,
        title,
        features: (own) => childFeatures(own, parent.features, parts.lent ?? [], options),
        judge: (inherited, own) => childJudge(inherited, own, readOnly),
      },
    )
    yield* session.log.append({ type: "setting", key: "parent", value: parent.log.info.id })
    if (parent.runner.closed) return yield* Effect.fail(new AgentError("busy", "The session is closed."))
    const member = { cancel: session.runner.cancel, close: closing }
    parent.children.add(member)
    return { session, member }
  })
  const { session, member } = await Effect.runPromise(
    opening.pipe(
      Scope.provide(scope),
      Effect.onError(() => closing),
    ),
  )
  session.events.takeEarlyNotices()
  session.events.listen((event) => report(parent, title, event))
  return {
    id: session.log.info.id,
    run: (prompt, runOptions = {}) => run(session, prompt, runOptions),
    callTool: session.context.callTool,
    onEvent: (listener) => session.events.listen(listener),
    close: () => Effect.runPromise(closing).finally(() => parent.children.delete(member)),
  }
}
