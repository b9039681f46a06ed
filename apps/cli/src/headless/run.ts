import { type Client, messageOf } from "@agent/core"
import { settingsFromFlags } from "../commands/flags.ts"
import type { RunFlags } from "../commands/run.ts"
import { exitCodeOf, exitCodes } from "../exit-codes.ts"
import { checkSessionChoice, chooseSession } from "../sessions/choose.ts"
import { release } from "../version.ts"
import { inWorktree } from "../worktree/in-worktree.ts"
import { commandProgress } from "./command-progress.ts"
import { jsonReporter, streamJsonReporter } from "./json-reporters.ts"
import { type Launch, launchFor } from "./launch.ts"
import { offerSetup } from "./offer-setup.ts"
import { type Detail, printEnd, printProgress } from "./progress.ts"
import type { Reporter, RunEnd } from "./reporter.ts"
import { textReporter } from "./text-reporter.ts"

interface Run {
  readonly task: string
  readonly flags: RunFlags
  readonly drive: Launch["drive"]
  readonly reporter: Reporter
  readonly stopped: AbortSignal
}

async function perform(client: Client, cwd: string, { task, drive, flags, reporter, stopped }: Run): Promise<RunEnd> {
  await using chosen = await chooseSession(client, cwd, flags.session)
  const { info } = await client.open(chosen.open)
  const detail: Detail = flags.debug ? "debug" : flags.quiet || flags.format !== "text" ? "quiet" : "normal"
  const progress = flags.quiet ? undefined : commandProgress()
  await offerSetup(client, info.id, task, flags.yes, stopped)
  reporter.start?.((await client.snapshot(info.id)).info)
  await client.subscribe(info.id, (event) => {
    progress?.event(event)
    reporter.event(event)
    printProgress(event, detail)
  })
  stopped.throwIfAborted()
  stopped.addEventListener("abort", () => void client.cancel(info.id).catch(() => undefined))
  const { command, turn } = await (drive?.(client, info.id) ?? client.send(info.id, task)).finally(progress?.end)
  const session = { info: (await client.snapshot(info.id)).info, history: () => client.history(info.id) }
  return {
    status: turn?.status ?? "completed",
    error: turn?.error,
    refusals: turn?.refusals ?? [],
    output: turn?.output,
    view: command?.view,
    switchTo: command?.switchTo,
    session,
  }
}

/** However the run ends, the output format gets its ending and the exit code agrees with it. */
export async function runHeadless(flags: RunFlags, stopped: AbortSignal): Promise<number> {
  const reporters = { text: () => textReporter(flags.quiet), json: jsonReporter, "stream-json": streamJsonReporter }
  const reporter = reporters[flags.format]()
  let reported = false
  async function report(end: RunEnd): Promise<void> {
    if (!reported) await reporter.end(end)
    reported = true
    printEnd(end)
  }

  try {
    checkSessionChoice(flags.session)
    const options = { flags: settingsFromFlags(flags.settings), instructions: flags.system, trust: flags.trust }
    const { task = "", drive, start } = await launchFor(flags, stopped)
    const resumeCommand = (id: string, place: string): string => `agent run${place} --resume --session-id ${id} -t "…"`
    return await inWorktree(flags.worktree, resumeCommand, async (cwd) => {
      await using engine = await start({ ...options, stored: !flags.session.noSession, release }, cwd)
      const end = await perform(engine.client, cwd, { task, drive, flags, reporter, stopped })
      await report(end)
      const info = flags.session.noSession ? undefined : end.session?.info
      return { code: exitCodes[end.status], sessionId: info?.seq ? info.id : undefined }
    })
  } catch (error) {
    const code = stopped.aborted ? exitCodes.interrupted : exitCodeOf(error)
    const status = stopped.aborted ? "interrupted" : code === exitCodes.limit ? "limit" : "failed"
    await report({ status, error: stopped.aborted ? undefined : messageOf(error), refusals: [] })
    return code
  }
}
