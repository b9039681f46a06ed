import { readdirSync } from "node:fs"
import { basename, join } from "node:path"
import { type Assignment, type DelegateSource, readTextFile } from "@agent/config"
import { splitFrontMatter } from "@agent/config/front-matter"
import { isInside, messageOf, oneLine, realPath, type SpawnOptions } from "@agent/core"
import type { AgentFolder } from "./options.ts"

/** What an agent file can ask for beyond a sub-recipe. None of it can loosen the parent's rules. */
export interface Terms extends Assignment, Pick<SpawnOptions, "tools" | "exceptTools" | "readOnly"> {
  readonly worktree?: boolean
}

export interface Source extends DelegateSource {
  assign(...args: Parameters<DelegateSource["assign"]>): Promise<Terms>
}

const MAX_BYTES = 1_000_000
/** People write `description: Use when: …`, which Claude Code takes and YAML does not. */
const PROSE_WITH_COLON = /^([\w-]+):[ \t]+(?=.*:(?: |$))([^\s"'[{>|].*)$/gm
/** These name no model at any provider. */
const MODEL_ALIASES = ["inherit", "sonnet", "opus", "haiku"]
const CLAUDE_TOOLS = new Map([
  ["bash", ["shell", "tasks"]],
  ["multiedit", ["edit"]],
  ["grep", ["search"]],
  ["glob", ["search"]],
  ["ls", ["search"]],
  ["todowrite", ["todo"]],
  ["webfetch", ["web_fetch"]],
  ["websearch", ["web_search"]],
  ["skill", ["load_skill"]],
])

function toolsNamed(name: string): string[] {
  const ofServer = /^mcp__(.+)/.exec(name)?.[1]
  if (ofServer) return [ofServer.includes("__") ? ofServer : `${ofServer}__*`]
  return CLAUDE_TOOLS.get(name.toLowerCase()) ?? [name.includes("__") ? name : name.toLowerCase()]
}

function namesIn(key: string, value: unknown): string[] | undefined {
  if (value === undefined || value === "") return undefined
  const items = [value].flat()
  if (items.some((item) => typeof item !== "string")) throw new Error(`its ${key} is not a list of names`)
  return items.join(",").match(/[^\s,(]+(?:\([^)]*\))?/g) ?? []
}

export async function parseSpecialist(text: string, file: string): Promise<Source> {
  const { head, body = "" } = splitFrontMatter(text) ?? {}
  if (head === undefined) throw new Error("it has no front matter between two lines of ---")
  const { parse } = (await import("yaml")).default
  const quoted = head.replace(PROSE_WITH_COLON, (_line, key, value) => `${key}: ${JSON.stringify(value)}`)
  const fields: Record<string, unknown> = Object(
    parse(quoted, { schema: "failsafe", logLevel: "error", prettyErrors: false }),
  )
  function field(key: string): string | undefined {
    const value = fields[key] ?? ""
    if (typeof value !== "string") throw new Error(`its ${key} is not text`)
    return oneLine(value) || undefined
  }
  const [model, turns] = [field("model"), field("maxTurns")]
  if (turns && !/^[1-9]\d*$/.test(turns)) throw new Error("its maxTurns is not a positive whole number")
  const terms: Terms = {
    instructions: body,
    model: model && !MODEL_ALIASES.includes(model.toLowerCase()) ? model : undefined,
    maxTurns: turns ? Number(turns) : undefined,
    // A tool is had whole or not at all, so `Bash(git *)` grants none of it, and forbids all of it.
    tools: namesIn("tools", fields.tools)?.flatMap((name) => (name.includes("(") ? [] : toolsNamed(name))),
    exceptTools: namesIn("disallowedTools", fields.disallowedTools)?.flatMap((name) =>
      toolsNamed(name.replace(/\(.*/, "")),
    ),
    readOnly: field("permissionMode") === "plan",
    worktree: field("isolation") === "worktree",
  }
  return {
    name: field("name") ?? basename(file, ".md"),
    description: field("description") ?? "",
    assign: async () => terms,
  }
}

/** Strongest first. One that cannot be read is reported, and the others still load. */
export async function readSpecialists(
  folders: readonly AgentFolder[],
  warn: (text: string) => void,
): Promise<Source[]> {
  const found: Source[] = []
  async function tolerating(path: string, read: () => Promise<void>): Promise<void> {
    await read().catch((error: unknown) => warn(`${path} is left out of the specialists: ${messageOf(error)}`))
  }
  for (const { path: folder, boundary } of folders) {
    await tolerating(folder, async () => {
      const names = readdirSync(folder).filter((name) => name.endsWith(".md") && name !== "README.md")
      for (const file of names.sort().map((name) => join(folder, name))) {
        await tolerating(file, async () => {
          if (boundary && !isInside(boundary, realPath(file))) throw new Error("it leads out of the project")
          found.push(await parseSpecialist((await readTextFile(file, MAX_BYTES)) ?? "", file))
        })
      }
    })
  }
  return found
}
