import { basename, dirname, join } from "node:path"
import { waitForFileLock } from "@agent/config"

/** Runs `work` as the only one to change `folder`. A killed download never blocks the next. */
export async function withLock<Result>(
  folder: string,
  waiting: { readonly signal: AbortSignal; onWait(): void },
  work: () => Promise<Result>,
): Promise<Result> {
  const release = await waitForFileLock(join(dirname(folder), ".locks", basename(folder)), waiting)
  return work().finally(release)
}
