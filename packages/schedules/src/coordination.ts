import { randomUUID } from "node:crypto"
import { mkdirSync, watch, writeFileSync } from "node:fs"
import { join } from "node:path"
import { type Json, type Records, recordAt } from "@agent/core"
import { type Lease, Leases } from "./leases.ts"

/** How the processes that share the jobs learn that one of them has died, or has changed something. */
export interface Coordination {
  /** The processes may be on several machines. */
  readonly isShared: boolean
  take(): Promise<Lease>
  isHeld(id: string): Promise<boolean>
  announceChange(): Promise<void>
  onChange(listener: () => void): Disposable
}

const BELL = "changed"
const SIGNALS = "schedule-signals"
const LEASES = "schedule-leases"
const [LEASE_MS, RENEWAL_MS, POLL_MS] = [15_000, 3000, 1000]

function throughFiles(folder: string): Coordination {
  const leases = new Leases(join(folder, "leases"))
  function created(): string {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    return folder
  }
  return {
    isShared: false,
    take: async () => leases.take(),
    isHeld: async (id) => leases.isHeld(id),
    // Records have no change feed, so a file tells the schedulers to look again.
    announceChange: async () => writeFileSync(join(created(), BELL), String(Date.now())),
    onChange(listener) {
      const watcher = watch(created(), listener).on("error", listener)
      return { [Symbol.dispose]: () => watcher.close() }
    },
  }
}

/** A lease that lapses too soon only mislabels a run. That an occurrence is claimed once does not depend on it. */
function throughRecords(records: Records): Coordination {
  const isLive = (until: Json | undefined): boolean => Number(until) > Date.now()
  return {
    isShared: true,
    async take() {
      const id = randomUUID()
      let isReleased = false
      const write = (): Promise<unknown> =>
        records.update(LEASES, id, () => (isReleased ? undefined : Date.now() + LEASE_MS))
      await write()
      const timer = setInterval(() => void write().catch(() => undefined), RENEWAL_MS).unref()
      async function release(): Promise<void> {
        isReleased = true
        clearInterval(timer)
        await write().catch(() => undefined)
      }
      return { id, [Symbol.asyncDispose]: release }
    },
    isHeld: async (id) =>
      isLive(await recordAt(records, LEASES, id)) ||
      isLive(await records.update(LEASES, id, (until) => (isLive(until) ? until : undefined))),
    announceChange: async () => void (await records.update(SIGNALS, BELL, (count) => Number(count ?? 0) + 1)),
    onChange(listener) {
      let heard: Json | undefined
      async function listen(): Promise<void> {
        const count = await recordAt(records, SIGNALS, BELL)
        if (count !== heard) listener()
        heard = count
      }
      // After an outage the scheduler has to look again too.
      const timer = setInterval(() => void listen().catch(listener), POLL_MS)
      return { [Symbol.dispose]: () => clearInterval(timer) }
    },
  }
}

/** A store that several machines use says so in a record. */
export async function coordinationFor(records: Records, folder: string): Promise<Coordination> {
  return (await recordAt(records, "store", "shared")) ? throughRecords(records) : throughFiles(folder)
}
