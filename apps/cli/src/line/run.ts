import type { Settings } from "@agent/config"
import { startStandardEngine } from "@agent/standard"
import { canDraw, themeWarnings } from "@agent/terminal"
import { settingsFromFlags } from "../commands/flags.ts"
import { exitCodes } from "../exit-codes.ts"
import type { Launch } from "../headless/launch.ts"
import { printError } from "../printable.ts"
import { checkSessionChoice, chooseSession } from "../sessions/choose.ts"
import { release } from "../version.ts"
import { inWorktree } from "../worktree/in-worktree.ts"
import { Conversation } from "./conversation.ts"
import { Display } from "./display.ts"
import { effectiveSettings } from "./effective-settings.ts"
import type { SharedFlags } from "./flags.ts"
import { tolerateHangUp } from "./hang-up.ts"
import { Interactive } from "./interactive.ts"
import { readPipedLines } from "./piped.ts"
import { TypedHistory } from "./typed-history.ts"

export interface LineOptions extends SharedFlags, Partial<Omit<Launch, "task">> {
  readonly history?: boolean
  /** Is sent before anything is read. */
  readonly first?: string
}

const resumeCommand = (id: string, place: string): string => `agent session${place} --resume --session-id ${id}`

export async function runLineInterface(options: LineOptions, stopped: AbortSignal): Promise<number> {
  checkSessionChoice(options.session)
  const { trust, first, start = startStandardEngine, greeting } = options
  const flags = settingsFromFlags(options.settings)
  const stored = !options.session.noSession
  const attended = process.stdin.isTTY === true && canDraw(process.stdout)
  tolerateHangUp()

  return inWorktree(options.worktree, resumeCommand, async (cwd) => {
    await using engine = await start({ flags, instructions: options.system, trust, stored, release }, cwd)
    const { client } = engine
    const loadSettings = (): Promise<Settings> => effectiveSettings(cwd, trust, flags)
    const settings = await loadSettings()
    await using chosen = await chooseSession(client, cwd, options.session)
    const conversation = await Conversation.open(client, chosen.open, {
      detail: { fullOutput: options.debug, thinking: settings.cli_show_thinking ?? false },
      wholeHistory: options.history ?? false,
      attended,
    })
    for (const warning of themeWarnings(settings)) conversation.say("warning", warning)
    if (greeting) conversation.say("info", greeting)
    const display = new Display(conversation.feed, settings, loadSettings, attended)

    let code: number
    if (attended) {
      const history = new TypedHistory(conversation, stored)
      await history.saved
      code = await new Interactive(conversation, display, history).run(first, stopped)
    } else code = await readPipedLines(conversation, display, first, stopped)

    const sessionId = stored && conversation.feed.transcript.seq > 0 ? conversation.info.id : undefined
    if (sessionId && options.worktree.name === undefined) printError(`\nResume with: ${resumeCommand(sessionId, "")}`)
    return { code: stopped.aborted ? exitCodes.interrupted : code, sessionId }
  })
}
