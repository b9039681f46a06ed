import { type FeatureOptions, reloadSettings, type Settings } from "@agent/config"
import { AgentError, type CommandContext, counted, realPath, type SessionContext } from "@agent/core"
import { importClaude } from "./claude/index.ts"
import { Destination } from "./destination.ts"
import { importGoose } from "./goose/index.ts"
import type { Importers } from "./importers.ts"
import { type Outcome, Report } from "./report.ts"

const programs = {
  claude: { title: "Claude Code", run: importClaude },
  goose: { title: "goose", run: importGoose },
}
const FLAGS = ["--dry-run", "-n", "--yes", "-y"]

function applyRules(session: SessionContext, { permissions = {} }: Settings): void {
  const { allow = [], ask = [], deny = [], directories = [] } = permissions
  const policy = session.policy()
  session.updatePolicy({
    allow: [...new Set([...policy.allow, ...allow])],
    ask: [...new Set([...policy.ask, ...ask])],
    deny: [...new Set([...policy.deny, ...deny])],
    directories: [...new Set([...policy.directories, ...directories.map((folder) => realPath(folder))])],
  })
}

export async function runImport(
  args: string,
  context: CommandContext,
  options: FeatureOptions,
  importers: Importers,
): Promise<string> {
  const { session, signal, show } = context
  const words = args.toLowerCase().split(/\s+/).filter(Boolean)
  const unknown = words.find((word) => !FLAGS.includes(word) && !Object.hasOwn(programs, word))
  if (unknown) throw new AgentError("usage", `"${unknown}" is none of claude, goose, --dry-run and --yes.`)
  const dryRun = words.includes("--dry-run") || words.includes("-n")
  const agreed = words.includes("--yes") || words.includes("-y")
  const named = Object.entries(programs).filter(([name]) => words.includes(name))
  const chosen = (named.length > 0 ? named : Object.entries(programs)).map(([, program]) => program)

  const loaded = await reloadSettings(options, session.cwd)
  const destination = new Destination(loaded, options.env, dryRun)
  const shown = (text: string): string =>
    text.replaceAll(`${session.cwd}/`, "./").replaceAll(`${options.paths.home}/`, "~/")
  async function consent(source: string, grants: readonly string[]): Promise<boolean> {
    const title = `${shown(source)} asks for this${dryRun ? ", which needs your consent" : ""}`
    show({ kind: "list", title, items: grants.map((text) => ({ text })) })
    if (dryRun || agreed) return true
    return (await session.ask({ kind: "confirm", message: "Let the agent do this without asking?" }, signal)) === true
  }

  const reports: Report[] = []
  for (const { title, run } of chosen) {
    const report = new Report()
    reports.push(report)
    try {
      await run({ options, loaded, context, importers, destination, report, dryRun, consent })
    } finally {
      for (const view of report.views(title, dryRun, shown)) show(view)
      if (!dryRun) applyRules(session, destination.added)
    }
  }

  const lines = (outcome?: Outcome): string[] => reports.flatMap((report) => report.lines(outcome))
  const count = (outcome?: Outcome): number => lines(outcome).length
  if (count() === 0) return `Found nothing of ${chosen.map(({ title }) => title).join(" or ")} to import.`
  const changed = count("taken") > 0 ? "Rules hold at once, and the rest from the next session." : "Nothing new."
  const summary = [
    dryRun ? "A dry run: nothing was changed." : changed,
    ...(count("unenforced") > 0 ? [`${counted(count("unenforced"), "restriction")} cannot be enforced here.`] : []),
  ].join(" ")
  const [failure] = lines("failed")
  if (!failure) return summary
  throw new AgentError("failed", `${counted(count("failed"), "part")} failed, first ${shown(failure)}\n${summary}`)
}
