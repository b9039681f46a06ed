import { hostname, tmpdir } from "node:os"
import type { Services } from "@agent/acp"
import type { Environment } from "@agent/config"
import { type AgentError, type Client, type Records, type SetupSource, startEngine } from "@agent/core"
import { SessionStore } from "@agent/core/effect"
import { poolAt } from "@agent/sessions/postgres"
import * as Singleton from "effect/cluster/Singleton"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Schedule from "effect/Schedule"
import { SqlClient } from "effect/sql/SqlClient"
import { shardingLayer } from "./cluster/sharding.ts"
import { listen, parseAddress } from "./cluster/transport.ts"
import { askOn, opened, openFleetDatabase } from "./database.ts"
import { deskOf } from "./desk.ts"
import type { Workshop } from "./jobs/attempt.ts"
import { Crew, type JobEvent } from "./jobs/crew.ts"
import type { JobSpec } from "./jobs/job.ts"
import { enqueue, openQueue } from "./jobs/queue.ts"
import { enrol, type Member, Roster, resign } from "./roster.ts"
import { fleetServices } from "./services.ts"
import { type FleetApprovals, fleetApprovals, OwnApprovals } from "./sessions/approvals.ts"
import { SessionEntity, sessionEntityLayer } from "./sessions/entity.ts"
import { fleetClient } from "./sessions/fleet-client.ts"
import { Residents } from "./sessions/residents.ts"
import { type DatabaseEvent, watchFleet } from "./watch.ts"

/** Apart from the store's, so that sessions that wait for a lock cannot hold up a heartbeat. */
const COORDINATION_CONNECTIONS = 4
const DEFAULT_SLOTS = 4

export type FleetEvent = JobEvent | DatabaseEvent

export interface MemberOptions {
  readonly url: string
  readonly role: Member["role"]
  readonly version: string
  readonly env: Environment
  /** `HOST` or `HOST:PORT`, at which this member listens and the others reach it. */
  readonly address?: string | undefined
  readonly slots?: number | undefined
  /** Where jobs are cloned. By default the temporary folder. */
  readonly cloneFolder?: string | undefined
  readonly setup: SetupSource
  readonly prepare: Workshop["prepare"]
  /** Throws the reason when no worker could run such a job. */
  check?(spec: JobSpec): void
  /** Runs on one worker at a time, until `handOver` aborts. It is started again if it rejects. */
  readonly singleton?: ((handOver: AbortSignal) => Promise<void>) | undefined
  readonly report?: ((event: FleetEvent) => void) | undefined
}

export interface FleetMember extends AsyncDisposable {
  readonly self: Member
  /** Reaches every session of the fleet. */
  readonly client: Client
  readonly records: Records
  readonly services: Services
  readonly approvals: FleetApprovals
  /** Resolves with the reason when this member can no longer take part. */
  readonly expelled: Promise<AgentError>
  /** Takes no more work, and resolves when its jobs and turns have ended or the signal aborts. */
  drain(impatience: AbortSignal): Promise<void>
}

const everySecond = (look: () => Promise<void>): Effect.Effect<unknown> =>
  Effect.repeat(Effect.ignore(Effect.tryPromise(look)), Schedule.spaced("1 second"))

const closing = (close: () => Promise<unknown>): ReturnType<typeof Effect.addFinalizer<never>> =>
  Effect.addFinalizer(() => Effect.promise(close))

const join = Effect.fnUntraced(function* (
  options: MemberOptions,
  database: Effect.Success<ReturnType<typeof openFleetDatabase>>,
) {
  const { url, role, version, env, slots = DEFAULT_SLOTS, singleton, report = () => undefined } = options
  const sql = yield* poolAt(url, database.presence.holder, COORDINATION_CONNECTIONS)
  const ask = askOn(database, database.sql)
  const wanted = yield* Effect.try({
    try: () => (options.address ? parseAddress(options.address) : undefined),
    catch: (error) => error,
  })
  const transport = yield* listen(sql, wanted)
  const address = `${transport.address.host}:${transport.address.port}`
  const roster = new Roster({
    id: database.presence.holder,
    role,
    version,
    host: hostname(),
    pid: process.pid,
    address,
    slots,
  })
  yield* database.presence.arrive
  yield* enrol(sql, roster.self)
  yield* Effect.addFinalizer(() => resign(sql, roster.self))
  yield* roster.refresh(sql)

  const approvals = new OwnApprovals()
  const engine = yield* Effect.promise(() =>
    startEngine({ layer: Layer.succeed(SessionStore, database.store) }, approvals.watching(options.setup)),
  )
  yield* closing(engine.close)
  const residents = new Residents(engine.client, version, () => ask("check the leases", () => database.lostLeases))
  const once = singleton
    ? Singleton.make("schedules", Effect.retry(Effect.tryPromise(singleton), Schedule.spaced("1 second")))
    : Layer.empty
  const cluster = yield* Layer.merge(sessionEntityLayer(residents, approvals), once).pipe(
    Layer.provideMerge(shardingLayer(roster.self, transport)),
    Layer.provide(Layer.succeed(SqlClient, sql)),
    Layer.build,
  )
  yield* closing(() => residents.close())

  const leaving = new AbortController()
  const entities = yield* Effect.provide(SessionEntity.client, cluster)
  const reach = { entities, residents, roster, ask, left: leaving.signal }
  const { client, disconnect } = fleetClient(reach)
  const queue = yield* Effect.provideService(openQueue, SqlClient, sql)
  const shop = { database, residents, env, folder: options.cloneFolder ?? tmpdir(), prepare: options.prepare }
  const crew = new Crew(shop, ask, roster, report)
  const expelled = Promise.withResolvers<AgentError>()
  const watching = Effect.catch(watchFleet(database, sql, roster, report), (reason) =>
    Effect.andThen(
      Effect.sync(() => expelled.resolve(reason)),
      Effect.promise(() => crew.drain(AbortSignal.abort())),
    ),
  )
  for (const duty of [
    watching,
    crew.takeFrom(queue),
    everySecond(() => crew.review()),
    everySecond(() => residents.evictLost()),
  ])
    yield* Effect.forkScoped(duty)
  yield* closing(() => Promise.all([crew.drain(AbortSignal.abort()), disconnect().finally(() => leaving.abort())]))

  return {
    self: roster.self,
    client,
    records: engine.records,
    approvals: fleetApprovals(reach),
    expelled: expelled.promise,
    services: fleetServices(deskOf(ask), async (submission) => {
      options.check?.(submission.spec)
      await askOn(database, sql)("store the job", () => enqueue(sql, queue, submission))
    }),
    drain: async (impatience) => void (await Promise.all([crew.drain(impatience), residents.hub.drain(impatience)])),
  } satisfies Omit<FleetMember, keyof AsyncDisposable>
})

/** Joins the fleet of a database. Disposing of the member hands its jobs and sessions back. */
export function joinFleet(options: MemberOptions): Promise<FleetMember> {
  const joining = Effect.flatMap(openFleetDatabase(options.url), (database) =>
    Effect.mapError(join(options, database), (error) => database.explain("join the fleet", error)),
  )
  // The cluster logs each retry. What a person has to know is reported instead.
  return opened(Effect.provideService(joining, Logger.CurrentLoggers, new Set()))
}
