import { AgentError, type CommandResult, oneLine, type SessionContext, type SessionInfo } from "@agent/core"
import { labelOf, sessionChoice } from "../describe.ts"
import { folderQueries } from "../find.ts"
import { onlyYes, takeYes, unquoted } from "./arguments.ts"
import type { Handler } from "./index.ts"
import { suggestTitle } from "./side-calls.ts"

const MAX_CHOICES = 5000
const MAX_NAME = 200

const switchTo = (id: string, text: string): CommandResult => ({ switchTo: id, view: { kind: "text", text } })

export const newSession: Handler = async (args, { session }) => {
  onlyYes("new", args)
  const id = await session.newSession()
  return switchTo(id, `Started session ${id}.`)
}

export const clear: Handler = async (args, { session, confirm }) => {
  const yes = onlyYes("clear", args)
  if (!session.recent().some(({ type }) => type === "message" || type === "compaction"))
    return "The conversation is empty already."
  if (!yes && !(await confirm("Clear the conversation?"))) return "Nothing was cleared."
  await session.moveHead(0)
  return "Cleared the conversation. /rewind undo brings it back."
}

/** This folder's sessions come first. */
async function otherSessions(session: SessionContext, limit?: number): Promise<SessionInfo[]> {
  const lists = await Promise.all(
    [...folderQueries(session.cwd), {}].map((query) => session.sessions({ ...query, limit })),
  )
  const byId = new Map(lists.flat().map((info) => [info.id, info]))
  byId.delete(session.id)
  return [...byId.values()]
}

async function sessionsCalled(session: SessionContext, wanted: string): Promise<readonly SessionInfo[]> {
  const byId = await session.sessions({ id: wanted })
  if (byId.length > 0) return byId
  const folded = (text: string): string => oneLine(text).normalize().toLowerCase()
  const all = [...(await otherSessions(session)), session.info()]
  const exact = all.filter((info) => folded(labelOf(info)) === folded(wanted) || info.formerId === wanted)
  return exact.length > 0 ? exact : all.filter((info) => folded(labelOf(info)).includes(folded(wanted)))
}

export const resume: Handler = async (args, { session, select, confirm, show, capabilities }) => {
  const [yes, rest] = takeYes(args)
  const wanted = unquoted(rest)
  const found = wanted ? await sessionsCalled(session, wanted) : await otherSessions(session, MAX_CHOICES)
  if (found.length === 0) {
    if (!wanted) return "There is no other session."
    throw new AgentError("no-session", `No session has the id or title "${wanted}".`)
  }
  let chosen = wanted && found.length === 1 ? found[0] : undefined
  if (!chosen) {
    const choices = found.slice(0, MAX_CHOICES).map(sessionChoice)
    // Where there may be no picker, the list is what tells the user which id to give.
    if (capabilities.length === 0)
      show({ kind: "list", items: choices.map(({ label, detail }) => ({ text: `${label} (${detail})` })) })
    const id = await select("Which session?", choices, { topic: "session" })
    chosen = found.find((info) => info.id === id) as SessionInfo
  }
  if (chosen.id === session.id) return "That is this session."
  if (session.running()) {
    if (!yes && !(await confirm("Stop the running turn and switch?"))) return "Stayed in this session."
    await session.cancel()
  }
  // A terminal announces the switch by itself.
  if (capabilities.length > 0) return { switchTo: chosen.id }
  return switchTo(chosen.id, `Resumed ${chosen.id}: ${oneLine(labelOf(chosen))}`)
}

export const rename: Handler = async (args, context) => {
  const asks = !args && context.capabilities.length > 0
  const given = asks ? await context.input("New title, or nothing for the model to suggest one:") : args
  const name = oneLine(given.trim() && given !== "--suggest" ? unquoted(given) : await suggestTitle(context))
  if (!name || name.length > MAX_NAME) throw new AgentError("usage", `A title has from 1 to ${MAX_NAME} characters.`)
  await context.session.setSetting("name", name)
  return `Renamed the session to "${name}".`
}

export const deleteSession: Handler = async (args, { session, confirm, capabilities }) => {
  const question = `Delete session ${session.id} (${oneLine(labelOf(session.info()))}) for good?`
  if (!onlyYes("delete", args) && !(await confirm(question))) return "Nothing was deleted."
  await session.remove()
  const done = `Deleted session ${session.id}.`
  // A script ends here, and an empty session would be what it resumes next.
  return capabilities.length > 0 ? switchTo(await session.newSession(), done) : done
}
