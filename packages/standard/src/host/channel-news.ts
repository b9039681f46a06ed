import { listCards } from "@agent/board/store"
import type { NewsItem, SharedClient } from "@agent/channels"
import { markdownOf, type Records, textOf } from "@agent/core"
import { describeRun, JOBS, type Job } from "@agent/schedules"

const paragraphs = (headline: string, body: string | undefined): string =>
  `${markdownOf({ kind: "text", text: headline })}\n\n${body ?? ""}`

async function lastReply(client: SharedClient, sessionId: string): Promise<string | undefined> {
  await client.open({ resume: sessionId })
  const history = await client.history(sessionId).finally(() => client.leave(sessionId))
  return history
    .map((entry) => (entry.type === "message" && entry.message.role === "assistant" ? textOf(entry.message) : ""))
    .findLast(Boolean)
}

async function endedRuns(topic: string, client: SharedClient, records: Records): Promise<NewsItem[]> {
  const id = topic === "schedules" ? undefined : topic.slice("schedule:".length)
  const jobs = (await records.list(JOBS, { from: id, to: id })).map(({ value }) => value as unknown as Job)
  const items = jobs.flatMap((job) =>
    job.runs
      .filter(({ outcome }) => outcome !== "running")
      .map((run) => ({
        id: run.id,
        at: run.endedAt ?? run.startedAt,
        async markdown() {
          // The session may be open elsewhere, or deleted. The headline names it.
          const reply = run.sessionId && (await lastReply(client, run.sessionId).catch(() => undefined))
          return paragraphs(describeRun(job, run), reply)
        },
      })),
  )
  return items.sort((one, other) => one.at - other.at)
}

async function endedCards(records: Records): Promise<NewsItem[]> {
  const ended = (await listCards(records)).filter(
    ({ status, error, worker }) => !worker && (status === "done" || error),
  )
  return ended.map(({ id, title, status, error, result, run, createdAt }) => ({
    id: `${id} ${run} ${status === "done"}`,
    at: createdAt,
    markdown: async () =>
      paragraphs(`Card ${id} (${title}) ${status === "done" ? "is done." : `is not done: ${error}`}`, result),
  }))
}

/** What chats can have reported. It is read from the records, since the work may have been another process's. */
export const newsOn = (topic: string, client: SharedClient, records: Records): Promise<NewsItem[]> =>
  topic === "cards" ? endedCards(records) : endedRuns(topic, client, records)
