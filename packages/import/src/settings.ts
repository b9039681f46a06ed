import { isDeepStrictEqual } from "node:util"
import {
  type Extensions,
  type RuleList,
  redactText,
  type SettingName,
  type Settings,
  splitByTrust,
} from "@agent/config"
import { counted, type Mode, parseRule } from "@agent/core"
import type { Scope } from "./destination.ts"
import { isSettled, type Job } from "./job.ts"

export async function takeSetting(job: Job, scope: Scope, name: SettingName, given: Settings): Promise<void> {
  const what = `${name} ${JSON.stringify(given[name])}`
  if (isSettled(job, what, job.destination.settings(scope)[name], given[name])) return
  await job.destination.set(scope, given)
  job.report.add("taken", what)
}

export async function takeMode(job: Job, scope: Scope, mode: Mode): Promise<void> {
  const { destination, report } = job
  if (destination.settings(scope).mode === mode) return report.add("present", `mode "${mode}"`)
  // The user's file holds in other projects too, so it is compared with itself as well.
  const current = [destination.inForce(), ...(scope === "user" ? [destination.settings("user")] : [])]
  const stricter = current.find((base) => splitByTrust({ mode }, base).tightening.mode === undefined)
  if (stricter) report.add("left", `mode "${mode}"`, `it would run more unasked than ${stricter.mode ?? "auto"}`)
  else if (current.every((base) => (base.mode ?? "auto") === mode)) report.add("present", `mode "${mode}"`)
  else await takeSetting(job, scope, "mode", { mode })
}

/** A rule for every command, file or host undoes the mode as surely as a looser mode would. */
function isBlanket(rule: string): boolean {
  const parsed = parseRule(rule)
  return parsed.on !== "tool" && (parsed.pattern === undefined || /\((domain:)?[~./*]+\)$/.test(rule))
}

export interface FoundRules {
  readonly source: string
  readonly scope: Scope
  readonly lists: Partial<Record<RuleList, readonly string[]>>
  /** The file may have come with a clone. */
  readonly ofProject?: boolean
}

export async function takeRules(job: Job, { source, scope, lists, ofProject }: FoundRules): Promise<void> {
  const { destination, report } = job
  const held = destination.settings(scope).permissions
  const fresh = (list: RuleList): string[] => [...new Set(lists[list])].filter((rule) => !held?.[list]?.includes(rule))
  const named = (list: RuleList, count: number): string =>
    `${counted(count, list === "directories" ? "workspace folder" : `${list} rule`)} of ${source}`

  async function save(list: RuleList, withheld: readonly string[] = []): Promise<void> {
    const rules = fresh(list).filter((rule) => !withheld.includes(rule))
    const known = new Set(lists[list]).size - fresh(list).length
    const refused = fresh(list).length - rules.length
    if (rules.length > 0) {
      await destination.addRules(scope, list, rules)
      report.add("taken", named(list, rules.length), scope === "private" ? "for this project" : undefined)
    }
    if (known > 0) report.add("present", named(list, known))
    if (refused > 0) report.add("left", named(list, refused), "not confirmed. Import in a terminal, or with --yes")
  }

  // Restrictions first, so that an import that is cut short has loosened nothing.
  await save("deny")
  await save("ask")
  const rules = fresh("allow").filter((rule) => ofProject || isBlanket(rule))
  const folders = ofProject ? fresh("directories") : []
  const grants = [...rules.map((rule) => `allow ${rule}`), ...folders.map((folder) => `work in ${folder}`)]
  const agreed = grants.length === 0 || (await job.consent(source, grants))
  await save("allow", agreed ? [] : rules)
  await save("directories", agreed ? [] : folders)
}

function describe(entry: Extensions[string]): string {
  if (!entry.type) return "turned off"
  const runs = entry.type === "stdio" ? [entry.cmd, ...(entry.args ?? [])].join(" ") : undefined
  const target =
    runs ??
    ("uri" in entry ? entry.uri.replace(/\?.*/, "?…") : entry.type === "inline_python" ? "Python code" : "built in")
  return `${redactText(target, [])}${entry.enabled === false ? ", turned off" : ""}`
}

/** `secrets` are the values of its `env_keys`, stored only if the entry is. */
export async function takeExtension(
  job: Job,
  scope: Scope,
  key: string,
  entry: Extensions[string],
  secrets: ReadonlyMap<string, string> = new Map(),
): Promise<void> {
  const { destination, report } = job
  const what = `extension ${key}`
  const ours = destination.settings(scope).extensions?.[key]
  // One that the user has since turned on or off is still the same one.
  if (ours && isDeepStrictEqual({ ...ours, enabled: true }, { ...entry, enabled: true }))
    return report.add("present", what)
  if (isSettled(job, what, ours, entry)) return
  for (const [name, value] of secrets) await destination.addSecret(name, value)
  await destination.addExtension(scope, key, entry)
  const stored = secrets.size > 0 ? `, with ${counted(secrets.size, "secret")} in the secret store` : ""
  report.add("taken", what, `${describe(entry)}${scope === "private" ? ", for this project" : ""}${stored}`)
}
