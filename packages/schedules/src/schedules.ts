import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { mergeSettings } from "@agent/config"
import { AgentError, type Records } from "@agent/core"
import { type Clock, systemClock } from "./clock.ts"
import { checkedZone, localZone, nextTimes } from "./cron.ts"
import { activeRun, DEFAULT_TIMEOUT_MINUTES, type Job, type JobSettings } from "./job.ts"
import { JobStore } from "./job-store.ts"
import type { CheckedRecipe, Recipes, RecipeUse } from "./recipes.ts"

export interface SchedulesOptions {
  readonly records: Records
  readonly dataFolder: string
  readonly recipes: Recipes
  readonly clock?: Clock
}

export interface NewJob {
  readonly id: string
  readonly cron: string
  /** By default this machine's. */
  readonly timezone?: string | undefined
  readonly source: string
  readonly params?: Readonly<Record<string, string>>
  readonly cwd: string
  /** These win over the recipe's settings. */
  readonly flags?: JobSettings
  /** The settings in force now. They lose to the recipe's, and the outcome is recorded. */
  readonly defaults?: JobSettings
  readonly timeoutMinutes?: number | undefined
}

const SAFE_ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,99}$/u
const MAX_TIMEOUT_MINUTES = 7 * 24 * 60

const noSuchJob = (id: string): AgentError =>
  new AgentError("usage", `There is no scheduled job "${id}". See: agent schedule list`)

function settingsFor({ settings }: CheckedRecipe, defaults: JobSettings, flags: JobSettings): JobSettings {
  const { goose_provider, goose_model } = settings ?? {}
  const ofRecipe = flags.model
    ? {}
    : { ...(goose_provider && { provider: goose_provider }), ...(goose_model && { model: goose_model }) }
  const { profile, provider, model, mode = "auto" } = mergeSettings(defaults, ofRecipe, flags)
  return { mode, ...(profile && { profile }), ...(provider && { provider }), ...(model && { model }) }
}

/** The user's jobs. Nothing here runs one. */
export class Schedules {
  readonly store: JobStore
  readonly recipes: Recipes
  readonly clock: Clock

  constructor({ records, dataFolder, recipes, clock = systemClock }: SchedulesOptions) {
    this.store = new JobStore(records, join(dataFolder, "schedules"))
    this.recipes = recipes
    this.clock = clock
  }

  list(): Promise<Job[]> {
    return this.store.list()
  }

  async get(id: string): Promise<Job> {
    const job = (await this.list()).find((other) => other.id === id)
    if (!job) throw noSuchJob(id)
    return job
  }

  /** For jobs that were added before their store was copied into a shared one. */
  async shareRecipes(): Promise<void> {
    for (const { instance } of await this.list()) await this.store.shareRecipe(instance)
  }

  async hasScheduler(): Promise<boolean> {
    return (await this.store.schedulerCount()) > 0
  }

  async add(given: NewJob): Promise<Job> {
    const { id, source, cwd, params = {}, flags = {}, defaults = {}, timeoutMinutes = DEFAULT_TIMEOUT_MINUTES } = given
    if (!SAFE_ID.test(id))
      throw new AgentError(
        "usage",
        `"${id}" cannot be a schedule id. Use up to 100 letters, digits, ".", "_" and "-", starting with a letter or digit.`,
      )
    if (!(timeoutMinutes > 0 && timeoutMinutes <= MAX_TIMEOUT_MINUTES))
      throw new AgentError("usage", `The timeout is a number of minutes above 0, up to ${MAX_TIMEOUT_MINUTES}.`)
    const timing = { cron: given.cron.trim(), timezone: checkedZone(given.timezone ?? localZone()) }
    nextTimes(timing, this.clock.now(), 1)
    const use = { params, cwd, flags }
    const settings = settingsFor(await this.#check(source, use), defaults, flags)

    const instance = randomUUID()
    let job: Job
    try {
      const recipe = await this.recipes.copy(source, this.store.recipeFolder(instance), use)
      // The copy is what will run, and it must do so without the original.
      await this.#check(recipe, use)
      await this.store.shareRecipe(instance)
      const start = { paused: false, handledUntil: this.clock.now(), runs: [] }
      job = { id, instance, ...timing, recipe, params, cwd, settings, timeoutMinutes, ...start }
      if ((await this.store.update(id, (existing) => existing ?? job))?.instance !== instance)
        throw new AgentError("usage", `There is already a scheduled job "${id}". Remove it, or choose another id.`)
    } catch (error) {
      await this.store.removeRecipe(instance)
      throw error
    }
    await this.store.announceChange()
    return job
  }

  /** A run in progress is left to finish, and then deletes the recipe itself. Sessions stay. */
  async remove(id: string): Promise<Job> {
    let removed: Job | undefined
    await this.store.update(id, (job) => {
      removed = job
      return undefined
    })
    if (!removed) throw noSuchJob(id)
    if (!activeRun(removed)) await this.store.removeRecipe(removed.instance)
    await this.store.announceChange()
    return removed
  }

  pause(id: string): Promise<Job> {
    return this.#change(id, (job) => ({ ...job, paused: true }))
  }

  /** What fell due during the pause is not made up for. A job that has no folder yet gets `here`. */
  async resume(id: string, here: string): Promise<Job> {
    const paused = await this.get(id)
    const { cwd = here, params, settings, ...timing } = paused
    const now = this.clock.now()
    nextTimes(timing, now, 1)
    await this.#check(await this.store.localRecipe(paused), { params, cwd, flags: settings })
    return this.#change(id, (job) =>
      job.paused ? { ...job, cwd, paused: false, handledUntil: Math.max(job.handledUntil, now) } : job,
    )
  }

  async #check(source: string, use: RecipeUse): Promise<CheckedRecipe> {
    const { recipe } = await this.recipes.check(source, use)
    if (!recipe.prompt?.trim() && !recipe.instructions?.trim())
      throw new AgentError("usage", `${source} has no prompt and no instructions, so it cannot run unattended.`)
    return recipe
  }

  async #change(id: string, change: (job: Job) => Job): Promise<Job> {
    const changed = await this.store.update(id, (job) => job && change(job))
    if (!changed) throw noSuchJob(id)
    await this.store.announceChange()
    return changed
  }
}
