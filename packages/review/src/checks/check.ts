import { basename } from "node:path"
import { splitFrontMatter } from "@agent/config/front-matter"
import { AgentError } from "@agent/core"
import YAML from "yaml"
import { parseSeverity, type Severity } from "../findings/severity.ts"

export interface Check {
  readonly name: string
  readonly file: string
  readonly body: string
  /** The folder that it was found for, from the root. Empty for the whole repository. */
  readonly scope: string
  readonly description?: string | undefined
  readonly model?: string | undefined
  readonly turnLimit?: number | undefined
  readonly severity?: Severity | undefined
}

/** `text` has LF line endings. Keys that it does not know are left for other programs. */
export function parseCheck(text: string, file: string, scope = ""): Check {
  function placeAt(offset: number): string {
    const lines = text.slice(0, offset).split("\n")
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`
  }
  const invalid = (offset: number, reason: string): AgentError =>
    new AgentError("usage", `${placeAt(offset)}: ${reason}.`)

  const found = splitFrontMatter(text)
  if (!found && /^\s*---[ \t]*\n/.test(text)) throw invalid(0, "the front matter has no closing ---")
  if (!found) throw invalid(0, "a check starts with front matter between two --- lines")
  const { head, start } = found
  const { contents, errors } = YAML.parseDocument(head, { prettyErrors: false })
  if (errors[0]) throw invalid(start + errors[0].pos[0], `the front matter is not valid YAML: ${errors[0].message}`)
  if (contents && !YAML.isMap(contents)) throw invalid(start, "the front matter must be keys with values")

  function nodeOf(key: string): YAML.Node | undefined {
    const node: unknown = YAML.isMap(contents) && contents.get(key, true)
    return YAML.isNode(node) && !(YAML.isScalar(node) && node.value === null) ? node : undefined
  }
  const offsetOf = (key: string): number => start + (nodeOf(key)?.range?.[0] ?? 0)
  function textOf(key: string): string | undefined {
    const node = nodeOf(key)
    if (node && !YAML.isScalar(node)) throw invalid(offsetOf(key), `${key} must be a single value`)
    return (node && String(node.value).trim()) || undefined
  }

  const [turns, severity] = [textOf("turn-limit"), textOf("severity-default")]
  if (turns && !/^[1-9]\d*$/.test(turns))
    throw invalid(offsetOf("turn-limit"), `turn-limit must be a whole number above 0, not "${turns}"`)
  if (nodeOf("tools") && !YAML.isSeq(nodeOf("tools"))) throw invalid(offsetOf("tools"), "tools must be a list of names")
  const description = textOf("description")
  const body = found.body || description
  if (!body) throw invalid(start + head.length, "the check has no instructions after its front matter")
  return {
    name: textOf("name") ?? basename(file, ".md"),
    file,
    body,
    scope,
    description,
    model: textOf("model"),
    turnLimit: turns ? Number(turns) : undefined,
    severity: severity
      ? parseSeverity(severity, `${placeAt(offsetOf("severity-default"))}: severity-default`)
      : undefined,
  }
}
