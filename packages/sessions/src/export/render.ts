import { renameSync, rmSync, statSync, writeFileSync } from "node:fs"
import { extname } from "node:path"
import { type Environment, openSecrets, pathsOf, profileNames, providerKeys } from "@agent/config"
import { AgentError, hideSecrets, mapStrings, messageOf, realPath } from "@agent/core"
import { toYaml } from "../yaml.ts"
import { toLegacyLog } from "./legacy-log.ts"
import { toMarkdown } from "./markdown.ts"
import { exportedSession, type WholeSession } from "./session.ts"

export type ExportFormat = "markdown" | "json" | "jsonl" | "yaml"

const FORMATS: Readonly<Record<string, ExportFormat>> = { ".json": "json", ".yaml": "yaml", ".yml": "yaml" }

export const formatOf = (file = ""): ExportFormat => FORMATS[extname(file).toLowerCase()] ?? "markdown"

export const toJson = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`

/**
 * The values that must not leave the machine, of every profile, since a session may have run in any. A keyring that
 * cannot be read is no reason to refuse an export.
 */
export async function keysToHide(env: Environment): Promise<string[]> {
  const stored: PromiseSettledResult<string | undefined>[] = []
  for (const profile of profileNames(pathsOf(env))) {
    const secrets = openSecrets({ env, profile })
    stored.push(...(await Promise.allSettled((await secrets.names()).map((name) => secrets.get(name)))))
  }
  return [...providerKeys(env), ...stored.flatMap((each) => (each.status === "fulfilled" && each.value) || [])]
}

export async function renderExport(
  whole: WholeSession,
  format: ExportFormat,
  keys: readonly string[],
): Promise<string> {
  const hidden = mapStrings(whole, (text) => hideSecrets(text, keys))
  if (format === "markdown") return toMarkdown(hidden)
  return { json: toJson, jsonl: toLegacyLog, yaml: toYaml }[format](exportedSession(hidden))
}

/** For its owner alone, whatever file it replaces. A failure leaves that file as it was. */
export function savePrivately(path: string, text: string): void {
  const target = realPath(path)
  const draft = `${target}.${process.pid}.new`
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      writeFileSync(path, text)
      return
    }
    try {
      writeFileSync(draft, text, { mode: 0o600, flag: "wx" })
      renameSync(draft, target)
    } finally {
      rmSync(draft, { force: true })
    }
  } catch (error) {
    throw new AgentError("failed", `Could not write ${path}: ${messageOf(error).split(",")[0]}.`)
  }
}
