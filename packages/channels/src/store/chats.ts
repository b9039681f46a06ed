import { AgentError, type Records } from "@agent/core"
import { services } from "../registry.ts"
import type { Person, Place } from "../service.ts"
import { type Table, table } from "./table.ts"

export interface ChatRecord extends Place {
  /** Who started the latest turn. Its questions are theirs alone to answer. */
  readonly owner: Person
  readonly usedAt: number
  readonly isGroup?: boolean | undefined
  readonly session?: string | undefined
  /** The session's entries up to this one are in the outbox, or were never meant for it. */
  readonly relayed?: number | undefined
  /** The session was in use, so a server that starts opens it again and its goal goes on. */
  readonly isOpen?: boolean | undefined
}

export interface KnownChat extends ChatRecord {
  readonly service: string
}

export const chatsOf = (records: Records, service: string): Table<ChatRecord> =>
  table(records, `channel-chats:${service}`)

/** The most recently used first. */
export async function knownChats(records: Records, among = services): Promise<KnownChat[]> {
  const lists = among.map(async ({ id }) =>
    (await chatsOf(records, id).all()).map(([, chat]) => ({ ...chat, service: id })),
  )
  return (await Promise.all(lists)).flat().sort((one, other) => other.usedAt - one.usedAt)
}

export const nameOf = ({ service, chat }: Pick<KnownChat, "service" | "chat">): string => `${service}:${chat}`

/** `name` is a service and either a chat, or a person for their latest private chat. */
export async function findChat(records: Records, name: string): Promise<KnownChat> {
  const chats = await knownChats(records)
  const found =
    chats.find((chat) => nameOf(chat) === name) ??
    chats.find(({ service, owner, isGroup }) => !isGroup && `${service}:${owner.id}` === name)
  if (found) return found
  const known = chats.length > 0 ? `The latest are: ${chats.slice(0, 5).map(nameOf).join(", ")}.` : ""
  throw new AgentError("usage", `There is no chat "${name}". Write to the agent from it first. ${known}`.trim())
}
