const RAW = String.raw`\{%[-+]?\s*raw\s*[-+]?%\}.*?(?:\{%[-+]?\s*endraw\s*[-+]?%\}|$)`
const COMMENT = String.raw`\{#(?:(?!\{#).)*?#\}`
const STATEMENT = String.raw`\{%(?:(?!\{%).)*?%\}`
const EXPRESSION = String.raw`\{\{-?(?:\s*(?:'[^']*'|"[^"]*"))?(?:(?!\{\{).)*?\}\}`
const TAG = new RegExp([RAW, COMMENT, STATEMENT, EXPRESSION].join("|"), "gs")

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gs
/** Not an attribute, a filter, a test, a function or a named argument. */
const VARIABLE = /(?<![\p{L}\d_]|[.|] ?|\bis (?:not )?)[\p{L}_][\p{L}\d_]*(?![\p{L}\d_]| ?\(| ?=(?!=))/gu
const BINDING = /^(?:for (.+?) in\b|(?:set|with) ([^=]+)|macro (.+)|(?:from|import) (.+))|, ?(\w+) ?=(?!=)/g
const BUILT_IN =
  /^(and|or|not|in|is|if|else|recursive|loop|self|caller|[tT]rue|[fF]alse|[nN]one|ignore|missing|with|without|context)$/

/** The first word of a statement, `{{` for an expression, or `#` for a comment. */
const kindOf = (tag: string): string => (tag.startsWith("{{") ? "{{" : (/^\{%[-+]?\s*(\w+)/.exec(tag)?.[1] ?? "#"))

export const replaceTags = (template: string, change: (tag: string, kind: string) => string): string =>
  template.replace(TAG, (tag) => change(tag, kindOf(tag)))

/** Each tag follows the part with its index. */
export const splitAtTags = (template: string): { tags: string[]; parts: string[] } => ({
  tags: template.match(TAG) ?? [],
  parts: template.split(TAG),
})

/** The names that a template reads and the names that it sets, since MiniJinja's binding lists neither. */
export function namesIn(template: string): { read: string[]; bound: string[] } {
  const read: string[] = []
  const bound: string[] = []
  for (const [tag] of template.matchAll(TAG)) {
    const kind = kindOf(tag)
    if (["#", "raw", "block", "endblock", "filter"].includes(kind)) continue
    const code = tag.slice(2, -2).replace(STRING, '""').replace(/^[-+]/, "").replace(/\s+/g, " ").trim()
    for (const [, ...targets] of kind === "{{" ? [] : code.matchAll(BINDING))
      bound.push(...(targets.join(" ").match(/[\p{L}\d_]+/gu) ?? []))
    const names = (kind === "{{" ? code : code.slice(kind.length)).match(VARIABLE) ?? []
    read.push(...names.filter((name) => !BUILT_IN.test(name)))
  }
  return { read, bound }
}

/** Every value is a string, and "false" would count as true. So `if flag` is read as `if flag == "true"`. */
export function withTestedBooleans(template: string, booleans: readonly string[]): string {
  const tested = /(?<=\b(?:if|elif|not|and|or)[\s(]{1,20})\w+(?=\s*(?:\)|-?%\}|(?:and|or|else)\b))/g
  return replaceTags(template, (tag, kind) =>
    kind === "if" || kind === "elif"
      ? tag.replace(tested, (name) => (booleans.includes(name) ? `(${name} == "true")` : name))
      : tag,
  )
}

/** Makes a template that renders as exactly `text`. */
export const asLiteral = (text: string): string => text.replace(/\{+[{%#]/g, (opening) => `{{ '${opening}' }}`)
