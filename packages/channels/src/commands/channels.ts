import type { Environment } from "@agent/config"
import { AgentError, type CommandContext, type CommandResult, type Records } from "@agent/core"
import { serviceNamed, services } from "../registry.ts"
import type { Service } from "../service.ts"
import { allowedIn, type Entry, isEnabled, readEntries } from "../settings.ts"
import { People } from "../store/people.ts"
import { isHeld, statuses } from "../store/status.ts"
import { remove, setUp, turn } from "./setup.ts"

const USAGE = "Usage: /channels [list | setup <service> [name=value…] | on|off|remove <service>]"

async function statusOf({ id }: Service, entry: Entry | undefined, records: Records): Promise<string> {
  if (!isEnabled(entry)) return entry ? "off" : "not set up"
  const [status, { approved, pending }] = await Promise.all([statuses(records).get(id), new People(records, id).list()])
  const state = isHeld(status, Date.now()) ? status?.state : "not running: start agent serve"
  const waiting = pending.length > 0 ? `, ${pending.length} waiting in agent pairing list` : ""
  return `${state} (${approved.length + allowedIn(entry).length} paired${waiting})`
}

async function chooseAction(service: Service, entry: Entry | undefined, { select }: CommandContext): Promise<string> {
  if (!entry) return "setup"
  return select(`${service.label}:`, [
    { value: "setup", label: "Set up again" },
    isEnabled(entry) ? { value: "off", label: "Turn off" } : { value: "on", label: "Turn on" },
    { value: "remove", label: "Remove", detail: "With its credentials and pairings" },
  ])
}

export async function channelsCommand(
  args: string,
  context: CommandContext,
  env: Environment,
): Promise<CommandResult | string> {
  const { records } = context.session
  const entries = await readEntries(env)
  let [action = "", name = "", ...pairs]: string[] = args.match(/(?:\w+="[^"]*"(?!\S)|\S+)/g) ?? []
  if (services.some(({ id }) => id === action) && !name) [action, name] = ["", action]
  if (!["", "list", "setup", "on", "off", "remove"].includes(action)) throw new AgentError("usage", USAGE)
  if (!name || action === "list") {
    const choices = await Promise.all(
      services.map(async (service) => ({
        ...{ value: service.id, label: service.label },
        detail: await statusOf(service, entries[service.id], records),
      })),
    )
    if (action === "list" || !(action || context.session.attended())) {
      const rows = choices.map(({ label, detail }) => [label, detail])
      return { view: { kind: "table", columns: ["Channel", "Status"], rows } }
    }
    name = await context.select("Which channel?", choices)
  }
  // It may be a token in the wrong place, which the error would repeat.
  if (!/^\w{1,20}$/.test(name)) throw new AgentError("usage", USAGE)
  const service = serviceNamed(name)
  action ||= await chooseAction(service, entries[service.id], context)
  if (action === "setup") return setUp(service, pairs, context, env)
  return action === "remove" ? remove(service, records, env) : turn(service, action === "on", records, env)
}
