import { randomUUID } from "node:crypto"
import { messageOf } from "@agent/core"
import { serviceNamed, services } from "../registry.ts"
import type { Service } from "../service.ts"
import { type Entries, type Entry, isEnabled, readEntries } from "../settings.ts"
import { isHeld, type Status, statuses } from "../store/status.ts"
import { HOUR, pause } from "../time.ts"
import type { HostOptions, Timing } from "./options.ts"
import { Station } from "./station.ts"

const USUAL_TIMING: Timing = { beatMs: 2000, leaseMs: 12_000, retryMs: 1000 }

/** Says each thing at most once an hour, since a fault is met again at every beat. */
function sparing(warn: (text: string) => void): (text: string) => void {
  const said = new Set<string>()
  return (text) => {
    if (said.has(text)) return
    said.add(text)
    setTimeout(() => said.delete(text), HOUR).unref()
    warn(text)
  }
}

/** Runs each enabled channel whose lease this process can get. */
export function startHost(given: HostOptions): AsyncDisposable {
  const options = { ...given, timing: given.timing ?? USUAL_TIMING, warn: sparing(given.warn) }
  const { timing, warn } = options
  const leases = statuses(options.records)
  const holder = randomUUID()
  const closing = new AbortController()
  const held = new Map<Service, { readonly station: Station; readonly until: number }>()
  const complain = (error: unknown): void => warn(`Channels: ${messageOf(error)}`)

  async function renew(service: Service): Promise<Status | undefined> {
    const now = Date.now()
    const { state = "connecting", isConnected } = held.get(service)?.station.link ?? {}
    const status = await leases.update(service.id, (old) =>
      old?.holder !== holder && isHeld(old, now)
        ? old
        : {
            ...{ startedAt: now, ...old, holder, state, until: now + timing.leaseMs },
            ...(isConnected && { heardAt: now }),
          },
    )
    return status?.holder === holder ? status : undefined
  }

  async function release(service: Service, mayFlush: boolean): Promise<void> {
    const station = held.get(service)?.station
    if (!station) return
    held.delete(service)
    await station.close(mayFlush)
    await leases.update(service.id, (old) => (old?.holder === holder ? { ...old, holder: undefined, until: 0 } : old))
  }

  async function tend(service: Service, entry: Entry | undefined): Promise<void> {
    if (!isEnabled(entry)) return release(service, false)
    if (options.draining.aborted && !held.has(service)) return
    const status = await renew(service).catch((error: unknown) => {
      // Without the store, the channel goes on for as long as no other server can have taken it.
      if (isHeld(held.get(service), Date.now() + timing.beatMs)) throw error
      return void complain(error)
    })
    if (!status) return release(service, false)
    const station = held.get(service)?.station ?? new Station(service, options)
    held.set(service, { station, until: status.until ?? 0 })
    station.beat(entry, status)
  }

  async function run(): Promise<void> {
    let entries: Entries = {}
    while (!closing.signal.aborted) {
      try {
        // While the file cannot be read, what it last said holds.
        entries = await readEntries(options.env)
        for (const name of Object.keys(entries)) serviceNamed(name)
      } catch (error) {
        complain(error)
      }
      await Promise.all(services.map((service) => tend(service, entries[service.id]).catch(complain)))
      await pause(timing.beatMs, closing.signal)
    }
    await Promise.all(services.map((service) => release(service, true).catch(complain)))
  }

  const running = run()
  return {
    [Symbol.asyncDispose]() {
      closing.abort()
      return running
    },
  }
}
