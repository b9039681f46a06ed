import { pathsOf } from "@agent/config"
import { AgentError, type Choice, type Client, messageOf } from "@agent/core"
import { startStandardEngine } from "@agent/standard"
import { askInTerminal, canAsk, runCommandInTerminal } from "@agent/terminal"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine } from "../printable.ts"
import { release } from "../version.ts"

const DONE = "done"

/** Each value is the slash command that does the work. */
const MENU: readonly Choice[] = [
  { value: "/providers", label: "Providers", detail: "Add a key or a server" },
  { value: "/model --default", label: "Model", detail: "The default model" },
  { value: "/mcp", label: "Extensions", detail: "Add, switch on or off, or remove MCP servers and built-ins" },
  { value: "/settings mode --user", label: "Mode", detail: "What runs without a question" },
  { value: "/permissions", label: "Permissions", detail: "Allow, ask and deny rules" },
  { value: "/settings", label: "Settings", detail: "Spending caps, theme and the rest" },
  { value: "/org", label: "Profiles", detail: "Separate keys, defaults, rules and caps" },
  { value: DONE, label: "Done" },
]

const withoutTerminal =
  (): string => `agent configure needs a terminal. Without one, edit ${pathsOf(process.env).configFile}, or run:
  agent run -t '/login <provider> <key>'     (or set the provider's variable, such as OPENAI_API_KEY)
  agent run -t '/settings provider <name>'
  agent run -t '/settings model <id>'
  agent run -t '/settings list'`

async function runChoice(client: Client, sessionId: string, line: string, signal: AbortSignal): Promise<void> {
  // Told of a terminal, `/org` would go on to start a conversation.
  const through: Client = line === "/org" ? { ...client, send: (id, text) => client.send(id, text) } : client
  await runCommandInTerminal(through, sessionId, line, { signal })
}

export async function configure(profile: string | undefined, stopped: AbortSignal): Promise<number> {
  if (!canAsk()) throw new AgentError("usage", withoutTerminal())
  await using engine = await startStandardEngine({ flags: profile ? { profile } : {}, stored: false, release })
  const { client } = engine
  printLine(`Your settings are in ${pathsOf(process.env).configFile}.`)
  while (true) {
    // A session of its own for each choice, which sees what the last one saved.
    const { info } = await client.open()
    const line = await askInTerminal({ kind: "select", message: "Configure", choices: MENU }, { signal: stopped })
    if (stopped.aborted) return exitCodes.interrupted
    if (line === null || line === DONE) return exitCodes.completed
    await runChoice(client, info.id, String(line), stopped).catch((error: unknown) => {
      // A dismissed question already says so.
      if (messageOf(error) !== "Cancelled.") printError(`error: ${messageOf(error)}`)
    })
    await client.close(info.id)
  }
}
