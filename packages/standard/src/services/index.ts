import type { JsonObject } from "@agent/core"
import type { ServiceInput, ServiceName, ServiceResult } from "./contract.ts"
import type { Service, ServiceHost } from "./service.ts"

export { OutsideWork } from "./outside-work.ts"
export type { ServiceHost }

/** Each is loaded when it is first called. */
const loaders: { [Name in ServiceName]: () => Promise<Service<ServiceInput<Name>, ServiceResult<Name>>> } = {
  "sessions.search": async () => (await import("./sessions.ts")).search,
  "sessions.folders": async () => (await import("./sessions.ts")).folders,
  "sessions.modes": async () => (await import("./sessions.ts")).listModes,
  "recipes.list": async () => (await import("./recipes.ts")).list,
  "recipes.describe": async () => (await import("./recipes.ts")).describe,
  "recipes.open": async () => (await import("./recipes.ts")).open,
  "schedules.list": async () => (await import("./schedules.ts")).list,
  "schedules.pause": async () => (await import("./schedules.ts")).pause,
  "schedules.resume": async () => (await import("./schedules.ts")).resume,
  "schedules.run": async () => (await import("./schedules.ts")).run,
  "board.list": async () => (await import("./board.ts")).list,
  "artifacts.list": async () => (await import("./artifacts.ts")).list,
  "artifacts.get": async () => (await import("./artifacts.ts")).get,
  "usage.days": async () => (await import("./usage.ts")).days,
}

/** What a remote front-end can ask for beside sessions. */
export function standardServices(host: ServiceHost): Record<string, (input: JsonObject) => Promise<unknown>> {
  return Object.fromEntries(
    Object.entries(loaders).map(([name, load]) => [
      name,
      async (input: JsonObject) => ((await load()) as Service<JsonObject, unknown>)(input, host),
    ]),
  )
}
