import { basename, dirname, relative } from "node:path"
import { readTextFile } from "@agent/config"
import { oneLine } from "@agent/core"
import type { SkillPlace } from "../places.ts"
import { type Document, fieldOf, splitDocument } from "./front-matter.ts"

export const SKILL_FILE = "SKILL.md"
export const MAX_FILE_BYTES = 1_000_000
const MAX_NAME_LENGTH = 128
/** `` !`command` ``, whose output takes its place. */
export const INLINE_COMMAND = /(?<=^|[\s(])!`([^`\n]+)`/g

export interface SkillText {
  readonly name: string
  readonly description: string
  readonly body: string
  readonly argumentHint: string
  readonly argumentNames: readonly string[]
  /** Rules that hold for a turn in which the user invokes it. */
  readonly allowedTools: readonly string[]
  /** `$0` is the first argument. Otherwise `$1` is. */
  readonly countsFromZero: boolean
  readonly forModel: boolean
  readonly forUser: boolean
  /** `skill_improve` leaves it alone. */
  readonly pinned: boolean
}

export interface Skill extends SkillText {
  readonly file: string
  readonly place: SkillPlace
}

/** YAML reads the hint `[file]` as a list. */
const asHint = (value: unknown): string => (Array.isArray(value) ? `[${value.map(asHint).join(", ")}]` : asText(value))
const asText = (value: unknown): string => (typeof value === "string" ? oneLine(value) : "")
const asList = (value: unknown): string[] =>
  [value].flat().flatMap((item) => asText(item).match(/[^\s,(]+(?:\([^)]*\))?/g) ?? [])

function firstParagraph(body: string): string {
  const paragraphs = body.split(/\n\s*\n/, 20).map((paragraph) => paragraph.replace(/^#+ .*$/gm, "").trim())
  return oneLine(paragraphs.find(Boolean) ?? body.replace(/^#+ /, ""))
}

/** The name as a slash command can have it. */
function commandName(given: string): string {
  const name = given.normalize().replace(/[^\p{L}\p{N}_:.-]+/gu, "-")
  if (given.includes("/") || !/^[\p{L}\p{N}_]/u.test(name) || name.length > MAX_NAME_LENGTH)
    throw new Error(`its name must start with a letter or digit, hold no /, and fit in ${MAX_NAME_LENGTH} characters`)
  return name
}

/** Throws the reason why the text is no skill. */
export async function parseSkill(document: Document, usualName: string, claude = false): Promise<SkillText> {
  const { fields, body } = document
  const field = (key: string): Promise<unknown> | undefined => (fields.has(key) ? fieldOf(document, key) : undefined)
  // goose keeps these two inside `metadata`, which is otherwise not worth parsing.
  const metadata = fields.get("metadata")?.includes("argument") ? Object(await field("metadata")) : {}
  const says = (key: string, word: RegExp): boolean => word.test(fields.get(key) ?? "")
  const [yes, no] = [/^\s*["']?(true|yes|on)\b/i, /^\s*["']?(false|no|off)\b/i]
  const description = asHint(await field("description")) || firstParagraph(body)
  if (!description) throw new Error("it is empty")
  return {
    name: commandName(asText(await field("name")) || usualName),
    description: `${description} ${asText(await field("when_to_use"))}`.trim(),
    body,
    argumentHint: asHint((await (field("argument-hint") ?? field("argument_hint"))) ?? metadata["argument-hint"]),
    argumentNames: asList((await field("arguments")) ?? metadata.arguments),
    allowedTools: asList(await field("allowed-tools")),
    // A skill that was written for Claude Code and copied elsewhere shows it.
    countsFromZero: claude || (fields.has("argument-hint") && /\$0\b/.test(body)),
    forModel: !says("disable-model-invocation", yes),
    forUser: !says("user-invocable", no),
    pinned: says("pinned", yes),
  }
}

/** Gemini's commands are TOML, with `{{args}}` and `!{command}`. */
async function geminiCommand(text: string): Promise<Document> {
  const { prompt, description = "" } = (await import("smol-toml")).parse(text)
  if (typeof prompt !== "string") throw new Error("it has no prompt")
  const body = prompt.replaceAll("{{args}}", () => "$ARGUMENTS").replace(/!\{([^}`\n]+)\}/g, "!`$1`")
  return { fields: new Map([["description", JSON.stringify(description)]]), body: body.trim() }
}

export async function readSkill(file: string, place: SkillPlace): Promise<Skill> {
  const text = (await readTextFile(file, MAX_FILE_BYTES)) ?? ""
  if (text.includes("\0")) throw new Error("it is not text")
  const document = file.endsWith(".toml") ? await geminiCommand(text) : splitDocument(text)
  const pathName = (): string =>
    (relative(place.folder, file) || basename(file)).replace(/\.\w+$/, "").replaceAll("/", ":")
  const skill = place.commands
    ? { ...(await parseSkill(document, pathName(), place.claude)), name: commandName(pathName()) }
    : await parseSkill(document, basename(dirname(file)), place.claude)
  // goose writes the prefix into the plugins that it installs.
  const prefix = place.plugin && !skill.name.startsWith(`${place.plugin.name}:`) ? `${place.plugin.name}:` : ""
  return { ...skill, name: prefix + skill.name, file, place }
}

/** What it does beyond being text, a line each. */
export function powersOfSkill({ name, body, allowedTools }: SkillText): string[] {
  return [
    ...(allowedTools.length > 0 ? [`/${name} allows, for its turn: ${allowedTools.join(", ")}`] : []),
    ...[...body.matchAll(INLINE_COMMAND)].map(([, command]) => `/${name} runs: ${command}`),
  ]
}
