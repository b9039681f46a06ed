import type { Environment } from "@agent/config"
import { AgentError, type Records, type View } from "@agent/core"
import { serviceNamed, services } from "../registry.ts"
import { allowedIn, readEntries } from "../settings.ts"
import { Outbox } from "../store/outbox.ts"
import { People } from "../store/people.ts"
import { MINUTE } from "../time.ts"

export async function pairingView(records: Records, env: Environment, channel?: string): Promise<View> {
  const entries = await readEntries(env)
  const rows: string[][] = []
  for (const { id: service } of channel ? [serviceNamed(channel)] : services) {
    const { pending, approved } = await new People(records, service).list()
    for (const { id, name, code, until } of pending)
      rows.push([service, id, name, `waiting with code ${code}, for ${Math.ceil((until - Date.now()) / MINUTE)} min`])
    for (const { id, name } of approved) rows.push([service, id, name, "paired"])
    for (const id of allowedIn(entries[service])) rows.push([service, id, "", "in allow_from"])
  }
  if (rows.length === 0) return { kind: "text", text: "Nobody is paired or waiting. Write to the agent to get a code." }
  return { kind: "table", columns: ["Channel", "Id", "Name", "Status"], rows }
}

export async function approvePairing(records: Records, channel: string, code: string): Promise<string> {
  const { id, label } = serviceNamed(channel)
  const request = await new People(records, id).approve(code)
  if (!request)
    throw new AgentError("usage", `Nobody on ${label} is waiting with the code ${code}. A code lasts for an hour.`)
  await new Outbox(records, id).post(
    request.place,
    "You are paired. Send your message again, or /help for the commands.",
  )
  return `Paired ${request.name} (${request.id}) on ${label}. They can now use the agent as you can.`
}

export async function revokePairing(
  records: Records,
  env: Environment,
  channel: string,
  person: string,
): Promise<string> {
  const { id, label } = serviceNamed(channel)
  const wasKnown = await new People(records, id).revoke(person)
  if (allowedIn((await readEntries(env))[id]).includes(person.toLowerCase()))
    throw new AgentError(
      "usage",
      `${person} is still answered: remove them from channels.${id}.allow_from in config.yaml.`,
    )
  if (!wasKnown) throw new AgentError("usage", `${person} is not paired on ${label}. agent pairing list shows the ids.`)
  return `${person} is no longer answered on ${label}.`
}
