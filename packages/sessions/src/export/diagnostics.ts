import { existsSync } from "node:fs"
import { arch, platform, release } from "node:os"
import { join } from "node:path"
import { type Paths, readTextFile, redact } from "@agent/config"
import { frozenSections, messageOf, type SessionInfo, stateAfter } from "@agent/core"
import { activityOf } from "./activity.ts"
import { exportedSession, type WholeSession } from "./session.ts"

const MAX_FILE_BYTES = 20_000_000
const MAX_CONFIG_CHARACTERS = 256 * 1024
const MAX_LOG_BYTES = 200_000_000

export interface DiagnosticsOptions {
  readonly paths: Paths
  readonly version: string
  readonly keys: readonly string[]
  /** Those that the settings were read from. */
  readonly configFiles: readonly string[]
  /** The names of those that the settings enable. */
  readonly extensions: readonly string[]
  /** The scheduled jobs, each with the path of its recipe. */
  jobs(): Promise<readonly { readonly recipe: string }[]>
}

export const systemFacts = (version: string, { model }: SessionInfo): object => ({
  app_version: version,
  node_version: process.versions.node,
  os: platform(),
  os_version: release(),
  architecture: arch(),
  provider: model?.provider ?? null,
  model: model?.id ?? null,
})

/** goose's report. Each text is redacted before it is cut, since half a secret would not be recognised. */
export async function diagnostics(whole: WholeSession, options: DiagnosticsOptions): Promise<object> {
  const { paths, version, keys, extensions } = options
  const errors: { path: string; message: string }[] = []
  const noteAbout =
    (path: string) =>
    (error: unknown): undefined =>
      void errors.push({ path, message: messageOf(error) })
  const read = (path: string): Promise<string | undefined> =>
    readTextFile(path, MAX_FILE_BYTES).then((text) => redact(text, keys), noteAbout(path))
  async function configAt(path: string): Promise<object> {
    const text = await read(path)
    const configYaml = text?.slice(0, MAX_CONFIG_CHARACTERS) ?? null
    return { configPath: path, configYaml, truncated: (text?.length ?? 0) > MAX_CONFIG_CHARACTERS }
  }
  const otherFiles = options.configFiles.filter((file) => file !== paths.configFile && existsSync(file))
  const readLog = (path: string): Promise<string | undefined> =>
    readTextFile(path, MAX_LOG_BYTES).catch(noteAbout(path))
  const sections = Object.entries(frozenSections(stateAfter(whole.path)))
  const jobs = await options.jobs().catch(noteAbout("schedule"))
  const recipes = (jobs ?? []).map(async ({ recipe: path }) => ({
    path,
    content: (await read(path))?.slice(0, MAX_CONFIG_CHARACTERS) ?? null,
  }))
  return {
    schemaVersion: 1,
    generatedAt: new Date().toISOString(),
    level: "full",
    system: { ...systemFacts(version, whole.info), enabled_extensions: extensions },
    config: { ...(await configAt(paths.configFile)), otherFiles: await Promise.all(otherFiles.map(configAt)) },
    extensions: { enabled: extensions },
    session: redact(exportedSession(whole), keys),
    logs: await activityOf(whole.info, join(paths.state, "audit"), readLog, (record) => redact(record, keys)),
    prompts: sections.flatMap(([name, content]) => (content ? { name, content: redact(content, keys) } : [])),
    schedule: jobs ? redact(jobs, keys) : null,
    scheduledRecipes: await Promise.all(recipes),
    errors,
  }
}
