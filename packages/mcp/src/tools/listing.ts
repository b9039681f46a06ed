import { oneLine, shorten, type Tool, tool } from "@agent/core"
import type { Extension } from "../extension.ts"
import type { ExtensionSources } from "../sources.ts"

/** A subagent with extensions of its own still has its parent's search. */
export const searchToolName = ({ only }: ExtensionSources): string => (only ? "search_own_tools" : "search_tools")

/** In bytes of the system prompt, which every request pays for. */
const budget = 6000
const mostFound = 20

const shortened = (text: string, length: number): string => shorten(oneLine(text), length)

export const toolLine = ({ name, description }: Tool): string =>
  `- ${name}: ${shortened(description.trim().split(/(?<=\.)\s|\n\n/)[0] ?? "", 100)}`

const instructionsOf = ({ key, instructions }: Extension, length: number): string[] =>
  instructions ? [`The ${key} server says: ${shortened(instructions, length)}`] : []

function names({ key, tools }: Extension): string {
  const prefix = `${key}__`
  if (!tools.every(({ name }) => name.startsWith(prefix))) return `- ${tools.map(({ name }) => name).join(", ")}`
  return `- ${prefix}{${tools.map(({ name }) => name.slice(prefix.length)).join(", ")}}`
}

/** From the most detail to the least. */
const FORMS: readonly ((extension: Extension) => string[])[] = [
  (extension) => [...extension.tools.map(toolLine), ...instructionsOf(extension, 1000)],
  (extension) => extension.tools.map(toolLine),
  (extension) => [names(extension)],
  ({ key, tools }) => [`- ${key}: ${tools.length} tools`],
]

/** Each extension's lines in the prompt. The longest gives up detail first, so a large server costs a small one none. */
export function promptLines(extensions: readonly Extension[]): { lines: Map<Extension, string>; isCut: boolean } {
  const parts = extensions.map((extension) => {
    const { key, state, problem, tools } = extension
    const standing = state === "starting" ? "still starting" : `not available: ${shortened(problem ?? "", 100)}`
    const forms = tools.length > 0 ? FORMS.map((form) => form(extension).join("\n")) : [`- ${key}: ${standing}`]
    return { extension, forms: tools.length > 0 || (extension.server && state !== "ready") ? forms : [""] }
  })
  const size = ({ forms }: (typeof parts)[number]): number => Buffer.byteLength(forms[0] ?? "")
  let isCut = extensions.some(({ state }) => state === "starting")
  while (parts.reduce((sum, part) => sum + size(part), 0) > budget) {
    // Descriptions go everywhere before names go anywhere.
    const [longest] = parts
      .filter(({ forms }) => forms.length > 1)
      .sort((a, b) => Number(b.forms.length > 2) - Number(a.forms.length > 2) || size(b) - size(a))
    if (!longest) break
    longest.forms.shift()
    isCut = true
  }
  return { lines: new Map(parts.map(({ extension, forms }) => [extension, forms[0] ?? ""])), isCut }
}

export function promptSection(extensions: readonly Extension[], searchName: string): string | undefined {
  const { lines, isCut } = promptLines(extensions)
  const listed = [...lines.values()].filter(Boolean)
  if (listed.length === 0) return undefined
  const search = `- ${searchName}: Find and describe these tools, with {"query": "some words, or an extension's name"}.`
  return ["Tools of extensions, through use_tool:", ...listed, ...(isCut ? [search] : [])].join("\n")
}

function search(query: string, extensions: readonly Extension[]): string {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const named = extensions.find(({ key }) => key === query.trim().toLowerCase())
  if (named?.tools.length) return [...named.tools.map(toolLine), ...instructionsOf(named, 10_000)].join("\n")
  const scored = extensions
    .flatMap(({ tools }) => tools)
    .map((tool) => {
      const [name, description] = [tool.name.toLowerCase(), tool.description.toLowerCase()]
      const score = words.reduce((sum, word) => sum + (name.includes(word) ? 3 : Number(description.includes(word))), 0)
      return { tool, score }
    })
  const found = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)
  return [
    ...found.slice(0, mostFound).map(({ tool }) => toolLine(tool)),
    ...(found.length > mostFound ? [`And ${found.length - mostFound} more.`] : []),
    ...(found.length === 0 ? ["No tool matches."] : []),
    ...extensions.flatMap(({ key, problem }) => (problem ? [`${key} is not available: ${problem}`] : [])),
  ].join("\n")
}

export const searchTool = (name: string, extensions: () => Promise<readonly Extension[]>): Tool =>
  tool<{ query: string }>({
    name,
    description: "Find the tools of extensions by words, or list one extension's by its name.",
    input: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
    onDemand: true,
    readOnly: true,
    kind: "search",
    title: ({ query }) => `Find tools: ${query}`,
    run: async ({ query }) => search(query, await extensions()),
  })
