import { randomUUID } from "node:crypto"
import { existsSync } from "node:fs"
import { rename, rm } from "node:fs/promises"
import { join } from "node:path"
import { type Json, type Records, recordAt } from "@agent/core"
import { type Bundle, packFolder, unpackFolder } from "./bundle.ts"
import { type Coordination, coordinationFor } from "./coordination.ts"
import { activeRun, type Job, withRunChanged } from "./job.ts"
import type { Lease } from "./leases.ts"

export const JOBS = "schedule-jobs"
const SCHEDULERS = "schedulers"
/** Each job's copy of its recipe, where other machines have to run it. */
const RECIPES = "schedule-recipes"

const asJob = (value: Json | undefined): Job | undefined => value as unknown as Job | undefined

/** What all processes share: the jobs, and which schedulers and runs are alive. */
export class JobStore {
  readonly records: Records
  readonly #folder: string
  #coordination: Coordination | undefined

  constructor(records: Records, folder: string) {
    this.records = records
    this.#folder = folder
  }

  async coordination(): Promise<Coordination> {
    this.#coordination ??= await coordinationFor(this.records, this.#folder)
    return this.#coordination
  }

  async list(): Promise<Job[]> {
    const stored = (await this.records.list(JOBS)).flatMap(({ value }) => asJob(value) ?? [])
    const jobs = stored.map(async (job) => ((await this.#deadRunOf(job)) ? this.update(job.id, (same) => same) : job))
    return (await Promise.all(jobs)).filter((job) => job !== undefined)
  }

  /** Atomic across processes. `change` sees a run whose process has died as killed. */
  async update(id: string, change: (job: Job | undefined) => Job | undefined): Promise<Job | undefined> {
    const dead = await this.#deadRunOf(asJob(await recordAt(this.records, JOBS, id)))
    const killed = { outcome: "killed", detail: "Its process ended before the run did." } as const
    const changed = await this.records.update(JOBS, id, (value) => {
      const job = asJob(value)
      // A run that looked dead may just have ended, which only a look inside the update can tell.
      const settled = job && dead && activeRun(job)?.id === dead ? withRunChanged(job, dead, killed) : job
      return change(settled) as unknown as Json | undefined
    })
    return asJob(changed)
  }

  async #deadRunOf(job: Job | undefined): Promise<string | undefined> {
    const run = job && activeRun(job)
    return run && !(await (await this.coordination()).isHeld(run.id)) ? run.id : undefined
  }

  recipeFolder(instance: string): string {
    return join(this.#folder, "recipes", instance)
  }

  /** Puts this machine's copy where the others can get it. */
  async shareRecipe(instance: string): Promise<void> {
    if (!(await this.coordination()).isShared || !existsSync(this.recipeFolder(instance))) return
    const bundle = await packFolder(this.recipeFolder(instance))
    await this.records.update(RECIPES, instance, () => bundle)
  }

  /** The path of a job's recipe on this machine, which is fetched if the job was added on another. */
  async localRecipe({ instance, recipe }: Job): Promise<string> {
    const [folder, at] = [this.recipeFolder(instance), recipe.indexOf(instance)]
    if (at < 0 || !(await this.coordination()).isShared) return recipe
    if (!existsSync(folder)) {
      const bundle = await recordAt(this.records, RECIPES, instance)
      if (!bundle) return recipe
      // Another process here may be doing the same, and must not find half of it.
      const draft = `${folder}-${randomUUID()}`
      await unpackFolder(bundle as Bundle, draft)
      await rename(draft, folder).catch(() => rm(draft, { recursive: true }))
    }
    return join(folder, recipe.slice(at + instance.length))
  }

  async removeRecipe(instance: string): Promise<void> {
    await rm(this.recipeFolder(instance), { recursive: true, force: true })
    if ((await this.coordination()).isShared) await this.records.update(RECIPES, instance, () => undefined)
  }

  /** Counts this process as a scheduler until the result is disposed of, or the process dies. */
  async enrol(): Promise<Lease> {
    await this.schedulerCount()
    const lease = await (await this.coordination()).take()
    await this.confirm(lease).catch(async (error: unknown) => {
      await lease[Symbol.asyncDispose]()
      throw error
    })
    return lease
  }

  /** A scheduler that was frozen or cut off from a shared store may have been taken for dead. */
  async confirm({ id }: Lease): Promise<void> {
    if (!(await recordAt(this.records, SCHEDULERS, id))) await this.records.update(SCHEDULERS, id, () => true)
  }

  /** Also forgets those that have ended. */
  async schedulerCount(): Promise<number> {
    const coordination = await this.coordination()
    let count = 0
    for (const { key } of await this.records.list(SCHEDULERS)) {
      if (await coordination.isHeld(key)) count++
      else await this.records.update(SCHEDULERS, key, () => undefined)
    }
    return count
  }

  async announceChange(): Promise<void> {
    await (await this.coordination()).announceChange()
  }
}
