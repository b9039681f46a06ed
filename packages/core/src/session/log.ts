import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { AgentError } from "../errors.ts"
import type { Entry, NewEntry } from "../schema/entry.ts"
import type { Json } from "../schema/message.ts"
import { foldInfo, type SessionInfo } from "../schema/session-info.ts"
import { placeAt } from "../store/folder-id.ts"
import type { SessionStore } from "../store/store.ts"
import { applyToState, pathTo, sinceCompaction } from "./path.ts"

type Stored<Value> = Effect.Effect<Value, AgentError>

/**
 * The settings that say how a session works, so that a fork is no looser and on no other account. The rest record what
 * happened in it. They are named here because a session is also forked with no feature loaded.
 */
const FORKED_SETTINGS = ["profile", "mode", "planning", "directories", "model", "planner", "persona", "codex:cwd"]

/** The writer's view of one session's log. Memory changes only after the store has. */
export class SessionLog {
  info: SessionInfo
  /** The path from the last compaction's first kept entry to the head. */
  path: Entry[] = []
  readonly state = new Map<string, Json>()
  onEntry: (entry: Entry) => void = () => undefined
  readonly #store: SessionStore["Service"]
  readonly #writing = Semaphore.makeUnsafe(1)
  #saved: SessionInfo
  #removed = false

  constructor(store: SessionStore["Service"], info: SessionInfo) {
    this.#store = store
    this.info = info
    this.#saved = info
  }

  /** Reads only what the context needs, and catches up with entries that a crash left out of the summary. */
  readonly load: Stored<void> = Effect.gen({ self: this }, function* () {
    const { id, seq, contextStart } = this.info
    let entries = yield* this.#store.read(id, Math.min(contextStart, seq + 1))
    this.info = entries.filter((entry) => entry.seq > seq).reduce(foldInfo, this.info)
    const lostCompaction = contextStart > 0 && entries.some(({ type }) => type === "damaged")
    if (this.info.contextStart < contextStart || lostCompaction) entries = yield* this.#store.read(id, 0)
    this.#adopt(pathTo(entries, this.info.seq))
  })

  append(...entries: readonly NewEntry[]): Stored<readonly Entry[]> {
    return this.#exclusively(Effect.suspend(() => this.#write(entries, this.info.seq)))
  }

  /** The summary row may lag behind the log, so it is saved once in a while and not with each entry. */
  readonly saveInfo: Stored<void> = Effect.suspend(() => {
    const { info } = this
    if (info === this.#saved || this.#removed) return Effect.void
    return Effect.map(this.#store.saveInfo(info), () => {
      this.#saved = info
    })
  })

  since(seq: number): Stored<readonly Entry[]> {
    return Effect.suspend(() => this.#store.read(this.info.id, seq))
  }

  readonly everything: Stored<readonly Entry[]> = this.since(0)

  readonly history: Stored<Entry[]> = Effect.map(this.everything, (entries) => pathTo(entries, this.info.seq))

  moveHead(seq: number): Stored<void> {
    return this.#exclusively(
      Effect.gen({ self: this }, function* () {
        // Up to the last compaction, the path in memory has all that the new head needs.
        const kept = this.path.findLastIndex((entry) => entry.seq === seq || entry.type === "compaction")
        const path = this.path[kept]?.seq === seq ? this.path.slice(0, kept + 1) : yield* this.#pathTo(seq)
        const moved = yield* this.#write([{ type: "rewind" }], seq)
        this.#adopt([...path, ...moved])
      }),
    ).pipe(Effect.andThen(this.saveInfo))
  }

  fork(seq: number): Stored<string> {
    return Effect.gen({ self: this }, function* () {
      const { id, cwd, model, settings } = this.info
      const kept = (yield* this.#pathTo(seq)).filter(({ type }) => !["setting", "rewind", "damaged"].includes(type))
      const entries: Entry[] = kept.map((entry, index) => ({ ...entry, parent: kept[index - 1]?.seq ?? 0 }))
      for (const [key, value] of Object.entries(settings).filter(([key]) => FORKED_SETTINGS.includes(key))) {
        const parent = entries.at(-1)?.seq ?? 0
        entries.push({ seq: parent + 1, parent, time: Date.now(), type: "setting", key, value })
      }
      const created = yield* this.#store.create({ ...placeAt(cwd), forkedFrom: id })
      yield* this.#store.append(created.id, entries)
      const { model: _last, ...info } = entries.reduce(foldInfo, created)
      yield* this.#store.saveInfo({ ...info, ...(model && { model }), updatedAt: created.updatedAt })
      return created.id
    })
  }

  readonly remove: Stored<void> = Effect.gen({ self: this }, function* () {
    yield* this.#exclusively(this.#store.remove(this.info.id))
    this.#removed = true
    yield* this.#store.reclaim
  })

  #pathTo(seq: number): Stored<Entry[]> {
    if (seq === 0) return Effect.succeed([])
    return Effect.flatMap(this.everything, (entries) =>
      entries.some((entry) => entry.seq === seq)
        ? Effect.succeed(pathTo(entries, seq))
        : Effect.fail(new AgentError("usage", `Session ${this.info.id} has no entry ${seq}.`)),
    )
  }

  #exclusively<Value>(write: Stored<Value>): Stored<Value> {
    return Effect.uninterruptible(Semaphore.withPermit(this.#writing, write))
  }

  #write(entries: readonly NewEntry[], parent: number): Stored<readonly Entry[]> {
    if (this.#removed) return Effect.fail(new AgentError("no-session", `Session ${this.info.id} has been deleted.`))
    const time = Date.now()
    const first = this.info.seq + 1
    const placed = entries.map(
      (entry, index): Entry => ({
        seq: first + index,
        parent: index === 0 ? parent : first + index - 1,
        time,
        ...entry,
      }),
    )
    return Effect.map(this.#store.append(this.info.id, placed), () => {
      for (const entry of placed) {
        this.info = foldInfo(this.info, entry)
        this.path.push(entry)
        applyToState(this.state, entry)
        if (entry.type === "compaction") this.path = sinceCompaction(this.path)
        this.onEntry(entry)
      }
      return placed
    })
  }

  #adopt(path: readonly Entry[]): void {
    this.path = sinceCompaction(path)
    this.state.clear()
    for (const entry of this.path) applyToState(this.state, entry)
    const contextStart = this.path.findLast((entry) => entry.type === "compaction")?.firstKept ?? 0
    if (contextStart !== this.info.contextStart) this.info = { ...this.info, contextStart }
  }
}

/** Enough to read or fork a session, even while another process writes to it. */
export const readLog = Effect.fnUntraced(function* (store: SessionStore["Service"], id: string) {
  const log = new SessionLog(store, yield* infoOf(store, id))
  yield* log.load
  return log
})

/** Makes the caller the session's writer. It is read after that, since the last writer may have saved meanwhile. */
export const leaseLog = Effect.fnUntraced(function* (store: SessionStore["Service"], id: string) {
  yield* infoOf(store, id)
  yield* store.lease(id)
  return yield* readLog(store, id)
})

function infoOf(store: SessionStore["Service"], id: string): Stored<SessionInfo> {
  return Effect.flatMap(store.list({ id }), ([info]) =>
    info ? Effect.succeed(info) : Effect.fail(new AgentError("no-session", `There is no session ${id}.`)),
  )
}
