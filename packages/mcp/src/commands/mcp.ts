import { AgentError, type CommandContext, type CommandResult } from "@agent/core"
import { catalog } from "../entries/catalog.ts"
import { ownSecret } from "../entries/resolve.ts"
import { deleteEntry, saveEnabled } from "../entries/save.ts"
import { splitWords } from "../entries/words.ts"
import type { Extension } from "../extension.ts"
import type { ExtensionSet } from "../extension-set.ts"
import { add, secretsOf } from "./add.ts"
import type { Handler } from "./index.ts"
import { accountOf, signIn } from "./login.ts"
import { describeOrigin, details, outcome, statusTable, summary, whatRuns } from "./status.ts"

type Action = (
  extension: Extension,
  rest: readonly string[],
  set: ExtensionSet,
  context: CommandContext,
) => Promise<string>

const restart: Action = async ({ key }, _rest, set, context) =>
  outcome(set, await set.reload((other) => other === key), context)

/** A project's files and a plugin's are not ours to change, so the choice goes into a file of the user's. */
const switching =
  (enabled: boolean): Action =>
  async (extension, rest, set, context) => {
    const { key, declared } = extension
    const { scope, file } = declared.decidedBy
    const { project, userConfigFile } = set.surroundings.options.loaded
    if (scope === "environment") throw new AgentError("usage", `${key} is set by AGENT_EXTENSIONS. Change it there.`)
    if (scope === "session") set.override(key, { ...declared.entry, enabled })
    else await saveEnabled(scope === "project" ? project.privateConfigFile : (file ?? userConfigFile), key, enabled)
    return restart(extension, rest, set, context)
  }

const remove: Action = async ({ key, declared: { origin, entry } }, rest, set, { confirm }) => {
  if (origin.scope === "session") set.override(key, undefined)
  else if (!origin.file || origin.scope === "project")
    throw new AgentError(
      "usage",
      `${key} comes from ${describeOrigin(origin)}. Remove it there, or run /mcp disable ${key}.`,
    )
  else {
    if (!rest.includes("--yes") && !(await confirm(`Remove ${key} from ${origin.file}?`))) return "Nothing was removed."
    await deleteEntry(origin.file, key)
    for (const name of ("env_keys" in entry && entry.env_keys) || []) await secretsOf(set).delete(ownSecret(key, name))
  }
  await set.reload()
  return `Removed ${key} from ${describeOrigin(origin)}.`
}

const ACTIONS: ReadonlyMap<string, Action> = new Map(
  Object.entries<Action>({
    enable: switching(true),
    disable: switching(false),
    reload: restart,
    remove,
    async login(extension, rest, set, context) {
      await signIn(extension, rest.includes("--paste"), set, context)
      return `Signed in. ${await restart(extension, rest, set, context)}`
    },
    async logout(extension, rest, set, context) {
      if (!(await (await accountOf(extension)).signOut())) return `You were not signed in to ${extension.key}.`
      await restart(extension, rest, set, context)
      return `Signed out of ${extension.key}.`
    },
    async secret(extension, [name, given], set, context) {
      if (!name) throw new AgentError("usage", "Use /mcp secret <extension> <NAME> [value].")
      const value = given ?? (await context.input(`${name} for ${extension.key}:`, { secret: true }))
      await secretsOf(set).set(ownSecret(extension.key, name), value.trim())
      return `Stored ${name}. ${await restart(extension, [], set, context)}`
    },
  }),
)

async function showStatus(set: ExtensionSet, context: CommandContext): Promise<CommandResult> {
  if (set.all.length === 0) return { view: { kind: "text", text: "There are no extensions. /mcp add installs one." } }
  // Somebody at a terminal can look again.
  await set.settled(set.enabled, context.capabilities.includes("terminal") ? 1000 : undefined, context.signal)
  const troubles = set.enabled.filter(({ state }) => state !== "ready").map(summary)
  if (troubles.length === 0) return { view: statusTable(set) }
  context.show(statusTable(set))
  return { view: { kind: "text", text: troubles.join("\n") } }
}

async function pick(set: ExtensionSet, context: CommandContext): Promise<CommandResult> {
  const { view } = await showStatus(set, context)
  if (view) context.show(view)
  const chosen = await context.select("Extensions", [
    ...set.all.map(({ key, state }) => ({ value: key, label: key, detail: state })),
    { value: "+", label: "Add an extension" },
    { value: ".", label: "Done" },
  ])
  if (chosen === ".") return {}
  if (chosen === "+") return { next: "/mcp add" }
  const { isEnabled, server } = set.get(chosen)
  const signing = server?.connection?.account ? ["login", "logout"] : []
  const actions = ["show", ...(isEnabled ? ["disable", "reload", ...signing] : ["enable"]), "remove"]
  return {
    next: `/mcp ${await context.select(
      chosen,
      actions.map((value) => ({ value, label: value })),
    )} ${chosen}`,
  }
}

export const mcp: Handler = async (args, set, context) => {
  const [word, ...words] = splitWords(args)
  const [name, ...rest] = words
  const canPick = context.capabilities.includes("terminal") && context.session.attended()
  if (word === undefined) return (canPick ? pick : showStatus)(set, context)
  if (word === "list" || word === "status") return showStatus(set, context)
  if (word === "add" || word === "install") return add(words, set, context)
  if (word === "catalog" || word === "catalogue") {
    const rows = [...catalog].map(([key, entry]) => [key, entry.description ?? "", whatRuns(entry)])
    return { view: { kind: "table", title: "Add one with /mcp add <name>", columns: ["Name", "For", "Runs"], rows } }
  }
  if (word === "reload" && !name)
    return (await outcome(set, await set.reload(() => true), context)) || "There are no extensions."
  const action = ACTIONS.get(word)
  if (action && !name) throw new AgentError("usage", `Name the extension: /mcp ${word} <name>.`)
  const extension = set.get(action || word === "show" ? (name ?? "") : word)
  if (action) return action(extension, rest, set, context)
  await set.settled([extension], undefined, context.signal)
  return { view: details(extension) }
}
