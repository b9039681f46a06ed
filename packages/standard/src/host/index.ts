import { Editors, type HostOptions, type Services } from "@agent/acp"
import type { NewsItem, SharedClient } from "@agent/channels"
import { messageOf, type Records, type RunningEngine } from "@agent/core"
import manifest from "../../package.json" with { type: "json" }
import { startStandardEngine } from "../index.ts"
import type { StandardOptions } from "../options.ts"
import { OutsideWork, standardServices } from "../services/index.ts"

export interface HostedEngine extends HostOptions, AsyncDisposable {
  readonly records: Records
  /** What chats can have reported. */
  news(topic: string, client: SharedClient): Promise<NewsItem[]>
  /** Starts no more scheduled runs, and resolves when those that run have ended or the signal aborts. */
  drain(impatience: AbortSignal): Promise<void>
}

type Engine = Omit<RunningEngine, "close"> & { readonly services?: Services }

export interface Hosting {
  /** Runs scheduled recipes too. */
  readonly scheduler?: boolean | undefined
  /** Takes the place of `startStandardEngine`, as joining a fleet does. */
  readonly start?: ((options: StandardOptions) => Promise<Engine>) | undefined
  warn(text: string): void
}

/** The whole product, with what an ACP host or a server needs around it. */
export async function startHostedEngine(given: StandardOptions, hosting: Hosting): Promise<HostedEngine> {
  const { scheduler, start = startStandardEngine, warn } = hosting
  const editors = new Editors()
  const options = { ...given, editorOf: editors.of }
  const { env, release } = options
  const engine: Engine = await start(options)
  const { client, records } = engine
  const work = new OutsideWork()
  if (scheduler)
    work
      .run(async (stopped) =>
        (await import("../schedule-host.ts")).hostScheduler({ env, release, warn, relieved: work.draining }, stopped),
      )
      .catch((error: unknown) => warn(`The scheduler has stopped: ${messageOf(error)}`))

  return {
    client,
    records,
    editors,
    services: (hub) => ({ ...standardServices({ client: hub, records, options, work }), ...engine.services }),
    facts: { version: (release ?? manifest).version, cwd: process.cwd() },
    news: async (topic, hub) => (await import("./channel-news.ts")).newsOn(topic, hub, records),
    drain: (impatience) => work.drain(impatience),
    // An interrupted run records its end in the engine's store.
    [Symbol.asyncDispose]: () => work.stop().then(() => engine[Symbol.asyncDispose]()),
  }
}
