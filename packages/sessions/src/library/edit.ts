import { mkdirSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { readTextFile } from "@agent/config"
import { AgentError, type Entry, IMPORTED, messageOf, type NewEntry, noUsage } from "@agent/core"
import { leaseLog, readLog } from "@agent/core/effect"
import * as Effect from "effect/Effect"
import { exportedConversation, lastCompaction } from "../export/conversation.ts"
import { savePrivately } from "../export/render.ts"
import { numbered, readConversation, withOpening } from "../import/conversation.ts"
import { fieldsOf } from "../import/fields.ts"
import { editsFolder } from "../sqlite.ts"
import { fromYaml, toYaml } from "../yaml.ts"
import type { SessionLibrary } from "./library.ts"

const MAX_BYTES = 250_000_000

export interface EditOptions {
  /** Resolves with the text as the user left it. */
  edit(yaml: string): Promise<string>
  /** The result goes into a copy. */
  readonly fork?: boolean | undefined
}

interface Change {
  /** The last entry that stays. */
  readonly head: number
  readonly entries: readonly NewEntry[]
}

/** What the model is sent, as goose's messages, and how to turn an edit of them into a change of the log. */
function editable(
  id: string,
  path: readonly Entry[],
): { shown: unknown[]; changeTo(edited: unknown): Change | undefined } {
  const messages = exportedConversation(id, path).filter(({ metadata }) => metadata.agentVisible)
  const shown = messages.map(({ metadata: { agent: _ours, ...metadata }, ...message }) => ({ ...message, metadata }))
  const extras = new Map<unknown, object | undefined>(messages.map(({ id, metadata }) => [id, metadata.agent]))

  function changeTo(edited: unknown): Change | undefined {
    if (!Array.isArray(edited)) throw new Error("it is not a list of messages")
    const differs = shown.findIndex((message, index) => !isDeepStrictEqual(message, edited[index]))
    if (differs < 0 && edited.length === shown.length) return undefined
    const seqOf = (index: number): number => Number(messages[index]?.metadata.agent?.seq ?? Number.POSITIVE_INFINITY)
    // Going back behind a compaction would revive all that it replaced, so then the summary is written out again.
    const kept = seqOf(differs) <= (lastCompaction(path)?.seq ?? 0) ? 0 : differs < 0 ? shown.length : differs
    const raws = numbered(
      edited.map(fieldsOf).map((message) => {
        // What these messages cost has been counted already.
        const agent = extras.has(message.id) ? { ...extras.get(message.id), usage: noUsage } : undefined
        return { ...message, metadata: { ...fieldsOf(message.metadata), agent } }
      }),
    )
    const { drafts, skipped } = readConversation(raws.slice(kept), { time: Date.now() })
    if (skipped.length > 0) throw new Error(skipped[0])
    return {
      head: kept === 0 ? 0 : (path.findLast(({ seq }) => seq < seqOf(kept))?.seq ?? 0),
      entries: (kept === 0 ? withOpening(drafts) : drafts).map(({ entry }) => entry),
    }
  }
  return { shown, changeTo }
}

/**
 * Lets the user rewrite a conversation, and resolves with the id of the session that holds the result. The old messages
 * stay in the log. An edit that cannot be used is saved, and is what the next one starts from.
 */
export function editSession(library: SessionLibrary, id: string, { edit, fork }: EditOptions): Promise<string> {
  async function ask(path: readonly Entry[], draftFile: string): Promise<Change | undefined> {
    const { shown, changeTo } = editable(id, path)
    const yaml = await edit((await readTextFile(draftFile, MAX_BYTES)) ?? toYaml(shown))
    if (!yaml.trim()) return undefined
    mkdirSync(dirname(draftFile), { recursive: true, mode: 0o700 })
    savePrivately(draftFile, yaml)
    try {
      return changeTo(await fromYaml(yaml))
    } catch (error) {
      const kept = `The session is unchanged. Your edit is in ${draftFile}, and --edit opens it again.`
      throw new AgentError("failed", `The edit cannot be used: ${messageOf(error)}. ${kept}`)
    }
  }

  return library.run(`edit session ${id}`, ({ sql, store }) =>
    Effect.gen(function* () {
      const source = yield* (fork ? readLog : leaseLog)(store, id)
      const path = yield* source.history
      const draftFile = join(editsFolder(library.file, id), `${source.info.seq}.yaml`)
      const change = yield* Effect.promise(() => ask(path, draftFile))
      const apply = Effect.gen(function* () {
        const log = fork ? yield* readLog(store, yield* source.fork(source.info.seq)) : source
        if (!change) return log.info.id
        const { model } = log.info
        const todo = log.state.get("todo")
        yield* log.moveHead((yield* log.history).findLast(({ seq }) => seq <= change.head)?.seq ?? 0)
        for (const entry of change.entries) yield* log.append(entry)
        if (todo && change.entries.length + change.head > 0)
          yield* log.append({ type: "state", key: "todo", value: todo })
        // Neither an imported reply nor one that the user wrote may choose the next model.
        if (log.info.model && (!model || !log.info.model.id))
          yield* log.append({ type: "setting", key: IMPORTED, value: true })
        yield* log.saveInfo
        return log.info.id
      })
      const result = yield* sql.withTransaction(apply)
      rmSync(draftFile, { force: true })
      return result
    }),
  )
}
