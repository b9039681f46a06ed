import { rmSync } from "node:fs"
import { basename, dirname } from "node:path"
import { editYaml, type FeatureOptions } from "@agent/config"
import { AgentError, type CommandContext, type CommandResult, counted } from "@agent/core"
import { agreement, YES_FLAGS } from "../agreement.ts"
import { userPluginFolder } from "../places.ts"
import { findSkills } from "../skills/find.ts"
import { notASource, shownSource, sourceOf } from "../source.ts"
import { splitFlags } from "../words.ts"
import { install, originOf, update } from "./install.ts"
import { type Inventory, Shelf, type ShelvedPlugin, warningsOf } from "./shelf.ts"

const USAGE = "Use /plugins list, /plugins on|off|update|remove <name>, or /plugins install <git URL or folder>."
const SERVERS_NOTE = "Its MCP servers follow with the next session."

async function contentsOf({ skillPlaces, hooks, servers }: ShelvedPlugin): Promise<string> {
  const { skills } = await findSkills(skillPlaces)
  const counts = { skill: skills.length, hook: hooks.length, server: Object.keys(servers).length }
  const present = Object.entries(counts).filter(([, count]) => count > 0)
  return present.map(([noun, count]) => counted(count, noun)).join(", ")
}

async function listing({ plugins, broken }: Inventory): Promise<CommandResult | string> {
  if (plugins.length + broken.length === 0)
    return "There are no plugins. Install one with: agent plugin install <git URL>"
  async function row(plugin: ShelvedPlugin): Promise<string[]> {
    const origin = plugin.ofProject ? undefined : await originOf(plugin).catch(() => undefined)
    const updates = origin?.waiting ? ", update waiting" : origin?.autoUpdate ? ", auto-update" : ""
    const from = origin?.source ? shownSource(origin.source) : plugin.place
    return [plugin.name, plugin.version, plugin.state + updates, await contentsOf(plugin), from]
  }
  const rows = [
    ...(await Promise.all(plugins.map(row))),
    ...broken.map(({ place }) => [basename(place), "", "broken", "", place]),
  ]
  return { view: { kind: "table", columns: ["Name", "Version", "State", "Has", "Source"], rows } }
}

async function turn({ name, servers }: ShelvedPlugin, enabled: boolean, { loaded }: FeatureOptions): Promise<string> {
  await editYaml(loaded.userConfigFile, (document, before) => {
    if (!before.plugins) document.set("plugins", document.createNode({}))
    document.setIn(["plugins", name], { enabled })
  })
  return `${name} is ${enabled ? "on" : "off"}. ${Object.keys(servers).length > 0 ? SERVERS_NOTE : ""}`.trim()
}

export async function pluginsCommand(
  args: string,
  context: CommandContext,
  options: FeatureOptions,
): Promise<CommandResult | string> {
  const { session, signal } = context
  const { words, flags } = splitFlags(args, [...YES_FLAGS, "--auto-update"])
  const [action = "", subject, extra] = words
  const job = { options, signal, agrees: agreement(context, flags) }
  if (extra !== undefined || (subject === undefined) !== ["", "list"].includes(action))
    throw new AgentError("usage", USAGE)
  if (action === "install" && subject !== undefined) {
    const source = sourceOf(subject, session.cwd, options.paths.home)
    if (!source) throw notASource(subject)
    return install(source, flags.has("--auto-update"), job)
  }

  const inventory = await new Shelf(options).inventory()
  const { plugins, broken } = inventory
  const missing = (): AgentError =>
    new AgentError(
      "usage",
      `There is no plugin ${subject}. The plugins are: ${plugins.map(({ name }) => name).join(", ") || "none"}.`,
    )
  function named(): ShelvedPlugin {
    // The user's own come last.
    const plugin = plugins.findLast(({ name }) => name === subject)
    if (!plugin) throw missing()
    return plugin
  }
  switch (action) {
    case "":
    case "list": {
      for (const warning of warningsOf(inventory)) session.notify("warning", warning, { once: true })
      const canPick = context.capabilities.includes("terminal") && context.session.attended()
      if (action || plugins.length === 0 || !canPick) return listing(inventory)
      const choices = plugins.map(({ place, name, state, description }) => ({
        value: place,
        label: `${name} (${state})`,
        detail: description,
      }))
      const chosen = await context.select("Pick a plugin to turn it on or off", choices)
      const plugin = plugins.find(({ place }) => place === chosen) ?? named()
      return turn(plugin, plugin.state === "off", options)
    }
    case "on":
    case "off":
      return turn(named(), action === "on", options)
    case "update":
      return (await update(named(), job)).text
    case "remove": {
      const isOwn = ({ place }: { place: string }): boolean => dirname(place) === userPluginFolder(options.paths)
      const found = broken.find((each) => basename(each.place) === subject && isOwn(each)) ?? named()
      if (!isOwn(found))
        throw new AgentError("usage", `${subject} is part of the project. /plugins off ${subject} turns it off.`)
      // One that was put there by hand may be the only copy.
      const source = "folder" in found && (await originOf(found)).source
      if (!source && !(await job.agrees(`Delete ${found.place}?`, ""))) return "Nothing was removed."
      rmSync(found.place, { recursive: true })
      return `Removed ${subject}.`
    }
    default:
      throw new AgentError("usage", USAGE)
  }
}
