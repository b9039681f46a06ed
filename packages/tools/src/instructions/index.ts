import { homedir } from "node:os"
import { dirname, join } from "node:path"
import { type Environment, repositoryRoot } from "@agent/config"
import { type Feature, isInside, type SessionContext } from "@agent/core"
import { ancestry } from "../files/paths.ts"
import { Reading, warn } from "./reading.ts"
import { subfolderInstructions } from "./subfolders.ts"

const FILE_NAMES = ["AGENTS.md", ".goosehints", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]

export interface InstructionOptions {
  /** Holds `.agents/` and `.claude/`. The user's home folder by default. */
  readonly home?: string
  /** `.config/agent` in `home` by default. */
  readonly configFolder?: string
  /** `goose` beside `configFolder` by default. */
  readonly gooseFolder?: string
  /** Its `CONTEXT_FILE_NAMES`, a JSON list, takes the place of the usual names. Left out, it is `process.env`. */
  readonly env?: Environment
  /** Variables from the user's settings, which `env` wins over. */
  readonly variables?: Environment
}

function fileNames(session: SessionContext, given: string | undefined): readonly string[] {
  if (!given?.trim()) return FILE_NAMES
  try {
    const names: unknown = JSON.parse(given)
    if (Array.isArray(names) && names.every((name) => typeof name === "string" && name)) return names
  } catch {
    // It gets the same warning as JSON of another shape.
  }
  warn(session, 'CONTEXT_FILE_NAMES is ignored: expected a JSON list such as ["AGENTS.md"].')
  return FILE_NAMES
}

/** Puts the user's and the project's instruction files into the system prompt, the most specific last. */
export function projectInstructions(options: InstructionOptions = {}): Feature {
  const { home = homedir(), configFolder = join(home, ".config", "agent"), env = process.env, variables } = options
  const { gooseFolder = join(dirname(configFolder), "goose") } = options
  return (session) => {
    const names = fileNames(session, env.CONTEXT_FILE_NAMES ?? variables?.CONTEXT_FILE_NAMES)
    const inConfig = names === FILE_NAMES ? FILE_NAMES.slice(0, 2) : names
    const userFiles = [
      ...[configFolder, gooseFolder].flatMap((folder) => inConfig.map((name) => join(folder, name))),
      ...(names.includes("AGENTS.md") ? [join(home, ".agents", "AGENTS.md")] : []),
      ...(names.includes("CLAUDE.md") ? [join(home, ".claude", "CLAUDE.md")] : []),
    ]
    /** A reading that has been through the files of the system prompt. */
    function fromTheTop(): { reading: Reading; text: string } {
      const project = repositoryRoot(session.cwd) ?? session.cwd
      const reading = new Reading(session, project, names)
      const folders = ancestry(session.cwd).filter((folder) => isInside(project, folder))
      const sections = [
        ...userFiles.flatMap((path) => reading.userFile(path)),
        ...folders.reverse().flatMap((folder) => reading.folder(folder)),
      ]
      return { reading, text: sections.join("\n\n") }
    }
    return {
      name: "instructions",
      prompt: () => fromTheTop().text || undefined,
      ...subfolderInstructions(session, names, () => fromTheTop().reading),
    }
  }
}
