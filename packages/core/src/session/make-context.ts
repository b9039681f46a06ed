import * as Effect from "effect/Effect"
import { infoOf } from "../command.ts"
import { compact } from "../context/compaction.ts"
import { windowOf } from "../context/room.ts"
import { systemNote } from "../context/system-prompt.ts"
import { text } from "../schema/message.ts"
import { placeAt } from "../store/folder-id.ts"
import { recordsOf } from "../store/store.ts"
import { callTool } from "../turn/call-tool.ts"
import { sideCall } from "../turn/model-call.ts"
import type { SessionContext } from "./context.ts"
import type { InboxItem } from "./inbox.ts"
import type { Session } from "./session.ts"

/** Features speak Promises and the engine speaks Effect. This is where they meet. */
export function makeContext(session: Session): SessionContext {
  const { log, gate, events, inbox, runner } = session
  const { store, questions } = session.host
  const run = <Value>(effect: Effect.Effect<Value, Error>, signal?: AbortSignal): Promise<Value> =>
    Effect.runPromise(effect, { signal })

  return {
    id: log.info.id,
    cwd: log.info.cwd,
    parentId: session.parent?.session.log.info.id,
    info: () => log.info,
    secrets: () => session.secrets,

    state: (key) => log.state.get(key),
    setState: (key, value) => run(Effect.asVoid(log.append({ type: "state", key, value }))),
    setting: (key) => log.info.settings[key],
    setSetting: (key, value) => run(Effect.andThen(log.append({ type: "setting", key, value }), log.saveInfo)),

    records: recordsOf(store),

    policy: () => gate.judge.policy,
    updatePolicy: (change) => gate.update(change),
    judge: (access) => gate.judge.access(access),
    async authorize(access, { tool, title, view, signal }) {
      const request = { tool, title, signal, input: {}, preview: () => view }
      return (await gate.settle(request, () => gate.judge.access(access))) === undefined
    },

    notify: (level, message, options) => events.notify(level, message, options?.once),
    show: (view) => events.emit({ type: "view", view }),
    progress: (label, done, total) => events.emit({ type: "progress", label, done, total }),
    sidebar(id, view) {
      if (view) session.sidebar.set(id, view)
      else session.sidebar.delete(id)
      events.emit({ type: "sidebar", id, ...(view && { view }) })
    },
    suggest: (line) => events.emit({ type: "suggest", line }),
    ask: (asking, signal) => session.ask(asking, signal),
    attended: () => questions.isAttended((session.parent?.session ?? session).log.info.id),
    callTool: (name, input, signal) => callTool(session, name, input, signal),
    tell(note, options) {
      const item: InboxItem = { id: "", content: [text(systemNote(note))], from: options?.wake ? "wake" : "note" }
      inbox.add(item)
      if (options?.wake) runner.wake()
      return () => inbox.take((each) => each === item).length > 0
    },
    questions: () => questions.list(),
    answer: (id, answer) => questions.answer(id, answer),
    commands: async () => (await session.registry.allCommands()).map(infoOf),
    running: () => runner.running,
    cancel: () => run(Effect.asVoid(runner.cancel)),
    spawn: async (options) => (await import("../child/spawn.ts")).spawn(session, options),

    model: () =>
      run(
        Effect.map(session.model, ({ provider, id, contextWindow, vision }) => ({
          provider,
          id,
          ...(contextWindow && { contextWindow }),
          ...(vision === false && { vision }),
        })),
      ),
    complete: (purpose, request, signal) => run(sideCall(session, purpose, request), signal),
    compact: (hint, signal) =>
      run(
        Effect.flatMap(session.model, (model) => {
          const items = session.conversation.build(log.path)
          return compact(session, { items, keepFrom: items.length, window: windowOf(model), hint })
        }),
        signal,
      ),

    history: () => run(log.history),
    recent: () => [...log.path],
    log: () => run(log.everything),
    async moveHead(seq) {
      await run(log.moveHead(seq))
      events.emit({ type: "reset", entries: [...log.path] })
    },
    fork: (seq) => run(log.fork(seq ?? log.info.seq)),
    remove: () => run(log.remove),

    sessions: (query = {}) => run(store.list(query)),
    newSession: async () => (await run(store.create(placeAt(log.info.cwd)))).id,
  }
}
