import { parseXml, XmlElement } from "@rgrove/parse-xml"
import { type Palette, type Scope, scopes } from "./code-themes.ts"

/** What grammars call the typical token of each of our scopes. The first that the theme has a rule for counts. */
const TOKENS: Readonly<Record<Scope, readonly string[]>> = {
  keyword: ["keyword.control", "storage.type"],
  string: ["string.quoted.double"],
  number: ["constant.numeric.integer"],
  comment: ["comment.line.double-slash"],
  function: ["entity.name.function", "support.function"],
  type: ["entity.name.type.class", "entity.name.class", "support.type", "support.class", "storage.type"],
}

interface Rule {
  readonly scope: string
  readonly foreground: string | undefined
  readonly fontStyle: string | undefined
}

const itemsOf = (parent: XmlElement | null | undefined): XmlElement[] =>
  parent?.children.filter((child) => child instanceof XmlElement) ?? []

/** In a property list's dictionary, each value follows its key. */
function valueAt(dictionary: XmlElement | undefined, key: string): XmlElement | undefined {
  return itemsOf(dictionary).find(
    (_, index, items) => items[index - 1]?.name === "key" && items[index - 1]?.text === key,
  )
}

function ruleOf(dictionary: XmlElement): Rule {
  const scope = valueAt(dictionary, "scope")
  const selectors = scope?.name === "array" ? itemsOf(scope) : [scope]
  const setting = (key: string): string | undefined => valueAt(valueAt(dictionary, "settings"), key)?.text.trim()
  return {
    scope: selectors.map((each) => each?.text).join(),
    foreground: setting("foreground"),
    fontStyle: setting("fontStyle"),
  }
}

const covers = (selector: string, token: string): boolean => `${token}.`.startsWith(`${selector.trim()}.`)

/** How closely a list of selectors fits, or 0. One that asks for a certain language or place does not. */
function fit(selectors: string, token: string): number {
  const fits = selectors.split(/[,|]/).map((selector) => {
    const [wanted = "", ...excluded] = selector.replace(/[()]/g, "").split(/\s-/)
    const name = wanted.trim().replace(/^source\s+/, "")
    return covers(name, token) && !excluded.some((each) => covers(each, token)) ? name.split(".").length : 0
  })
  return fits.reduce((best, each) => Math.max(best, each))
}

/** The closest rule decides, and of equals the last. */
function settingFor(rules: readonly Rule[], token: string, key: "foreground" | "fontStyle"): string | undefined {
  let best: { fit: number; value?: string } = { fit: 1 }
  for (const rule of rules) {
    const [value, closeness] = [rule[key], fit(rule.scope, token)]
    if (value !== undefined && closeness >= best.fit) best = { fit: closeness, value }
  }
  return best.value
}

/** To bat, an alpha of 00 makes the red an index of the terminal's palette, and 01 means the terminal's own colour. */
function colourOf(written: string): string | undefined {
  const long = written.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3")
  const [, rgb, alpha] = /^#([\da-f]{6})([\da-f]{2})?$/i.exec(long) ?? []
  if (!rgb) throw new Error(`"${written}" is not a colour such as #rrggbb`)
  if (alpha === "00") return String(Number.parseInt(rgb.slice(0, 2), 16))
  return alpha === "01" ? undefined : rgb
}

/** Reads a TextMate theme, which is the format of bat's. */
export function readTmTheme(text: string): Palette {
  const list = valueAt(itemsOf(parseXml(text.trimStart()).root)[0], "settings")
  if (list?.name !== "array") throw new Error('it has no "settings" list')
  const rules = itemsOf(list).map(ruleOf)
  const paints = scopes.map((scope) => {
    const found = TOKENS[scope].map((token) => ({
      foreground: settingFor(rules, token, "foreground"),
      fontStyle: settingFor(rules, token, "fontStyle"),
    }))
    const { foreground, fontStyle } = found.find((each) => each.foreground ?? each.fontStyle) ?? {}
    return [scope, { colour: foreground ? colourOf(foreground) : undefined, font: fontStyle?.split(/\s+/) ?? [] }]
  })
  return Object.fromEntries(paints)
}
