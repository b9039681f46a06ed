import { type ExtensionEntry, redactText } from "@agent/config"
import { type CommandContext, counted, estimateText, type View } from "@agent/core"
import type { Origin } from "../entries/gather.ts"
import { joinWords } from "../entries/words.ts"
import type { Extension } from "../extension.ts"
import type { ExtensionSet } from "../extension-set.ts"
import { promptLines, toolLine } from "../tools/listing.ts"

const longestStartMs = 120_000

export function whatRuns(entry: ExtensionEntry): string {
  if (entry.type === "stdio") return redactText(joinWords([entry.cmd, ...(entry.args ?? [])]), [])
  if (entry.type === "inline_python") return "Python code, through uvx"
  return "uri" in entry ? redactText(entry.uri.replace(/\?.*/, "?…"), []) : "built in"
}

export const describeOrigin = ({ scope, file }: Origin): string =>
  file ?? { plugin: "a plugin", session: "this session" }[scope as string] ?? "the environment"

/** One line, and under a failure the server's last output. */
export function summary({ key, state, problem, tools, provides, server }: Extension): string {
  if (state === "ready") return `${key} is ready, with ${counted(tools.length + provides.length, "tool")}.`
  if (state === "disabled") return `${key} is disabled.`
  const line = state === "starting" ? `${key} is still starting.` : `${key} is not available: ${problem}.`
  return [line, ...(server?.lastLines ?? []).map((output) => `  | ${output}`)].join("\n")
}

/** Waits for extensions that a command has just started, and tells how that went. */
export async function outcome(set: ExtensionSet, started: Extension[], { signal }: CommandContext): Promise<string> {
  return (await set.settled(started, longestStartMs, signal)).map(summary).join("\n")
}

const schemaTokens = ({ tools }: Extension): number =>
  estimateText(
    tools.map(({ name, description, parameters }) => JSON.stringify([name, description, parameters])).join(""),
  )

export function statusTable(set: ExtensionSet): View {
  const { lines } = promptLines(set.enabled)
  const rows = set.all.map((extension) => {
    const { key, state, tools, provides, declared } = extension
    const costs = [tools.length + provides.length, estimateText(lines.get(extension) ?? ""), schemaTokens(extension)]
    return [key, state, declared.origin.scope, ...costs.map((count) => (extension.isEnabled ? String(count) : ""))]
  })
  return { kind: "table", columns: ["Extension", "State", "From", "Tools", "Tokens in prompt", "On demand"], rows }
}

export function details(extension: Extension): View {
  const { entry, origin } = extension.declared
  const output = extension.state === "ready" ? (extension.server?.lastLines ?? []) : []
  const lines = [
    summary(extension),
    ...output.map((line) => `  | ${line}`),
    `Runs: ${whatRuns(entry)}`,
    `From: ${describeOrigin(origin)}`,
    ...extension.provides.map((name) => `- ${name}`),
    ...extension.tools.map(toolLine),
  ]
  return { kind: "text", text: lines.join("\n") }
}
