import type { Feature } from "@agent/core"
import { type HostedEngine, type Hosting, startHostedEngine } from "@agent/standard/host"
import { settingsFromFlags } from "../commands/flags.ts"
import { printWarning } from "../printable.ts"
import { release } from "../version.ts"
import type { HostFlags } from "./flags.ts"

/** The engine behind `acp`, `serve` and `desktop`. */
export function startHost(
  { settings, trust, scheduler }: HostFlags,
  { features, start }: Pick<Hosting, "start"> & { readonly features?: readonly Feature[] } = {},
): Promise<HostedEngine> {
  const options = { flags: settingsFromFlags(settings), trust, release, features }
  return startHostedEngine(options, { scheduler, start, warn: printWarning })
}
