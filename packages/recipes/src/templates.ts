import { resolve } from "node:path"
import { readTextFile } from "@agent/config"
import { isInside, messageOf, realPath } from "@agent/core"
import minijinja, { type Environment } from "minijinja-js"
import { asShellText, checkedCommand, SHELL_FILTER, withQuotedValues } from "./shell-text.ts"
import { replaceTags } from "./tags.ts"

export const MAX_FILE_BYTES = 2_000_000
/** Steps of the template engine, which is what ends a runaway loop. */
const FUEL = 5_000_000
const LOADS = ["extends", "include", "import", "from"]
const LOADED_NAME = /^(\{%[-+]?\s*\w+\s*)(["'])([^"'\\]+)\2(?=\s*(?:[-+]?%\}|ignore|with|import|as))/
/** MiniJinja would escape values for a template whose name ends in .html, .json or .yaml. */
const PLAIN = ".txt"

/** The files that a recipe extends or includes, by the name that it gives them. */
export type Templates = ReadonlyMap<string, string>

/** Adds to `found` the files that `template` names, and those that they name. */
export async function loadTemplates(
  template: string,
  folder: string | undefined,
  found: Map<string, string>,
): Promise<void> {
  const tags: string[] = []
  replaceTags(template, (tag, kind) => (LOADS.includes(kind) ? String(tags.push(tag)) : ""))
  for (const tag of tags) {
    const name = LOADED_NAME.exec(tag)?.[3]
    if (name === undefined) throw new Error(`${tag} must name one file, in quotes`)
    if (found.has(name)) continue
    if (folder === undefined) throw new Error(`a link cannot bring the template "${name}" with it`)
    const path = realPath(resolve(folder, name))
    if (!isInside(folder, path)) throw new Error(`the template "${name}" is outside the recipe's folder`)
    const text = await readTextFile(path, MAX_FILE_BYTES)
    if (text === undefined && /\bignore\s+missing\b/.test(tag)) continue
    if (text === undefined) throw new Error(`there is no template "${name}" in ${folder}`)
    found.set(name, text.replace(/\n$/, ""))
    await loadTemplates(text, folder, found)
  }
}

/** MiniJinja with a recipe's templates. It holds memory outside the heap, until it is disposed of. */
export class Renderer implements Disposable {
  readonly #engine: Environment = new minijinja.Environment()

  constructor(templates: Templates, adapt: (template: string) => string = (template) => template) {
    this.#engine.keepTrailingNewline = true
    this.#engine.debug = false
    this.#engine.fuel = FUEL
    this.#engine.addFilter(SHELL_FILTER, asShellText)
    for (const [name, text] of templates)
      explained(() => this.#engine.addTemplate(name + PLAIN, this.prepare(adapt(text))))
  }

  /** Keeps another language's braces, such as `{{ .Name }}`, as text. */
  prepare(template: string): string {
    return replaceTags(template, (tag, kind) => {
      if (LOADS.includes(kind)) return tag.replace(LOADED_NAME, `$1$2$3${PLAIN}$2`)
      const isForeign = kind === "{{" && !/^\{\{\s*["']|\n/.test(tag) && !this.#compiles(tag)
      return isForeign ? `{% raw %}${tag}{% endraw %}` : tag
    })
  }

  compile(template: string): void {
    explained(() => this.#engine.addTemplate("", this.prepare(template)))
  }

  render(template: string, values: Readonly<Record<string, string>>): string {
    if (!/\{[{%#]/.test(template)) return template
    return explained(() => this.#engine.renderStr(this.prepare(template), values))
  }

  renderCommand(template: string, values: Readonly<Record<string, string>>): string {
    return explained(() => checkedCommand(this.#engine.renderStr(withQuotedValues(this.prepare(template)), values)))
  }

  #compiles(tag: string): boolean {
    try {
      this.#engine.addTemplate("", tag)
      return true
    } catch {
      return false
    }
  }

  [Symbol.dispose](): void {
    this.#engine.free()
  }
}

function explained<Value>(work: () => Value): Value {
  try {
    return work()
  } catch (error) {
    const causes = messageOf(error).split("\n")
    const reason = (causes.findLast((line) => line.startsWith("caused by: ")) ?? causes[0] ?? "")
      .replace("caused by: ", "")
      .replace(/\(in (?:<string>)?:(\d+)\)/, "(in line $1 of this text)")
      .replace(`${PLAIN}:`, ":")
    throw new Error(reason.replace("engine ran out of fuel", "the template takes too many steps"))
  }
}

/** Joins a file with those that it extends or includes. No value takes part: all other tags come through as they are. */
export function flatten(text: string, templates: Templates): string {
  const kept: string[] = []
  const isLayout = (tag: string, kind: string): boolean =>
    ["extends", "include", "block", "endblock", "#"].includes(kind) || /^\{\{-?\s*super\(\)\s*-?\}\}$/.test(tag)
  const hide = (template: string): string =>
    replaceTags(template, (tag, kind) => (isLayout(tag, kind) ? tag : `\0${kept.push(tag) - 1}\0`))
  using renderer = new Renderer(templates, hide)
  return renderer.render(hide(text), {}).replace(/\0(\d+)\0/g, (_, index) => kept[Number(index)] ?? "")
}
