import { readdirSync, statSync } from "node:fs"
import { join, posix, relative } from "node:path"
import { type Environment, pathsOf, readTextFile } from "@agent/config"
import { AgentError, isInside, messageOf, realPath, type SessionContext } from "@agent/core"
import { isGuarded } from "../diff/collect.ts"
import { type Check, parseCheck } from "./check.ts"

export const MAX_INSTRUCTION_BYTES = 1_000_000

export interface Discovered {
  /** By name. */
  readonly checks: readonly Check[]
  readonly warnings: readonly string[]
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

const checkFiles = (folder: string): string[] =>
  (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".md") && !name.startsWith(".") && name.toLowerCase() !== "readme.md")
    .sort()
    .map((name) => join(folder, name))
    .filter((path) => !isFolder(path))

/** The root and every folder above a changed file, strongest first: the deepest, and then by the alphabet. */
function scopesOf(paths: readonly string[]): string[] {
  const scopes = new Set<string>()
  for (const path of paths) {
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) scopes.add(folder)
  }
  const depth = (scope: string): number => scope.split("/").length
  return [...[...scopes].sort().sort((a, b) => depth(b) - depth(a)), ""]
}

export async function discoverChecks(
  session: SessionContext,
  env: Environment,
  root: string,
  changed: readonly string[],
): Promise<Discovered> {
  const found = new Map<string, Check>()
  const warnings: string[] = []
  const add = (check: Check): unknown => found.has(check.name) || found.set(check.name, check)

  /** What a repository's link points at would otherwise go to the model. */
  async function read(path: string): Promise<string | undefined> {
    const text = await readTextFile(path, MAX_INSTRUCTION_BYTES)
    const real = realPath(path)
    if (text === undefined || (isInside(realPath(root), real) && !isGuarded(session, real))) return text
    throw new AgentError("usage", `${relative(root, path)} is guarded, or is a link that leaves ${root}.`)
  }

  for (const scope of scopesOf(changed)) {
    const folder = join(root, scope, ".agents")
    if (!isFolder(folder)) continue
    for (const path of checkFiles(join(folder, "checks")))
      add(parseCheck((await read(path)) ?? "", relative(root, path), scope))
    const body = (await read(join(folder, "REVIEW.md")))?.trim()
    const name = scope ? `repo-rules:${scope}` : "repo-rules"
    if (body) add({ name, file: posix.join(scope, ".agents/REVIEW.md"), body, scope })
  }

  const { home, config, goose } = pathsOf(env)
  const usualGoose = pathsOf({ HOME: home }).goose
  const personal = [...new Set([config, goose.config, usualGoose.config, join(home, ".config/agents")])]
  for (const path of personal.flatMap((folder) => checkFiles(join(folder, "checks")))) {
    try {
      add(parseCheck((await readTextFile(path, MAX_INSTRUCTION_BYTES)) ?? "", path))
    } catch (error) {
      warnings.push(`Skipped a personal check. ${messageOf(error)}`)
    }
  }
  return { checks: [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), warnings }
}
