import { type Entry, isInside, messageOf, type PendingCall, realPath, type SessionContext } from "@agent/core"
import type { Change } from "./change.ts"
import type { CheckpointOptions } from "./options.ts"
import type { CheckpointRecord } from "./records.ts"
import { covers, type Snapshot } from "./store/snapshot.ts"
import { SnapshotStore } from "./store/store.ts"
import { shown } from "./store/tree.ts"

/** One key for every record, because a compaction copies each key. They are read back from the log. */
export const RECORD_KEY = "checkpoint"

/** Writes into the session's log what the files were, before and after the session changed them. */
export class Recorder {
  readonly session: SessionContext
  readonly store: SnapshotStore
  /** The snapshot that the running turn relies on, or why there is none. Never rejects. */
  latest: Promise<Snapshot | string> = Promise.resolve("none was due")
  /** The files saved one by one in this turn. */
  readonly saved = new Set<string>()
  readonly #abandoned = new AbortController()
  readonly #writing = new WeakMap<PendingCall, readonly string[]>()
  #commands: Promise<void> | undefined

  constructor(session: SessionContext, options: CheckpointOptions) {
    this.session = session
    this.store = new SnapshotStore(session.policy(), options, () => session.sessions({ kind: "any" }))
    const last: CheckpointRecord = Object(session.state(RECORD_KEY))
    if (last.kind === "rewind") {
      const first = this.latest
      const tidying = import("./rewind/restore.ts").then(({ tidyAfter }) => tidyAfter(last.id, this.store))
      // What cannot be removed is only in the way of another rewind, which says so.
      this.latest = tidying.catch(() => undefined).then(() => first)
    }
  }

  /** Whether a program has run since the latest snapshot. */
  get commandsRan(): boolean {
    return this.#commands !== undefined
  }

  record(record: CheckpointRecord): Promise<void> {
    return this.session.setState(RECORD_KEY, record)
  }

  /** Adds a point to rewind to. Resolves with its place in the log. */
  async mark(label: string): Promise<number> {
    await this.record({ kind: "mark", label })
    const isMark = (entry: Entry): boolean =>
      entry.type === "state" && entry.key === RECORD_KEY && Object(entry.value).kind === "mark"
    return (await this.session.log()).findLast(isMark)?.seq ?? 0
  }

  /** Starts a snapshot, which becomes the checkpoint of `messages`. */
  snapshot(messages: readonly number[]): void {
    const ours = this.commandsRan
    const { signal } = this.#abandoned
    this.#commands = undefined
    this.latest = this.latest.then(async (previous) => {
      try {
        // A turn that began with a snapshot also gets the one that tells which changes were its own.
        const closesTurn = ours && messages.length === 0 && typeof previous !== "string"
        if (!closesTurn) await this.store.requireRoom()
        const snapshot = await this.store.take(signal)
        await this.record({ kind: "snapshot", messages, id: snapshot.id, ours })
        if (ours) await this.#recordWritten([...this.saved].filter((path) => !covers(snapshot, path)))
        return snapshot
      } catch (error) {
        const reason = messageOf(error)
        if (signal.aborted) return reason
        const warning = `There is no checkpoint, because ${reason}. /rewind can restore only what the file tools change.`
        this.session.notify("warning", warning, { once: true })
        // If the log cannot be written either, the turn itself fails and says so.
        await this.record({ kind: "failed", messages, reason }).catch(() => undefined)
        return reason
      }
    })
  }

  /** The folder of the workspace that holds an absolute path. */
  workspaceOf(path: string): string | undefined {
    const { cwd, directories } = this.session.policy()
    return [cwd, ...directories].find((folder) => isInside(folder, path))
  }

  /** The files that are saved before the call, whether or not a snapshot holds them. */
  filesToSave({ writes, command }: Change): string[] {
    const paths = writes.flatMap(({ path, redirect }) => {
      const real = realPath(path)
      return (redirect ? this.workspaceOf(real) : !command) ? this.store.tree.pathOf(real) : []
    })
    return [...new Set(paths)]
  }

  async before(call: PendingCall, change: Change): Promise<void> {
    await this.latest
    const paths = this.filesToSave(change)
    for (const path of paths) {
      try {
        await this.record({ kind: "file", path, ...this.store.save(path), ours: this.commandsRan })
        this.saved.add(path)
      } catch (error) {
        this.session.notify("warning", `No copy of ${shown(path)} was saved: ${messageOf(error)}.`, { once: true })
      }
    }
    if (paths.length > 0) this.#writing.set(call, paths)
    if (change.command) this.#commands ??= this.record({ kind: "command" })
    await this.#commands
  }

  after(call: PendingCall): Promise<void> | undefined {
    const paths = this.#writing.get(call)
    return paths && this.#recordWritten(paths)
  }

  async endTurn(): Promise<void> {
    if (this.commandsRan) {
      this.snapshot([])
      await this.latest
    }
    if (this.saved.size > 0) await this.store.trim()
    this.saved.clear()
  }

  async abandon(): Promise<void> {
    this.#abandoned.abort()
    await this.latest
  }

  async #recordWritten(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const version = this.store.peek(path)
      if (version !== undefined) await this.record({ kind: "file", path, version, ours: true })
    }
  }
}
