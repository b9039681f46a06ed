import { cpSync, rmSync } from "node:fs"
import { join } from "node:path"
import { pathsOf } from "@agent/config"
import type { Client, RunningEngine } from "@agent/core"
import { type Recipes, Schedules } from "@agent/schedules"
import { checkRecipe, copyRecipe, runRecipe, startStandardEngine } from "@agent/standard"
import {
  type BenchUser,
  benchUser,
  type ChatMessage,
  type ChatRequest,
  finished,
  type Piece,
  writeFiles,
} from "@agent/testkit/bench"
import { commitAll, git } from "@agent/testkit/git"

/** What a user has after some months. The large fixture has ten times each. */
const usual = {
  sessions: 200,
  messages: 200,
  files: 2000,
  changedFiles: 10,
  skills: 30,
  notes: 20,
  recipes: 10,
  cards: 30,
  artifacts: 30,
  schedules: 10,
  ledgerDays: 90,
} as const
type Counts = Readonly<Record<keyof typeof usual, number>>

export interface Fixture {
  readonly user: BenchUser
  /** The long conversation, which every command is run in. */
  readonly sessionId: string
  /** Takes back what a command did to the store and the settings. */
  restore(): void
}

const DAY_MS = 86_400_000
const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index)
const words = (n: number): string =>
  `Message ${n}: ${"please look at the **failing** test and `explain` it. ".repeat(4)}`
const sourceName = (n: number): string => `src/part${n % 100}/file${n}.ts`
const source = (n: number): string => `export const value = ${n}\n`.repeat(20)
const filesOf = (count: number, file: (n: number) => [string, string]): Record<string, string> =>
  Object.fromEntries(range(count).map(file))

function* reply(messages: readonly ChatMessage[], { body }: ChatRequest): Generator<Piece> {
  const { role, content } = messages.at(-1) ?? {}
  const [, verb, path] = (role === "user" && /"(Read|Write) (src\S+\.ts)/.exec(JSON.stringify(content))) || []
  if (verb === "Read") yield [["read", { path }]]
  else if (verb === "Write") yield [["write", { path, content: source(0) }]]
  else yield body.includes("line_start") ? '{"findings": []}' : words(messages.length)
}

function writeProject({ home, cwd, env }: BenchUser, counts: Counts): void {
  const recipe = (n: number): string => `title: Report ${n}\ndescription: A report\nprompt: Write report ${n}.\n`
  const skill = (n: number): string => `---\nname: skill-${n}\ndescription: Prepares report ${n}.\n---\n${words(n)}\n`
  const { config, data } = pathsOf(env)
  writeFiles(
    cwd,
    filesOf(counts.files, (n) => [sourceName(n), source(n)]),
  )
  git(cwd, "init", "-q")
  git(cwd, "config", "maintenance.auto", "false")
  git(commitAll(cwd), "repack", "-adq")
  writeFiles(
    cwd,
    filesOf(counts.changedFiles, (n) => [sourceName(n), source(n + 1)]),
  )
  writeFiles(
    home,
    filesOf(counts.skills, (n) => [`.agents/skills/skill-${n}/SKILL.md`, skill(n)]),
  )
  writeFiles(
    config,
    filesOf(counts.recipes, (n) => [`recipes/report-${n}.yaml`, recipe(n)]),
  )
  writeFiles(
    data,
    filesOf(counts.notes, (n) => [`memory/user/note-${n}.md`, `Likes report ${n} short.\n`]),
  )
}

async function succeed(user: BenchUser, ...args: string[]): Promise<void> {
  const { code, stderr } = await finished(user.start(args))
  if (code !== 0) throw new Error(`agent ${args.join(" ")}: ${stderr}`)
}

async function importSessions(user: BenchUser, count: number): Promise<void> {
  const message = (n: number): object => ({
    role: n % 2 ? "assistant" : "user",
    content: [{ type: "text", text: words(n) }],
  })
  const lines = (n: number): object[] => [
    { description: `Task ${n}`, working_dir: user.cwd },
    ...range(10).map(message),
  ]
  const session = (n: number): string =>
    lines(n)
      .map((line) => JSON.stringify(line))
      .join("\n")
  writeFiles(
    user.home,
    filesOf(count, (n) => [`exports/${n}.jsonl`, session(n)]),
  )
  await succeed(user, "session", "import", join(user.home, "exports"))
}

/** A turn is four messages. The last two write a file, so that there is something to rewind. */
async function converse(client: Client, id: string, counts: Counts): Promise<void> {
  const turns = counts.messages / 4
  for (const n of range(turns)) {
    const task = n < turns - 2 ? `Read ${sourceName(n)}` : `Write src/new${n}.ts`
    const { status, error, refusals } = await client.prompt(id, `${task} ${words(n)}`)
    if (status !== "completed" || refusals.length > 0) throw new Error(`Turn ${n}: ${error ?? refusals[0]?.reason}`)
  }
}

async function addRecords({ client, records }: RunningEngine, user: BenchUser, counts: Counts): Promise<void> {
  const { cwd, env } = user
  const { id } = (await client.open({ cwd })).info
  for (const n of range(counts.cards)) await client.send(id, `/board add Fix part ${n}`)
  for (const n of range(counts.artifacts)) {
    const input = { action: "create", type: "markdown", title: `Report ${n}`, content: words(n).repeat(20) }
    const { isError, content } = await client.callTool(id, "artifact", input)
    if (isError) throw new Error(`Artifact ${n}: ${JSON.stringify(content)}`)
  }
  const recipes: Recipes = { check: checkRecipe, copy: copyRecipe, run: runRecipe }
  const schedules = new Schedules({ records, dataFolder: pathsOf(env).data, recipes })
  for (const n of range(counts.schedules))
    await schedules.add({ id: `job-${n}`, cron: "0 9 29 2 *", source: "report-0", cwd })
  const [today] = await records.list("usage")
  if (!today) throw new Error("The conversation left nothing in the ledger.")
  for (const n of range(counts.ledgerDays)) {
    const day = new Date(Date.now() - n * DAY_MS).toISOString().slice(0, 10)
    await records.update("usage", today.key.replace(/[^/]+$/, day), () => today.value)
  }
}

/** Makes its data through the program itself, and takes over this process's environment. */
export async function makeFixture(scale: number): Promise<Fixture> {
  const counts = Object.fromEntries(Object.entries(usual).map(([name, count]) => [name, count * scale])) as Counts
  // The window holds the whole conversation, so that none of it is compacted away.
  const user = await benchUser(reply, { AGENT_CONTEXT_LIMIT: "2000000", BROWSER: "false", TERM: "xterm-256color" })
  Object.assign(process.env, user.env)
  writeProject(user, counts)
  await importSessions(user, counts.sessions)
  const engine = await startStandardEngine()
  const sessionId = (await engine.client.open({ cwd: user.cwd, name: "long" })).info.id
  await converse(engine.client, sessionId, counts)
  await engine.client.close(sessionId)
  await addRecords(engine, user, counts)
  await engine.close()
  // These fill the search index and the code cache.
  await succeed(user, "session", "search", "failing")
  await succeed(user, "run", "--no-session", "-t", "Hello")

  const { sessionsFile, configFile } = pathsOf(user.env)
  const saved = join(user.home, "saved.db")
  cpSync(sessionsFile, saved)
  function restore(): void {
    for (const file of [configFile, `${sessionsFile}-wal`, `${sessionsFile}-shm`]) rmSync(file, { force: true })
    cpSync(saved, sessionsFile)
  }
  return { user, sessionId, restore }
}
