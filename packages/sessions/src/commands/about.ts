import { readTextFile } from "@agent/config"
import { AgentError, Conversation, type Entry, messageOf, oneLine, type Usage, usageOf } from "@agent/core"
import type { Handler } from "./index.ts"

const MAX_CHANGELOG_BYTES = 5_000_000

const number = (value: number): string => Math.round(value).toLocaleString("en-US")

/** The size of the context up to an entry, where that is on record. */
function countAt(entry: Entry): number | undefined {
  if (entry.type === "compaction") return entry.tokens ?? 0
  if (entry.type === "prune") return 0
  const usage = entry.type === "message" ? usageOf(entry) : undefined
  return usage && usage.inputTokens + usage.outputTokens
}

/** The latest count, and an estimate of what has come since. With no count that holds, an estimate of the messages. */
function contextText(recent: readonly Entry[], window: number | undefined): string {
  const last = recent.findLast((entry) => countAt(entry) !== undefined)
  const counted = (last && countAt(last)) ?? 0
  const since = new Conversation().build(recent).filter(({ seq }) => !last || counted === 0 || seq > last.seq)
  const used = since.reduce((sum, { tokens }) => sum + tokens, counted)
  const isExact = used === 0 || (used === counted && last?.type === "message" && !usageOf(last)?.estimated)
  const amount = `${isExact ? "" : "about "}${number(used)}`
  return window
    ? `${amount} of ${number(window)} tokens (${Math.round((100 * used) / window)}%)`
    : `${amount} tokens; the window is unknown`
}

function tokensText({ inputTokens, outputTokens, cacheReadTokens, estimated }: Usage): string {
  const counts = `${number(inputTokens)} in (${number(cacheReadTokens)} cached), ${number(outputTokens)} out`
  return estimated ? `${counts}, estimated` : counts
}

function costText({ costUsd }: Usage, log: readonly Entry[]): string {
  const unpriced = log.map(usageOf).some((usage) => usage && usage.inputTokens > 0 && usage.costUsd === undefined)
  if (costUsd === undefined) return log.some(usageOf) ? "unknown" : "$0"
  return `${unpriced ? "at least " : ""}$${costUsd.toFixed(4)}`
}

export const status: Handler = async (_args, { session }, { stored, loaded }) => {
  const { id, name, title = "", usage, messageCount } = session.info()
  const model = await session.model().catch(messageOf)
  const known = typeof model === "string" ? undefined : model
  const rows = {
    Session: [id, oneLine(name ?? title), stored ? "" : "not stored"].filter(Boolean).join(" · "),
    Folder: session.cwd,
    ...(loaded.profile && { Profile: loaded.profile }),
    Model: known ? `${known.provider}/${known.id}` : `none: ${model}`,
    Mode: session.policy().mode,
    Context: contextText(session.recent(), known?.contextWindow),
    Tokens: messageCount > 1 && usage.inputTokens === 0 ? "unknown" : tokensText(usage),
    Cost: costText(usage, await session.log()),
  }
  return Object.entries(rows)
    .map(([label, value]) => `${`${label}:`.padEnd(9)}${value}`)
    .join("\n")
}

export const releaseNotes: Handler = async (args, _context, { release }) => {
  const changelog = release.changelog && (await readTextFile(release.changelog, MAX_CHANGELOG_BYTES))
  if (!changelog) return `No release notes came with agent ${release.version}.`
  const version = args.replace(/^v/, "") || release.version
  const sections = changelog.split(/^(?=## )/m).filter((section) => section.startsWith("## "))
  const wanted = sections.filter((section) => args === "all" || section.split(/\s+/, 2)[1] === version)
  if (wanted.length === 0) throw new AgentError("usage", `There are no notes for ${version}. Try /release-notes all.`)
  const withoutCommits = wanted.join("").replace(/^- [\da-f]{7}: /gm, "- ")
  return { view: { kind: "markdown", text: withoutCommits.trim() } }
}
