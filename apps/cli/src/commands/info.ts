import {
  configJsonSchema,
  DEFAULT_PROFILE,
  describeSettings,
  loadSettings,
  openSecrets,
  pathsOf,
  providerKeys,
  providerKeyVariables,
  redact,
} from "@agent/config"
import { realPath } from "@agent/core"
import { databaseUrlOf } from "@agent/sessions"
import * as Command from "effect/cli/Command"
import { printLine, printWarning } from "../printable.ts"
import { version } from "../version.ts"
import { settingFlags, switchFlag } from "./flags.ts"
import { handler } from "./handler.ts"

type Row = readonly [name: string, value: string]

function printSection(title: string, rows: readonly Row[]): void {
  printLine(title)
  for (const [name, value] of rows) printLine(`  ${`${name}:`.padEnd(23)} ${value}`)
  if (rows.length === 0) printLine("  none")
}

async function printSettings(profile: string | undefined): Promise<void> {
  const { env } = process
  const loaded = await loadSettings({ env, cwd: realPath(process.cwd()), profile })
  for (const warning of loaded.warnings) printWarning(warning)
  const secrets = openSecrets({ env, profile: loaded.profile })
  printSection("\nProfile", [
    ["Name", loaded.profile ?? DEFAULT_PROFILE],
    ["Defaults", loaded.userConfigFile],
    ["Secrets", await secrets.where()],
  ])
  const settings = describeSettings(loaded, profile ? { profile } : {}, env).filter(({ value }) => value !== undefined)
  printSection(
    "\nSettings",
    settings.map(({ name, value, sources }) => [name, `${value}  (${sources.join(", ")})`]),
  )
  printSection(
    "\nEnabled extensions",
    Object.entries(loaded.settings.extensions ?? {})
      .filter(([, { enabled }]) => enabled !== false)
      .map(([key, { type }]) => [key, type ?? "from a plugin or .mcp.json"]),
  )
  // The rest of the environment is other programs' business, and may hold their secrets.
  const ours = Object.keys(env).filter(
    (name) => /^(AGENT|GOOSE)_|^[A-Z]+_(HOST|BASE_URL|BASE_PATH)$/.test(name) || name in loaded.variables,
  )
  const variable = (name: string, value: string | undefined, from: string): Row => [
    name,
    `${redact({ [name]: value }, providerKeys(env))[name]}  (${from})`,
  ]
  printSection("\nVariables", [
    ...Object.entries(loaded.variables).map(([name, value]) => variable(name, value, "config file")),
    ...ours.sort().map((name) => variable(name, env[name], "environment")),
  ])
  printSection("\nKeys", [
    ...providerKeyVariables.filter((name) => env[name]).map((name): Row => [name, "set in the environment"]),
    ...(await Promise.all(
      (await secrets.names()).map(async (name): Promise<Row> => [name, `stored in ${await secrets.where(name)}`]),
    )),
  ])
}

const flags = {
  verbose: switchFlag("verbose", "Show the profile, settings, extensions, variables and key names too", "v"),
  schema: switchFlag("schema", "Print only the JSON Schema of config.yaml"),
  profile: settingFlags.profile,
}

async function printInfo({ verbose, schema, profile }: Command.Command.Config.Infer<typeof flags>): Promise<undefined> {
  if (schema) return void printLine(JSON.stringify(configJsonSchema(), null, 2))
  const paths = pathsOf(process.env)
  printSection("agent", [
    ["Version", version],
    ["Node", process.versions.node],
    ["Config file", paths.configFile],
    ["Sessions", databaseUrlOf(process.env) ? "PostgreSQL, at AGENT_DATABASE_URL" : paths.sessionsFile],
    ["Logs", paths.logs],
  ])
  if (verbose) await printSettings(profile)
}

export const command = Command.make("info", flags, (values) => handler(() => printInfo(values))).pipe(
  Command.withDescription("Show the version and where things are kept"),
)
