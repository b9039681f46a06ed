import { pathsOf } from "@agent/config"
import type { Records } from "@agent/core"
import { adoptGooseSchedules, type Recipes, runScheduler, type SchedulerEvent, Schedules } from "@agent/schedules"
import { storePlaceOf } from "@agent/sessions"
import { checkRecipe, copyRecipe, runRecipe } from "./index.ts"
import type { StandardOptions } from "./options.ts"

/** A job has its own settings, so a host's flags have no say. `trust` is for copying a recipe from elsewhere. */
type ScheduleOptions = Pick<StandardOptions, "env" | "release" | "trust">

interface OpenOptions extends ScheduleOptions {
  warn(text: string): void
}

export function schedulesIn(records: Records, { env = process.env, release, trust }: ScheduleOptions): Schedules {
  const recipes: Recipes = {
    check: (source, use) => checkRecipe(source, { ...use, env }),
    copy: (source, folder, use) => copyRecipe(source, folder, { ...use, env, trust }),
    run: (request) => runRecipe({ ...request, env, release }),
  }
  return new Schedules({ records, dataFolder: pathsOf(env).data, recipes })
}

/** Opens the user's jobs with no engine, so nothing is started. */
export async function withSchedules<Value>(
  options: OpenOptions,
  use: (schedules: Schedules) => Promise<Value>,
): Promise<Value> {
  const { env = process.env } = options
  await using library = await (await import("@agent/sessions/library")).SessionLibrary.open(storePlaceOf(env))
  const schedules = schedulesIn(library.records, options)
  for (const warning of await adoptGooseSchedules(schedules, pathsOf(env).data)) options.warn(warning)
  return await use(schedules)
}

interface SchedulerOptions extends OpenOptions {
  readonly report?: (event: SchedulerEvent) => void
  /** Once it aborts, no more runs start. */
  readonly relieved?: AbortSignal
}

/** Runs the user's jobs beside whatever else this process does, until `stopped` aborts. */
export function hostScheduler(options: SchedulerOptions, stopped: AbortSignal): Promise<void> {
  return withSchedules(options, (schedules) => runScheduler(schedules, stopped, options.report, options.relieved))
}
