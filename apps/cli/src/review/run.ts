import { repositoryRoot } from "@agent/config"
import { AgentError, type SessionContext } from "@agent/core"
import * as Review from "@agent/review/run"
import { startStandardEngine } from "@agent/standard"
import { parseSettingFlags } from "../commands/flags.ts"
import type { ReviewFlags } from "../commands/review.ts"
import { exitCodes } from "../exit-codes.ts"
import { printable, printError, printLine } from "../printable.ts"
import { release } from "../version.ts"

const FINDINGS_EXIT_CODE = 4

const say = (text: string): void => printError(`agent review: ${text}`)

function countOf(value: string | undefined, flag: string): number | undefined {
  if (value === undefined) return undefined
  if (!/^[1-9]\d*$/.test(value))
    throw new AgentError("usage", `${flag} must be a whole number above 0, not "${value}".`)
  return Number(value)
}

async function perform(session: SessionContext, flags: ReviewFlags, signal: AbortSignal): Promise<number> {
  const failOn = flags.failOn === undefined ? undefined : Review.parseSeverity(flags.failOn, "--fail-on")
  const floor = Review.parseSeverity(flags.severity ?? (failOn === "low" ? "low" : "medium"), "--severity")
  const concurrency = countOf(flags.concurrency, "--concurrency")
  const turnLimit = countOf(flags.turnLimit, "--turn-limit")
  const format = flags.format ?? (process.stdout.isTTY ? "text" : "jsonl")
  const request = { ...flags, env: process.env, cwd: process.cwd(), turnLimit, ignoreCheckModels: !!flags.provider }
  const plan = await Review.planReview(session, request, signal)
  for (const note of Review.planNotes(plan)) say(note)
  const { jobs, diff } = plan
  const isEmpty = jobs.length === 0 && plan.problems.length === 0
  if (isEmpty) say("no changes to review")
  if (flags.summaryOnly || flags.dryRun) {
    if (diff.files.length > 0) printLine(flags.summaryOnly ? Review.describeDiff(diff) : Review.describePlan(plan))
    for (const problem of flags.dryRun ? plan.problems : diff.problems) say(problem)
    return exitCodes.completed
  }

  const tell = flags.quiet || isEmpty ? undefined : say
  tell?.(`reviewing ${diff.label} (files: ${diff.files.length}, checks: ${plan.checks.length})`)
  const result = await Review.runReview(session, plan, {
    signal,
    concurrency,
    onDone: (title, done, failed) => tell?.(`[${done}/${jobs.length}] ${title}${failed ? " failed" : ""}`),
  })
  const shown = result.findings.filter(({ severity }) => Review.atLeast(severity, floor))
  const outcome = isEmpty ? [] : Review.describeOutcome(result, shown)
  const isComplete = result.problems.length === 0
  if (format === "text") {
    if (!isEmpty) process.stdout.write(printable(`${Review.describeFindings(shown)}${outcome.join("\n")}\n`))
  } else {
    process.stdout.write(
      format === "sarif" ? Review.sarif(shown, result.problems, release.version) : Review.jsonLines(shown),
    )
    if (tell || !isComplete || result.dropped > 0) for (const line of outcome) say(line)
  }
  if (!isComplete) return exitCodes.failed
  const fails = failOn && result.findings.some(({ severity }) => Review.atLeast(severity, failOn))
  return fails ? FINDINGS_EXIT_CODE : exitCodes.completed
}

/** The review's session stays in memory, so `--resume` never finds it. Its cost still reaches the usage ledger. */
export async function reviewFromFlags(flags: ReviewFlags, stopped: AbortSignal): Promise<number> {
  const { profile, provider, model, maxCost, trust } = flags
  const opened = Promise.withResolvers<SessionContext>()
  await using engine = await startStandardEngine({
    flags: parseSettingFlags({ profile, provider, model, max_cost: maxCost }),
    trust,
    release,
    stored: false,
    features: [
      (session) => {
        opened.resolve(session)
        return { name: "review-command-line" }
      },
    ],
  })
  const { info } = await engine.client.open({ cwd: repositoryRoot(process.cwd()) })
  await engine.client.subscribe(info.id, (event) => {
    if (event.type === "notice" && event.level === "warning") say(event.text)
  })
  try {
    return await perform(await opened.promise, flags, stopped)
  } catch (error) {
    if (!stopped.aborted) throw error
    say("interrupted, so the review is incomplete")
    return exitCodes.interrupted
  }
}
