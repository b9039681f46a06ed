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
  /** goose's own folders, which `AGENT_HOME` does not move. */
  readonly goose: { readonly config: string; readonly data: string }
}

export function pathsOf(env: Environment): Paths {
  const home = env.HOME || homedir()
  const base = (variable: string, usual: string): string => {
    // The XDG specification says to ignore a relative path.
    const moved = env[variable]
    return moved && isAbsolute(moved) ? moved : join(home, usual)
  }
  const ours = (name: string, within: string): string =>
    env.AGENT_HOME ? resolve(env.AGENT_HOME, name) : join(within, "agent")
  const [configBase, dataBase] = [base("XDG_CONFIG_HOME", ".config"), base("XDG_DATA_HOME", ".local/share")]
  const [config, data] = [ours("config", configBase), ours("data", dataBase)]
  const state = ours("state", base("XDG_STATE_HOME", ".local/state"))
  return {
    home,
    config,
    data,
    state,
    configFile: join(config, "config.yaml"),
    sessionsFile: join(data, "sessions.db"),
    logs: join(state, "logs"),
    goose: { config: join(configBase, "goose"), data: join(dataBase, "goose") },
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
