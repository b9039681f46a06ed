import { basename } from "node:path"
import { type ExtensionEntry, extensionKey } from "@agent/config"
import { AgentError } from "@agent/core"
import { catalog } from "./catalog.ts"
import { splitWords } from "./words.ts"

export type NamedEntry = readonly [name: string, entry: ExtensionEntry]

/** From `NAME=value command args`. It is named after the command. */
export function commandEntry(words: readonly string[]): NamedEntry {
  const start = words.findIndex((word) => !/^\w+=/.test(word))
  const cmd = words[start]
  if (!cmd) throw new AgentError("usage", "An extension needs a command, as in: NAME=value command args")
  const envs = Object.fromEntries(words.slice(0, start).map((word) => word.split(/=(.*)/s)))
  return [basename(cmd), { type: "stdio", cmd, args: words.slice(start + 1), ...(start > 0 && { envs }) }]
}

export function httpAddress(uri: string): URL {
  const url = URL.parse(uri)
  if (url?.protocol === "http:" || url?.protocol === "https:") return url
  throw new AgentError("usage", "The address of an extension must begin with http:// or https://.")
}

/** It is named after the host, port and path. */
export function addressEntry(uri: string): NamedEntry {
  const { hostname, port, pathname } = httpAddress(uri)
  return [[hostname, port, pathname].join("_"), { type: "streamable_http", uri }]
}

/** A name from the catalogue counts only where the user types it, since a file that names a built-in needs no consent. */
export const builtinEntries = (names: string): NamedEntry[] =>
  (names.match(/[^\s,][^,]*/g) ?? []).map((name) => [name, catalog.get(extensionKey(name)) ?? { type: "builtin" }])

/** Two servers are often started by the same command, such as npx. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`
  return free
}

export interface ExtensionFlags {
  readonly commands: readonly string[]
  readonly addresses: readonly string[]
  /** Each may be a list with commas. */
  readonly builtins: readonly string[]
}

export function entriesFromFlags({ commands, addresses, builtins }: ExtensionFlags): Record<string, ExtensionEntry> {
  const entries = new Map(builtins.flatMap(builtinEntries).map(([name, entry]) => [extensionKey(name), entry]))
  const servers = [...commands.map((line) => commandEntry(splitWords(line))), ...addresses.map(addressEntry)]
  for (const [name, entry] of servers) {
    const key = freeName(extensionKey(name), (candidate) => entries.has(candidate))
    entries.set(key, entry)
  }
  return Object.fromEntries(entries)
}
