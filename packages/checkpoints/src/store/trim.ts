import { readdirSync, statSync } from "node:fs"
import { rename, rm } from "node:fs/promises"
import { join } from "node:path"
import { SIZES_FILE, sizesOf } from "./generation.ts"
import type { IsNeeded } from "./needed.ts"
import { pacer } from "./pace.ts"

export const GENERATION_NAME = /^[0-9a-f]{16}-\d+-[0-9a-f]{8}$/
export const UNFINISHED = ".part"

const MAX_GENERATIONS = 2000
/** Longer than any snapshot may take, so what is this old belongs to a process that died. */
export const ABANDONED_AFTER_MS = 10 * 60_000

const timeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0

export const ageOf = (file: string): number => Date.now() - timeOf(file)

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true })

export interface Trimming {
  readonly maxBytes: number
  readonly inUse: readonly string[]
  /** Asked only when something has to go. */
  needed(): Promise<IsNeeded>
}

/**
 * Clears what dead processes left, then deletes the least recently used generations that nobody needs, until the store
 * fits. Resolves with the bytes that remain.
 */
export async function trim(store: string, { maxBytes, inUse, needed }: Trimming): Promise<number> {
  const pace = pacer()
  const generations: { name: string; lastUsed: number; bytes: number }[] = []
  for (const name of readdirSync(store)) {
    await pace()
    const folder = join(store, name)
    if (GENERATION_NAME.test(name)) {
      const bytes = sizesOf(folder).reduce((sum, size) => sum + size, 0)
      generations.push({ name, bytes, lastUsed: timeOf(join(folder, SIZES_FILE)) })
      const lock = join(folder, "index.lock")
      if (statSync(lock, { throwIfNoEntry: false }) && ageOf(lock) > ABANDONED_AFTER_MS) await remove(lock)
    } else if (name.endsWith(UNFINISHED) && ageOf(folder) > ABANDONED_AFTER_MS) await remove(folder)
  }
  let total = generations.reduce((sum, { bytes }) => sum + bytes, 0)
  let count = generations.length
  let isNeeded: IsNeeded | undefined
  for (const generation of generations.sort((a, b) => a.lastUsed - b.lastUsed)) {
    if (total <= maxBytes && count <= MAX_GENERATIONS) break
    const { name, bytes } = generation
    isNeeded ??= await needed()
    if (inUse.includes(name) || isNeeded(generation)) continue
    // Renamed first, so that nobody finds half of one. If that fails, another process is deleting it.
    const doomed = join(store, name + UNFINISHED)
    await rename(join(store, name), doomed).then(
      () => remove(doomed),
      () => undefined,
    )
    total -= bytes
    count -= 1
  }
  return total
}
