import { AgentError, ASSUMED_WINDOW, type Client, transcriptOf } from "@agent/core"
import { startStandardEngine } from "@agent/standard"
import { exitCodes } from "../exit-codes.ts"
import { printEnd, printProgress } from "../headless/progress.ts"
import { textReporter } from "../headless/text-reporter.ts"
import { printWarning } from "../printable.ts"
import { release } from "../version.ts"
import { answerInTerminal } from "./answer.ts"
import { pendingHistory } from "./history.ts"
import { replaceSession } from "./sessions.ts"
import { isSessionId, readState, updateState } from "./state.ts"

function shellId(): string {
  const id = process.env.AGENT_SESSION_ID
  if (id && isSessionId(id)) return id
  const problem = id ? "is not a session id" : "is not set"
  throw new AgentError("usage", `AGENT_SESSION_ID ${problem}. Set this shell up first: see \`agent term init --help\`.`)
}

async function sessionOf(client: Client, shell: string): Promise<string> {
  const id = readState(shell).replacement ?? shell
  if ((await client.list({ id })).length > 0) return id
  printWarning(`Session ${id} no longer exists, so this shell goes on in another.`)
  return replaceSession(shell)
}

async function isSlashCommand(client: Client, id: string, prompt: string): Promise<boolean> {
  const typed = /^\/(\S+)/.exec(prompt)?.[1]?.toLowerCase()
  if (!typed) return false
  return (await client.commands(id)).some(({ name, aliases = [] }) => name === typed || aliases.includes(typed))
}

async function saveInfo(client: Client, id: string): Promise<void> {
  const { model } = await client.status(id)
  const { contextTokens } = transcriptOf(await client.snapshot(id))
  if (model) updateState(id, { model: model.id, used: contextTokens / (model.contextWindow ?? ASSUMED_WINDOW) })
}

export async function runInShell(prompt: string, stopped: AbortSignal): Promise<number> {
  if (!prompt.trim()) throw new AgentError("usage", "Say what to ask, as in `@g why did that fail`.")
  const shell = shellId()
  await using engine = await startStandardEngine({ release })
  const { client } = engine
  const id = await sessionOf(client, shell)
  await client.open({ resume: id, cwd: process.cwd() })

  const history = (await isSlashCommand(client, id, prompt)) ? undefined : pendingHistory(shell, prompt)
  const reporter = textReporter(false)
  let stored = false
  await client.subscribe(id, (event) => {
    if (event.type === "message" && event.message.role === "user" && !event.message.hidden) stored = true
    reporter.event(event)
    printProgress(event, "quiet")
  })
  await answerInTerminal(client, id)
  if (stopped.aborted) return exitCodes.interrupted
  stopped.addEventListener("abort", () => void client.cancel(id).catch(() => undefined))

  const { command, turn } = history
    ? { command: undefined, turn: await client.prompt(id, history.message) }
    : await client.send(id, prompt)
  const end = { status: "completed" as const, refusals: [], ...turn, view: command?.view }
  await reporter.end(end)
  printEnd(end)
  if (stored) history?.clear()
  await saveInfo(client, id)
  return exitCodes[end.status]
}
