import {
  DEFAULT_PROFILE,
  type FeatureOptions,
  loadSettings,
  profileFile,
  profileNames,
  requireProfile,
  saveSettings,
  updateFile,
} from "@agent/config"
import { AgentError, type CommandContext, type CommandResult, ifAnswered } from "@agent/core"

/** No profile can have this name. */
const NEW_PROFILE = "+"

function list({ paths, loaded }: FeatureOptions): CommandResult {
  const rows = profileNames(paths).map((name) => [
    name === (loaded.profile ?? DEFAULT_PROFILE) ? "*" : "",
    name,
    name === DEFAULT_PROFILE ? paths.configFile : profileFile(paths, name),
  ])
  return { view: { kind: "table", title: "Profiles", columns: ["", "Name", "Settings"], rows } }
}

async function create(name: string, { paths }: FeatureOptions): Promise<string> {
  const file = profileFile(paths, name)
  if (name === "list" || name === "create") throw new AgentError("usage", `"${name}" is a word of /org itself.`)
  await updateFile(file, async () => {
    // Many filesystems take names that differ only in case for one file.
    const taken = profileNames(paths).find((other) => other.toLowerCase() === name.toLowerCase())
    if (taken) throw new AgentError("usage", `There is already a profile "${taken}".`)
    return `# The settings of the profile "${name}". They go on top of config.yaml.\n`
  })
  return `Created the profile ${name}, with no keys. Its settings are in ${file}.`
}

async function switchTo(name: string, context: CommandContext, options: FeatureOptions): Promise<CommandResult> {
  const { env, paths, flags, trust, loaded } = options
  requireProfile(paths, name)
  // With a broken profile as the default, no session would open in which to switch back.
  await loadSettings({ env, trust, cwd: context.session.cwd, profile: name })
  await saveSettings(paths.configFile, { profile: name === DEFAULT_PROFILE ? undefined : name })

  const current = loaded.profile ?? DEFAULT_PROFILE
  const pinned = flags.profile ?? loaded.layers.find(({ scope }) => scope === "environment")?.settings.profile
  const say = (text: string): CommandResult => ({ view: { kind: "text", text }, action: { type: "settings-changed" } })
  if (pinned !== undefined && pinned !== name)
    return say(
      `Your default profile is now ${name}, but ${flags.profile ? "--profile" : "AGENT_PROFILE"} keeps this run in ${pinned}.`,
    )
  const saved = `New conversations use the profile ${name}.`
  if (name === current || !context.capabilities.includes("terminal")) return say(saved)
  // A conversation keeps its profile, and the next message must not go out on the account that the user has just left.
  context.show({ kind: "text", text: saved })
  return { next: "/new" }
}

export async function org(
  args: string,
  context: CommandContext,
  options: FeatureOptions,
): Promise<CommandResult | string> {
  if (args === "list") return list(options)
  const creation = /^create(?:\s+(.*))?$/s.exec(args)
  const askName = async (): Promise<string> => (await context.input("The new profile's name")).trim()
  if (creation) {
    const name = creation[1] ?? (await askName())
    return `${await create(name, options)} Switch to it with /org ${name}.`
  }
  if (args) return switchTo(args, context, options)

  const current = options.loaded.profile ?? DEFAULT_PROFILE
  const choices = profileNames(options.paths).map((name) => ({
    value: name,
    label: name,
    ...(name === current && { detail: "in use" }),
  }))
  const chosen = await ifAnswered(
    context.select("Profile", [...choices, { value: NEW_PROFILE, label: "Create a profile" }], { topic: "profile" }),
  )
  if (chosen === undefined) return list(options)
  const name = chosen === NEW_PROFILE ? await askName() : chosen
  if (chosen === NEW_PROFILE) context.show({ kind: "text", text: await create(name, options) })
  return switchTo(name, context, options)
}
