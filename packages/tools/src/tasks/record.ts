import type { SessionContext } from "@agent/core"

const key = "tasks"

/** Stored with the session, so that ids are never used twice and a resumed model can be told what has gone. */
export interface TaskRecord {
  readonly lastId: number
  readonly running: readonly number[]
}

export function storedTasks(session: SessionContext): TaskRecord {
  const stored = session.setting(key)
  const [lastId = 0, ...running] = Array.isArray(stored) ? stored.filter((id) => typeof id === "number") : []
  return { lastId, running }
}

/** A failure to store shows at the next message, and costs no more here than a note after a resume. */
export function storeTasks(session: SessionContext, { lastId, running }: TaskRecord): Promise<void> {
  return session.setSetting(key, [lastId, ...running]).catch(() => undefined)
}

/** Gives the ids of the tasks that run now. Any from before this call, made as the session opens, have ended. */
export function watchBackgroundTasks(session: SessionContext): () => number[] {
  const { lastId } = storedTasks(session)
  return () => storedTasks(session).running.filter((id) => id > lastId)
}
