import { parseArgs } from "node:util"
import { AgentError, type CommandContext, type CommandResult, messageOf, splitWords } from "@agent/core"
import { save, targetOf } from "./export.ts"
import { find, load } from "./find.ts"
import { browse } from "./gallery.ts"
import { type ArtifactQuery, artifactTypes, list, remove, update, versions } from "./store/index.ts"
import { contentView, listView, versionsView } from "./views.ts"

type Reply = CommandResult | string

const FLAGS = {
  all: { type: "boolean" },
  here: { type: "boolean" },
  pinned: { type: "boolean" },
  type: { type: "string" },
  tag: { type: "string", multiple: true },
  version: { type: "string" },
  overwrite: { type: "boolean" },
  yes: { type: "boolean" },
} as const
type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"]

const CHANGES = {
  pin: [{ pinned: true }, "Pinned"],
  unpin: [{ pinned: false }, "Unpinned"],
  promote: [{ internal: false }, "Promoted"],
} as const
const VERBS = ["list", "search", "show", "versions", "export", "delete", "pin", "unpin", "promote"] as const

const usage = (message: string): AgentError => new AgentError("usage", message)

function parse(args: string): { values: Flags; positionals: string[] } {
  try {
    return parseArgs({ args: splitWords(args), options: FLAGS, allowPositionals: true })
  } catch (error) {
    throw usage(`${messageOf(error).split(". ")[0]}. /artifacts takes --${Object.keys(FLAGS).join(", --")}.`)
  }
}

function queryOf({ all, here, pinned, type, tag }: Flags, search: string, sessionId: string): ArtifactQuery {
  if (type !== undefined && !artifactTypes.some((each) => each === type))
    throw usage(`There is no type "${type}". The types are: ${artifactTypes.join(", ")}.`)
  return { internal: all, pinned, type, tags: tag, search, sessionId: here ? sessionId : undefined }
}

function versionIn({ version }: Flags): number | undefined {
  if (version === undefined) return undefined
  if (!/^[1-9]\d{0,8}$/.test(version)) throw usage(`--version takes a number from 1, not "${version}".`)
  return Number(version)
}

export async function artifactsCommand(args: string, context: CommandContext): Promise<Reply> {
  const { session } = context
  const { records } = session
  const { values: flags, positionals } = parse(args)
  const named = VERBS.find((each) => each === positionals[0]?.toLowerCase())
  const words = positionals.slice(named ? 1 : 0)
  const verb = named ?? (words.length > 0 ? "show" : undefined)
  const name = words.join(" ")

  if (verb === undefined || verb === "list" || verb === "search") {
    if (verb === "search" && !name) throw usage("Give the words to look for: /artifacts search <words>")
    const found = await list(records, queryOf(flags, name, session.id))
    if (found.length === 0)
      return name || Object.keys(flags).length > 0
        ? "No artifact matches."
        : "There are no artifacts yet. Ask the agent to save a report, a page or a diagram as one."
    return verb === undefined && session.attended() ? browse(found, context) : { view: listView(found) }
  }
  if (!name) throw usage(`Give an artifact's id or title: /artifacts ${verb} <id>`)
  if (verb === "show") return { view: contentView(await load(records, name, versionIn(flags))) }
  if (verb === "export") {
    const [id = "", ...place] = words
    const artifact = await load(records, id, versionIn(flags))
    const path = targetOf(session, artifact, { to: place.join(" "), overwrite: flags.overwrite })
    await save(path, artifact.content, flags)
    return `Exported to ${path}`
  }
  const found = await find(records, name)
  if (verb === "versions") return { view: versionsView(found, await versions(records, found.id)) }
  if (verb === "delete") {
    if (!flags.yes && !(await context.confirm(`Delete "${found.title}" with all its versions?`)))
      return "Nothing was deleted."
    await remove(records, found.id)
    return `Deleted "${found.title}".`
  }
  const [change, done] = CHANGES[verb]
  await update(records, found.id, change)
  return `${done} "${found.title}".`
}
