import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs"
import { extname, join, parse } from "node:path"
import { decodeText } from "@agent/config"
import { AgentError, messageOf, oneLine, realPath } from "@agent/core"
import { fromYaml } from "../yaml.ts"
import { numbered } from "./conversation.ts"
import { readDatabase } from "./database.ts"
import { fieldsOf, isFields, tryJson } from "./fields.ts"
import { type ImportedSession, type RawSession, readSession } from "./session.ts"

export const MAX_MEGABYTES = 250
/** Parsing YAML takes about a hundred times the file's size in memory. */
const MAX_YAML_MEGABYTES = 30
const EXTENSIONS = [".db", ".json", ".jsonl", ".yaml", ".yml"]

export interface Importer {
  /** For a session that names no folder. */
  readonly cwd: string
  /** Our own database. Opening it as a plain file would drop this process's locks on it. */
  readonly storeFile: string
}

type Unstamped = Omit<RawSession, "fileTime">

function isDatabase(file: string): boolean {
  const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(16)]
  try {
    readSync(descriptor, start)
    return start.toString() === "SQLite format 3\0"
  } finally {
    closeSync(descriptor)
  }
}

function fromExport(value: unknown): Unstamped {
  const fields = fieldsOf(value)
  const { conversation, message_count } = fields
  if (Array.isArray(conversation)) return { fields, messages: numbered(conversation) }
  if (conversation === null && !message_count) return { fields, messages: [] }
  throw new Error('it is no exported session: it has no "conversation" list')
}

/** Line 1 is the session, unless it is a message like the others. */
function fromLegacy(text: string, stem: string): Unstamped {
  const lines = text
    .split("\n")
    .flatMap((line, index) => (line.trim() ? { where: `line ${index + 1}`, value: tryJson(line) } : []))
  const first = lines[0]?.value
  const header = isFields(first) && !("role" in first) ? first : undefined
  const messages = header ? lines.slice(1) : lines
  if (header?.description === undefined && !messages.some(({ value }) => fieldsOf(value).role))
    throw new Error("it is no goose session: no line holds a message or a description")
  return { fields: { ...header, id: stem }, messages }
}

async function fromText(file: string, size: number): Promise<Unstamped> {
  if (size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`)
  const text = (await decodeText(readFileSync(file))).trimEnd()
  if (!text) throw new Error("it is empty")
  const { name, ext } = parse(file)
  const extension = ext.toLowerCase()
  if (extension === ".json") return fromExport(JSON.parse(text))
  const whole = fieldsOf(tryJson(text))
  if ("conversation" in whole) return fromExport(whole)
  if (extension === ".jsonl" || isFields(tryJson(text.trimStart().split("\n", 1)[0]))) return fromLegacy(text, name)
  if (text.startsWith("# Session Export:"))
    throw new Error("a Markdown export is only for reading; export JSON or YAML")
  if (size > MAX_YAML_MEGABYTES * 1e6) throw new Error(`it is not JSON, and YAML may have ${MAX_YAML_MEGABYTES} MB`)
  return fromExport(await fromYaml(text))
}

export async function* sessionsIn(file: string, { cwd, storeFile }: Importer): AsyncGenerator<ImportedSession> {
  try {
    const status = statSync(file, { throwIfNoEntry: false })
    if (!status?.isFile()) throw new Error(status ? "it is not a regular file" : "there is no such file")
    if (realPath(file) === realPath(storeFile)) throw new Error("it is this agent's own store")
    const fileTime = Math.round(status.mtimeMs)
    const raws = isDatabase(file) ? readDatabase(file) : [{ ...(await fromText(file, status.size)), fileTime }]
    for (const raw of raws) yield readSession(raw, cwd)
  } catch (error) {
    throw new AgentError("failed", `Could not read ${file}: ${oneLine(messageOf(error))}.`, { cause: error })
  }
}

export async function onlySessionIn(file: string, importer: Importer): Promise<ImportedSession> {
  let found: ImportedSession | undefined
  for await (const session of sessionsIn(file, importer)) {
    if (found) throw new AgentError("usage", `${file} holds several sessions. Use \`agent session import\` first.`)
    found = session
  }
  if (!found) throw new AgentError("failed", `${file} holds no session.`)
  return found
}

/** A file, or a folder's session files with the databases first. */
export function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path]
  const names = readdirSync(path).sort()
  const files = EXTENSIONS.flatMap((extension) => names.filter((name) => extname(name).toLowerCase() === extension))
  if (files.length === 0) throw new AgentError("failed", `${path} holds no file ending in ${EXTENSIONS.join(", ")}.`)
  return files.map((name) => join(path, name))
}
