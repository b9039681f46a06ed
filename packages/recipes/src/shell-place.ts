/** Stands for a value in a command that is not filled in yet. */
export const VALUE = "\0"
/** In `open`, the body of a here-document that the shell expands, and of one that it does not. */
export const [EXPANDED, LITERAL] = ["<", ">"]

/** How one shell reads a place in a command. */
export interface Place {
  /** What would close each quote, substitution and comment that is open there, the innermost last. */
  readonly open: string
  /** The line that ends the here-document around it. */
  readonly end?: string
  /** No quoting can be relied on, as after `$`, or in a here-document whose end was not found. */
  readonly isUnsure: boolean
}

interface Document {
  readonly end: string
  readonly expands: boolean
  readonly stripsTabs: boolean
  /** A shell reads it in turn, or it is saved as a script. */
  readonly isScript: boolean
}

/** Not a shift, as in `$((a << 2))`. */
const OPERATOR = /^<<(?![\w\s$+*/%&|^(-]*\)\))(-?)[ \t]*((?:'[^']*'|"[^"]*"|\\.|[^\s;&|<>()`'"\\])+)/
const NAMES_SHELL = /\b(?:ba|da|k|s|z)?sh\b/

function documentAt(command: string, at: number): Document | undefined {
  const [, dash, word] = OPERATOR.exec(command.slice(at)) ?? []
  if (word === undefined) return undefined
  if (word.includes(VALUE)) throw new Error("the word that ends a here-document must be fixed text")
  const end = word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3")
  const line = `${command.slice(0, at).split("\n").at(-1)}${command.slice(at).split("\n", 1)[0]}`
  return { end, expands: end === word, stripsTabs: dash === "-", isScript: NAMES_SHELL.test(line) }
}

/** The offset past the line that ends a here-document whose body begins at `start`. */
function pastEnd(command: string, start: number, { end, expands, stripsTabs }: Document): number | undefined {
  for (const { 0: line, index } of command.slice(start).matchAll(expands ? /(?:\\.|[^\n])*\n?/gs : /[^\n]*\n?/g))
    if (line && line.replace(stripsTabs ? /^\t+|\n$/g : /\n$/, "") === end) return start + index + line.length
  return undefined
}

function placesInBody(body: string, offset: number, around: string, document: Document, isEnded: boolean): Place[] {
  const [own, ...nested] = document.expands ? placesAt(body, offset, around + EXPANDED) : []
  const { open = around + LITERAL, isUnsure = false } = own ?? {}
  const place = { open, end: document.end, isUnsure: isUnsure || !isEnded }
  if (own?.end !== undefined) return [{ ...place, open: LITERAL }, own, ...nested]
  if (!document.isScript || open.length > around.length + 1) return [place]
  const asRead = (text: string): string => (document.expands ? text.replace(/\\([$`\\])/g, "$1") : text)
  return [place, ...placesAt(asRead(body), asRead(body.slice(0, offset)).length)]
}

/** How each shell that gets to read the value at `offset` reads it, the first one first. */
export function placesAt(command: string, offset: number, around = ""): Place[] {
  let open = around
  let isUnsure = false
  const documents: Document[] = []
  for (let at = 0; at < offset; at++) {
    const [character, closer] = [command[at], open.at(-1)]
    if (character === closer && closer !== EXPANDED) open = open.slice(0, -1)
    else if (closer === "'" || closer === "\n") continue
    else if (character === "\\") isUnsure = ++at === offset
    else if (character === "`") open += "`"
    else if (command.startsWith("$(", at)) [open, at] = [`${open})`, at + 1]
    else if (command.startsWith("$'", at) && closer !== '"' && closer !== EXPANDED) {
      // bash reads escapes in `$'…'` and some other shells do not, so they may disagree on where it ends.
      const end = command.indexOf("'", at + 2)
      if (end < 0 || end >= offset || command[end - 1] === "\\") return [{ open: `${open}'`, isUnsure: true }]
      at = end
    } else if (character === "$") isUnsure = at + 1 === offset
    else if (closer === '"' || closer === EXPANDED) continue
    else if (character === '"' || character === "'") open += character
    else if (character === "(") open += ")"
    else if (character === "#" && !command[at - 1]?.trim()) open += "\n"
    else if (command.startsWith("<<<", at)) at += 2
    else if (command.startsWith("<<", at)) documents.push(...[documentAt(command, at++) ?? []].flat())
    if (character !== "\n") continue
    for (const document of documents.splice(0)) {
      const [start, past] = [at + 1, pastEnd(command, at + 1, document)]
      if (past === undefined || past > offset)
        return placesInBody(command.slice(start, past), offset - start, open, document, past !== undefined)
      at = past - 1
    }
  }
  return [{ open, isUnsure }]
}
