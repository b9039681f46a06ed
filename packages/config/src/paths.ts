import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, isAbsolute, join, resolve } from "node:path"
import type { Environment } from "./provider-keys.ts"

export interface Paths {
  readonly home: string
  readonly config: string
  readonly data: string
  readonly state: string
  readonly configFile: string
  readonly sessionsFile: string
  readonly logs: string
}

export function pathsOf(env: Environment): Paths {
  const home = env.HOME || homedir()
  const folder = (name: string, variable: string, usual: string): string => {
    if (env.AGENT_HOME) return resolve(env.AGENT_HOME, name)
    // The XDG specification says to ignore a relative path.
    const base = env[variable]
    return join(base && isAbsolute(base) ? base : join(home, usual), "agent")
  }
  const config = folder("config", "XDG_CONFIG_HOME", ".config")
  const data = folder("data", "XDG_DATA_HOME", ".local/share")
  const state = folder("state", "XDG_STATE_HOME", ".local/state")
  return {
    home,
    config,
    data,
    state,
    configFile: join(config, "config.yaml"),
    sessionsFile: join(data, "sessions.db"),
    logs: join(state, "logs"),
  }
}

/** The nearest folder that holds `.git`, which in a worktree or a submodule is a file. */
export function repositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder
  return dirname(folder) === folder ? undefined : repositoryRoot(dirname(folder))
}

/** A path as somebody typed it, which may be relative or start with `~`, made absolute. */
export const pathFrom = (typed: string, { cwd, home }: { readonly cwd: string; readonly home: string }): string =>
  resolve(
    cwd,
    typed.replace(/^~(?=\/|$)/, () => home),
  )
