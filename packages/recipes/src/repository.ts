import { execFile } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { type Environment, pathsOf } from "@agent/config"
import { shallowClone, withoutUrlCredentials } from "@agent/config/clone"
import { AgentError, messageOf, realPath } from "@agent/core"

const CLONE_MS = 120_000
const KEPT_MS = 30 * 86_400_000

/** A folder's time is that of its last use. */
function deleteUnused(cache: string): void {
  for (const folder of readdirSync(cache).map((name) => join(cache, name))) {
    const usedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs
    if (usedAt !== undefined && Date.now() - usedAt > KEPT_MS) rmSync(folder, { recursive: true, force: true })
  }
}

/** Resolves with a folder of the latest commit. Each commit has its own, so none changes under a running recipe. */
export async function fetchRepository(repository: string, env: Environment, signal?: AbortSignal): Promise<string> {
  const url = /^\w[\w.-]*\/[\w.-]+$/.test(repository) ? `https://github.com/${repository}` : repository
  const cache = join(pathsOf(env).state, "recipe-repositories")
  mkdirSync(cache, { recursive: true, mode: 0o700 })
  const clone = mkdtempSync(join(cache, "clone-"))
  const cloning = shallowClone(url, ".", env)
  async function git(...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)("git", args, {
      cwd: clone,
      env: cloning.env,
      timeout: CLONE_MS,
      signal,
    })
    return stdout.trim()
  }
  try {
    await git(...cloning.args)
    const folder = join(cache, await git("rev-parse", "HEAD"))
    rmSync(join(clone, ".git"), { recursive: true })
    try {
      renameSync(clone, folder)
    } catch (error) {
      if (!existsSync(folder)) throw error
    }
    utimesSync(folder, new Date(), new Date())
    deleteUnused(cache)
    return realPath(folder)
  } catch (error) {
    const reason = (error as { stderr?: string }).stderr?.trim().split("\n")[0] || messageOf(error)
    throw new AgentError("failed", withoutUrlCredentials(`Could not fetch the recipes of ${repository}: ${reason}`))
  } finally {
    rmSync(clone, { recursive: true, force: true })
  }
}
