import {
  type Environment,
  loadUserFile,
  openSecrets,
  pathFrom,
  pathsOf,
  redactText,
  type Settings,
} from "@agent/config"
import { messageOf } from "@agent/core"
import { type Field, type Service, ServiceError, type Values } from "./service.ts"

export type Entries = NonNullable<Settings["channels"]>
export type Entry = Entries[string]

/** The user's own file alone: a project must not choose who commands the agent, or where a token is sent. */
export const readEntries = async (env: Environment): Promise<Entries> =>
  (await loadUserFile(pathsOf(env))).channels ?? {}

export const secretName = (service: Service, field: Field): string =>
  `${service.id}_CHANNEL_${field.name}`.toUpperCase()

export const isEnabled = (entry: Entry | undefined): entry is Entry => entry !== undefined && entry.enabled !== false

export const allowedIn = ({ allow_from = [] }: Entry = {}): string[] =>
  [allow_from].flat().map((id) => String(id).toLowerCase())

export function folderIn({ folder }: Entry, env: Environment): string | undefined {
  const { home } = pathsOf(env)
  return typeof folder === "string" ? pathFrom(folder, { cwd: home, home }) : undefined
}

/** Beside the service's own fields. */
const COMMON: Readonly<Record<string, (value: unknown) => boolean>> = {
  enabled: (value) => typeof value === "boolean",
  pairing: (value) => typeof value === "boolean",
  folder: (value) => typeof value === "string",
  allow_from: (value) => typeof value !== "boolean",
}

/** The service's fields, from the config file and the stored secrets. */
export async function valuesOf(service: Service, entry: Entry, env: Environment): Promise<Values> {
  const values: Record<string, string | undefined> = {}
  for (const [key, value] of Object.entries(entry)) {
    const field = service.fields.find(({ name }) => name === key)
    const where = `channels.${service.id}.${key} in config.yaml`
    if (field?.secret) throw new ServiceError("setup", `${where} is a secret, and is not read from there`)
    if (field && typeof value === "string") values[key] = value
    else if (!COMMON[key]?.(value)) throw new ServiceError("setup", `${where} is not a setting, or has a wrong value`)
  }
  for (const field of service.fields) {
    if (field.secret) values[field.name] = await openSecrets({ env }).get(secretName(service, field))
    if (field.question && !values[field.name]) throw new ServiceError("setup", `its ${field.name} is missing`)
  }
  return values
}

export const secretsIn = (service: Service, values: Values): string[] =>
  service.fields.flatMap(({ name, secret }) => (secret && values[name]) || [])

/** Fit for a log. A password may be shorter than what `redactText` takes for a secret. */
export function describeError(error: unknown, secrets: readonly string[]): string {
  const text = secrets.reduce((said, secret) => said.replaceAll(secret, "[redacted]"), messageOf(error))
  return redactText(text, []).replace(/\s+/g, " ").slice(0, 300).replace(/\.$/, "")
}
