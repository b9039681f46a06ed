import { Editors, type HostOptions, type Services } from "@agent/acp"
import { type Feature, messageOf, type Records, type RunningEngine } from "@agent/core"
import { startStandardEngine } from "@agent/standard"
import { OutsideWork, standardServices } from "@agent/standard/services"
import { settingsFromFlags } from "../commands/flags.ts"
import { printError } from "../printable.ts"
import { release, version } from "../version.ts"
import type { HostFlags } from "./flags.ts"

export interface HostedEngine extends HostOptions, AsyncDisposable {
  readonly records: Records
  /** Starts no more scheduled runs, and resolves when those that run have ended or the signal aborts. */
  drain(impatience: AbortSignal): Promise<void>
}

export interface Hosting {
  /** Beside the standard ones. */
  readonly features?: readonly Feature[]
  /** Runs as a member of the fleet that `AGENT_DATABASE_URL` names. */
  readonly joinsFleet?: boolean
}

type Engine = Omit<RunningEngine, "close"> & { readonly services?: Services }

/** The engine behind `acp` and `serve`, with the scheduler beside it if that was asked for. */
export async function startHostedEngine(
  flags: HostFlags,
  { features, joinsFleet }: Hosting = {},
): Promise<HostedEngine> {
  const { settings, trust, scheduler } = flags
  const editors = new Editors()
  const options = { flags: settingsFromFlags(settings), trust, release, editorOf: editors.of, features }
  const engine: Engine = joinsFleet
    ? await (await import("../fleet/member.ts")).joinAsServer(options)
    : await startStandardEngine(options)
  const { client, records } = engine
  const work = new OutsideWork()
  if (scheduler)
    work
      .run(async (stopped) => (await import("../schedules/open.ts")).hostScheduler(stopped, undefined, work.draining))
      .catch((error: unknown) => printError(`warning: The scheduler has stopped: ${messageOf(error)}`))
  return {
    client,
    records,
    editors,
    services: (hub) => ({ ...standardServices({ client: hub, records, options, work }), ...engine.services }),
    facts: { version, cwd: process.cwd() },
    drain: (impatience) => work.drain(impatience),
    // An interrupted run records its end in the engine's store.
    [Symbol.asyncDispose]: () => work.stop().then(() => engine[Symbol.asyncDispose]()),
  }
}
