import { existsSync } from "node:fs"
import { join } from "node:path"
import type { FeatureOptions } from "@agent/config"

/** A checkout that one subagent has to itself. */
export interface Checkout {
  readonly cwd: string
  readonly path: string
  readonly branch: string
  /** Removes it unless it holds work. Resolves with that work, a line for each file or commit. */
  leave(): Promise<readonly string[]>
}

export interface SubagentParts {
  /** Left out, there are no worktrees. */
  readonly openCheckout?: ((cwd: string) => Promise<Checkout>) | undefined
}

export interface AgentFolder {
  readonly path: string
  /** The project that its files may not lead out of. The user's own have none. */
  readonly boundary?: string
}

/** Those that exist, strongest first. */
export function agentFolders({ loaded: { project }, paths }: FeatureOptions): AgentFolder[] {
  const within = (base: string): string[] => [".agents", ".claude", ".goose"].map((name) => join(base, name, "agents"))
  const ofProject = project.folders.filter((folder) => folder !== paths.home).reverse()
  const ofUser = [...within(paths.home), join(paths.config, "agents"), join(paths.goose.config, "agents")]
  return [
    ...ofProject.flatMap(within).map((path) => ({ path, boundary: project.root })),
    ...ofUser.map((path) => ({ path })),
  ].filter(({ path }) => existsSync(path))
}
