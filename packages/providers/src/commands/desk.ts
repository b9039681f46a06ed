import { parseArgs } from "node:util"
import { type LoadedSettings, reloadSettings } from "@agent/config"
import { AgentError, type CommandContext, type CommandInfo, type ModelFacts } from "@agent/core"
import { allVendors } from "../choose-provider.ts"
import { type ProviderOptions, type Sources, sourcesOf } from "../session-model.ts"
import { embeddedStatus, type Status, statusOf } from "../status.ts"
import { vendorNamed } from "../vendors/index.ts"

const flagTypes = {
  default: { type: "boolean" },
  star: { type: "boolean" },
  list: { type: "boolean" },
  yes: { type: "boolean" },
  paste: { type: "boolean" },
  new: { type: "boolean" },
  model: { type: "string" },
} as const

type Flags = { readonly [Name in keyof typeof flagTypes]?: Name extends "model" ? string : boolean }

/** What one run of a command works with: its arguments, and the providers as they are now. */
export interface Desk extends CommandContext {
  readonly options: ProviderOptions
  readonly loaded: LoadedSettings
  readonly sources: Sources
  readonly statuses: readonly Status[]
  /** What is wrong with custom-provider files. */
  readonly problems: readonly string[]
  readonly words: readonly string[]
  readonly flags: Flags
  /** Never quotes the arguments, which may hold a key. */
  misuse(): AgentError
}

export async function openDesk(
  info: CommandInfo,
  args: string,
  context: CommandContext,
  options: ProviderOptions,
): Promise<Desk> {
  const misuse = (): AgentError => new AgentError("usage", `Usage: /${info.name} ${info.usage ?? ""}`.trim())
  let parsed: { positionals: string[]; values: Flags }
  try {
    parsed = parseArgs({ args: args.match(/\S+/g) ?? [], options: flagTypes, allowPositionals: true })
  } catch {
    throw misuse()
  }
  if (Object.keys(parsed.values).some((flag) => !info.usage?.includes(`--${flag}`))) throw misuse()

  const loaded = await reloadSettings(options, context.session.cwd)
  const sources = sourcesOf(options, loaded)
  const [{ vendors, problems }, held] = await Promise.all([allVendors(sources), sources.store.names()])
  const statuses = vendors.map((vendor) => statusOf(vendor, sources, held))
  if (options.embedded) statuses.push(await embeddedStatus(options.embedded))
  const { positionals: words, values: flags } = parsed
  return { ...context, options, loaded, sources, statuses, problems: Object.values(problems), words, flags, misuse }
}

export function findStatus({ statuses }: Desk, name: string): Status | undefined {
  const id =
    vendorNamed(
      name,
      statuses.flatMap(({ vendor }) => vendor ?? []),
    )?.id ?? name.toLowerCase()
  return statuses.find((status) => status.id === id)
}

/** The error leaves `name` out, since a key may have been typed in its place. */
export function statusNamed(desk: Desk, name: string): Status {
  const status = findStatus(desk, name)
  if (status) return status
  const known = `There is no such provider. The providers are: ${desk.statuses.map(({ id }) => id).join(", ")}.`
  throw new AgentError("usage", [known, ...desk.problems].join(" "))
}

export const currentModel = ({ session }: Desk): Promise<ModelFacts | undefined> =>
  session.model().catch(() => undefined)
