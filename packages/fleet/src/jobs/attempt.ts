import { rm } from "node:fs/promises"
import { hostname } from "node:os"
import { setTimeout as sleep } from "node:timers/promises"
import {
  AgentError,
  type Client,
  callsOf,
  clipMiddle,
  type Entry,
  hasCode,
  type JsonObject,
  messageOf,
} from "@agent/core"
import { LEASE_SECONDS, type Postgres } from "@agent/sessions/postgres"
import * as Effect from "effect/Effect"
import type { Residents } from "../sessions/residents.ts"
import { type Claim, Superseded } from "./claim.ts"
import type { Ending, JobOutcome, JobSpec, Tree } from "./job.ts"
import { type Delivery, deliver, isHere, makeTree, type Site, scratchFolder, tidy } from "./workspace.ts"

const MAX_TEXT = 100_000

export interface JobRequest {
  readonly spec: JobSpec
  readonly params: Readonly<Record<string, string>>
  readonly cwd: string
  /** A private folder that lasts as long as the attempt. */
  scratch(): Promise<string>
  readonly signal: AbortSignal
}

/** What the product makes of a job. */
export interface PreparedJob {
  /** Its session is opened with these. */
  readonly extras: JsonObject
  /** `history` is what earlier attempts have left in the session. */
  perform(client: Client, sessionId: string, history: readonly Entry[]): Promise<Ending>
}

export interface Workshop extends Site {
  readonly database: Postgres
  readonly residents: Residents
  prepare(request: JobRequest): Promise<PreparedJob>
}

/** The reason of an abort that ends the job. Any other leaves it for the next attempt. */
export class Cancelled extends Error {}

/** The last writer keeps its lease until it has noticed the takeover, or has been silent for long enough. */
async function onceFree<Value>(signal: AbortSignal, lease: () => Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + LEASE_SECONDS * 3000; ; await sleep(200, undefined, { signal })) {
    try {
      return await lease()
    } catch (error) {
      if (!hasCode(error, "busy") || Date.now() > deadline) throw error
    }
  }
}

/** Taking the lease fences the last writer, so the answer stays true. */
async function hasCalledTools({ database: { store } }: Workshop, id: string, signal: AbortSignal): Promise<boolean> {
  const read = Effect.scoped(Effect.andThen(store.lease(id), store.read(id, 0)))
  const entries = await onceFree(signal, () => Effect.runPromise(read))
  return entries.some(
    (entry) => entry.type === "message" && entry.message.role === "assistant" && callsOf(entry.message).length > 0,
  )
}

async function treeFor(shop: Workshop, claim: Claim, signal: AbortSignal): Promise<Tree> {
  const { tree, sessionId, ending, restarts = 0 } = claim.progress
  if (tree && (isHere(tree) || (ending && !tree.base))) return tree
  if (tree && sessionId) {
    const lost = `The job's worker went away, and its files at ${tree.path} are not on ${hostname()}.`
    if ((await hasCalledTools(shop, sessionId, signal)) && !claim.spec.startOver)
      throw new AgentError("failed", `${lost} It had called tools, so it was not run again. --start-over allows that.`)
    const afresh = { tree: undefined, sessionId: undefined, ending: undefined, restarts: restarts + 1 }
    await claim.save(afresh, `${lost} It started over, leaving session ${sessionId}.`)
  }
  const made = await makeTree({ ...shop, signal }, claim.spec.workspace)
  await claim.save({ tree: made })
  return made
}

async function inSession(
  shop: Workshop,
  claim: Claim,
  cwd: string,
  prepared: PreparedJob,
  signal: AbortSignal,
): Promise<Ending> {
  const { residents, database } = shop
  const { hub } = residents
  const resume = claim.progress.sessionId
  const options = { cwd, resume, name: `Job ${claim.id}`, extras: prepared.extras }
  const id = await onceFree(signal, () => residents.open(options))
  const stay = residents.stayOf(id)
  const stop = (): void => void hub.close(id).catch(() => undefined)
  signal.addEventListener("abort", stop)
  try {
    let unsaved: string | undefined
    await hub.subscribe(id, (event) => {
      if (event.type === "turn-unsaved") unsaved = event.error
    })
    await claim.save({ sessionId: id }, resume && `It was taken up again on ${hostname()}.`)
    const history = resume ? await hub.history(id) : []
    signal.throwIfAborted()
    const ending = await prepared.perform(hub, id, history)
    signal.throwIfAborted()
    // A turn that the database or a lost lease cut short says nothing about the job.
    if (unsaved || ending.error?.includes(database.name)) throw new AgentError("storage", unsaved ?? ending.error ?? "")
    const { costUsd } = (await hub.snapshot(id)).info.usage
    return { ...ending, costUsd, text: ending.text && clipMiddle(ending.text, MAX_TEXT) }
  } catch (error) {
    if (residents.stayOf(id)?.id !== stay?.id)
      throw new AgentError("storage", `Session ${id} was closed under its job.`)
    throw error
  } finally {
    signal.removeEventListener("abort", stop)
    await hub.close(id)
  }
}

async function work(shop: Workshop, claim: Claim, signal: AbortSignal): Promise<Ending> {
  signal.throwIfAborted()
  const { path: cwd } = await treeFor(shop, claim, signal)
  if (claim.progress.ending) return claim.progress.ending
  let folder: string | undefined
  const scratch = async (): Promise<string> => {
    folder ??= await scratchFolder(shop, "agent-recipe-")
    return folder
  }
  try {
    const prepared = await shop.prepare({ spec: claim.spec, params: claim.params, cwd, scratch, signal })
    return await inSession(shop, claim, cwd, prepared, signal)
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true })
  }
}

/** Rethrows what is no fault of the job. */
function endingAfter(error: unknown, signal: AbortSignal): Ending {
  if (signal.reason instanceof Cancelled) return { status: "interrupted", error: signal.reason.message }
  signal.throwIfAborted()
  const code = error instanceof AgentError ? error.code : undefined
  if (error instanceof Superseded || code === "storage" || code === "busy") throw error
  return { status: code === "limit" ? "limit" : "failed", error: messageOf(error) }
}

/** Hands back what there is of a result, records the outcome, and only then removes the files. */
export async function conclude(shop: Workshop, claim: Claim, ending: Ending): Promise<JobOutcome> {
  const { tree, restarts, notes = [] } = claim.progress
  const own = tree && isHere(tree) ? tree : undefined
  let delivery: Delivery = {}
  let isKept = false
  if (own?.base) {
    await claim.save({ ending })
    const name = `agent/${claim.id}${restarts ? `-again-${restarts}` : ""}`
    delivery = await deliver(shop, claim.spec.workspace, own, name).catch((error: unknown) => {
      isKept = true
      return {
        problem: `The result could not be handed back, and is in ${own.path} on ${hostname()}. ${messageOf(error)}`,
      }
    })
  }
  const { branch, patch, problem } = delivery
  const failure = problem && { status: "failed" as const, error: [ending.error, problem].filter(Boolean).join(" ") }
  const outcome = { ...ending, ...(failure || {}), branch, notes }
  await claim.finish(outcome, patch)
  if (own && !isKept) await tidy(own).catch(() => undefined)
  return outcome
}

/** Takes a job from wherever it stands to its recorded outcome. Rejects if that is left to another attempt. */
export async function attemptJob(shop: Workshop, claim: Claim, signal: AbortSignal): Promise<JobOutcome> {
  return conclude(shop, claim, await work(shop, claim, signal).catch((error: unknown) => endingAfter(error, signal)))
}
