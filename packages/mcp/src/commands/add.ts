import { isDeepStrictEqual } from "node:util"
import { type ExtensionEntry, extensionKey, isSecretName, openSecrets, type Secrets } from "@agent/config"
import { AgentError, type CommandContext } from "@agent/core"
import { catalog } from "../entries/catalog.ts"
import { standsFor } from "../entries/gather.ts"
import { ownSecret } from "../entries/resolve.ts"
import { saveEntry } from "../entries/save.ts"
import { addressEntry, builtinEntries, commandEntry, freeName, type NamedEntry } from "../entries/typed.ts"
import { splitWords } from "../entries/words.ts"
import type { ExtensionSet } from "../extension-set.ts"
import type { Handler } from "./index.ts"
import { outcome, whatRuns } from "./status.ts"

export function secretsOf({ surroundings: { options } }: ExtensionSet): Secrets {
  return openSecrets({ env: options.env, profile: options.loaded.profile })
}

const typedEntry = (words: readonly string[]): NamedEntry =>
  words.length === 1 && words[0]?.includes("://") ? addressEntry(words[0]) : commandEntry(words)

/** What does not start is not kept, unless signing in or storing a secret would help. */
async function startForSession(
  entries: readonly NamedEntry[],
  set: ExtensionSet,
  context: CommandContext,
): Promise<string> {
  for (const [key, entry] of entries) set.override(key, entry)
  await set.reload()
  const started = entries.map(([key]) => set.get(key))
  const report = await outcome(set, started, context)
  const failed = started.filter(({ state }) => state === "failed")
  if (failed.length === 0) return report
  for (const { key, declared } of failed) if (!("env_keys" in declared.entry)) set.override(key, undefined)
  await set.reload()
  throw new AgentError("failed", report)
}

export const extension: Handler = (args, set, context) => {
  const [name, entry] = typedEntry(splitWords(args))
  const isAnothers = (key: string): boolean => !isDeepStrictEqual(set.find(key)?.declared.entry ?? entry, entry)
  return startForSession([[freeName(extensionKey(name), isAnothers), entry]], set, context)
}

export const builtin: Handler = async (args, set, context) => {
  const entries = builtinEntries(args).map(([name, entry]): NamedEntry => {
    const [key, own] = [extensionKey(name), set.find(name)?.declared]
    return [key, standsFor(key, entry, own) ? { ...own.entry, enabled: true } : entry]
  })
  if (entries.length > 0) return startForSession(entries, set, context)
  const rows = [...Object.entries(set.surroundings.sources.builtins?.() ?? {}), ...catalog].map(
    ([name, { description = "" }]) => [name, set.find(name)?.isEnabled ? "yes" : "", description],
  )
  return {
    view: { kind: "table", title: "Enable with /builtin <name,…>", columns: ["Name", "Enabled", "Description"], rows },
  }
}

/** Values with a secret's name go into the store, and the file gets their names. */
async function withSecretsStored(key: string, entry: ExtensionEntry, store: Secrets): Promise<ExtensionEntry> {
  if (entry.type !== "stdio" || !entry.envs) return entry
  const variables = Object.entries(entry.envs)
  const secret = variables.filter(([name, value]) => isSecretName(name) && !value.includes("${"))
  for (const [name, value] of secret) await store.set(ownSecret(key, name), value)
  const envs = Object.fromEntries(variables.filter((variable) => !secret.includes(variable)))
  return { ...entry, envs, env_keys: secret.map(([name]) => name) }
}

const OWN = "+"

/** Asks for the words that would have followed `/mcp add`. */
async function askWhatToAdd(set: ExtensionSet, { select, input }: CommandContext): Promise<string[]> {
  const builtins = Object.entries(set.surroundings.sources.builtins?.() ?? {}).filter(([, { tools }]) => tools)
  const known = [...catalog, ...builtins].filter(([name]) => !set.find(name))
  const chosen = await select("Add which extension?", [
    { value: OWN, label: "Your own server", detail: "A command to run, or an address" },
    ...known.map(([value, { description = "" }]) => ({ value, label: value, detail: description })),
  ])
  if (chosen !== OWN) return [chosen]
  const name = (await input("Its name:")).trim()
  const words = splitWords(await input("Its address, or [NAME=value…] command [args…]:"))
  if (!name || words.length === 0)
    throw new AgentError("usage", "An extension needs a name, and an address or a command.")
  return [name, ...words]
}

/** `/mcp add [name] [address | command…]`. A name alone is a built-in, or one from the catalogue. */
export async function add(words: readonly string[], set: ExtensionSet, context: CommandContext): Promise<string> {
  const isConfirmed = words.length === 2 && words.includes("--yes")
  const typed = isConfirmed ? words.filter((word) => word !== "--yes") : words
  const [given = "", ...rest] = typed.length > 0 ? typed : await askWhatToAdd(set, context)
  const key = extensionKey(given)
  const { userConfigFile } = set.surroundings.options.loaded
  if (set.find(key)) throw new AgentError("usage", `There is already an extension ${key}. /mcp ${key} shows it.`)
  const isBuiltin = Object.hasOwn(set.surroundings.sources.builtins?.() ?? {}, key)
  const named: ExtensionEntry | undefined = isBuiltin ? { type: "builtin" } : catalog.get(key)
  const entry = rest.length > 0 ? typedEntry(rest[0] === "--" ? rest.slice(1) : rest)[1] : named
  if (!entry)
    throw new AgentError(
      "usage",
      "That is not in /mcp catalog. Add your own with /mcp add <name> <address or command>.",
    )
  if (rest.length === 0 && !isBuiltin) {
    const title =
      entry.type === "stdio" ? "Every session will run, outside the sandbox" : "Every session will connect to"
    context.show({ kind: "code", title, language: "bash", text: whatRuns(entry) })
    if (!isConfirmed && !(await context.confirm(`Add ${key}?`))) return "Nothing was added."
  }
  await saveEntry(userConfigFile, key, { enabled: true, ...(await withSecretsStored(key, entry, secretsOf(set))) })
  return `Saved ${key} in ${userConfigFile}.\n${await outcome(set, await set.reload(), context)}`
}
