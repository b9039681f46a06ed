import { existsSync, mkdirSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { createTransport, type Environment, type FeatureOptions, pathFrom, redact, redactText } from "@agent/config"
import { AgentError, type Entry, messageOf, type SessionContext } from "@agent/core"
import { systemFacts } from "../export/diagnostics.ts"
import { formatOf, keysToHide, renderExport, savePrivately, toJson } from "../export/render.ts"
import { exportedSession, type WholeSession } from "../export/session.ts"
import { MAX_COMMENT, type Rating, ratingKey, ratingsOf } from "../portable.ts"
import { takeSwitch, takeYes, unquoted } from "./arguments.ts"
import type { Handler } from "./index.ts"

/** Nobody reads more than this in a transcript, and drawing it is slow. */
const PREVIEW_LENGTH = 20_000
const SEND_TIMEOUT_MS = 30_000

const wholeOf = async (session: SessionContext): Promise<WholeSession> => ({
  info: session.info(),
  path: await session.history(),
})

const keysOf = async (session: SessionContext, { env }: FeatureOptions): Promise<string[]> => [
  ...session.secrets(),
  ...(await keysToHide(env)),
]

export const exportSession: Handler = async (args, { session, confirm }, options) => {
  const [yes, path] = takeYes(args)
  if (path.startsWith("-"))
    throw new AgentError("usage", "Usage: /export [path] [--yes]. The path's ending sets the format.")
  const given = pathFrom(unquoted(path), { cwd: session.cwd, home: options.paths.home })
  const file = statSync(given, { throwIfNoEntry: false })?.isDirectory()
    ? join(given, `session-${session.id}.md`)
    : given
  if (existsSync(file) && !yes && !(await confirm(`Overwrite ${file}?`))) return "Nothing was exported."
  savePrivately(file, await renderExport(await wholeOf(session), formatOf(file), await keysOf(session, options)))
  return `Exported the conversation to ${file}`
}

const isReply = (entry: Entry): boolean => entry.type === "message" && entry.message.role === "assistant"

export const rate =
  (rating: Rating["rating"]): Handler =>
  async (comment, { session }) => {
    if (comment.length > MAX_COMMENT) throw new AgentError("usage", `A comment has at most ${MAX_COMMENT} characters.`)
    const reply = session.recent().findLast(isReply) ?? (await session.history()).findLast(isReply)
    if (!reply) throw new AgentError("usage", "There is no reply to rate yet.")
    const { seq } = reply
    await session.setSetting(ratingKey(seq), { seq, rating, ...(comment && { comment }), time: Date.now() })
    return `Rated the last reply as ${rating}. The rating is kept with this session.`
  }

/** A redirect is not followed, since the user agreed to this address alone. */
async function send(url: string, body: string, env: Environment, signal: AbortSignal): Promise<void> {
  const { statusCode = 0 } = await createTransport(env)(new URL(url), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
    signal: AbortSignal.any([signal, AbortSignal.timeout(SEND_TIMEOUT_MS)]),
  }).then((response) => response.destroy())
  if (statusCode >= 300) throw new Error(`it answered ${statusCode}`)
}

export const feedback: Handler = async (args, { session, signal, show, confirm, input }, options) => {
  const [yes, rest] = takeYes(args)
  const [withConversation, given] = takeSwitch(rest, "--conversation")
  const comment = given || (await input("What would you like to say?"))
  const [info, keys] = [session.info(), await keysOf(session, options)]
  const facts = {
    feedback: comment,
    system: systemFacts(options.release.version, info),
    mode: session.policy().mode,
    ratings: ratingsOf(info),
    ...(withConversation && { session: exportedSession(await wholeOf(session)) }),
  }
  const report = toJson(redact(facts, keys))
  const url = options.settings.feedback_url
  const address = url && redactText(url, keys)
  const folder = join(options.paths.state, "feedback")
  const file = join(folder, `${session.id}-${Date.now()}.json`)
  let isSaved = false
  function save(): string {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (!isSaved) savePrivately(file, report)
    isSaved = true
    return file
  }

  const isLong = report.length > PREVIEW_LENGTH
  const preview = isLong ? report.slice(0, report.lastIndexOf("\n", PREVIEW_LENGTH)) : report.trimEnd()
  show({ kind: "code", language: "json", title: isLong ? "The start of the report" : "The report", text: preview })
  if (!yes) {
    const whole = isLong ? `All of it is in ${save()}\n` : ""
    let agreed = false
    try {
      agreed = await confirm(whole + (url ? `Send this to ${address}?` : "Save this report?"))
    } finally {
      if (!agreed) rmSync(file, { force: true })
    }
    if (!agreed) return "The report was dropped."
  }

  if (!url) return `Saved the report to ${save()}`
  try {
    await send(url, report, options.env, signal)
    rmSync(file, { force: true })
    return `Sent the report to ${address}`
  } catch (error) {
    const cause = redactText(messageOf((error as Error).cause ?? error), keys)
    throw new AgentError("failed", `Could not send the report to ${address}: ${cause}. It is saved in ${save()}`)
  }
}
