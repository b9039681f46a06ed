import { failure } from "@agent/browser/protocol"

const ROLES = "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox"
const CONTROLS = [
  "a[href], button, input, select, textarea, summary, iframe, frame, [onclick], [tabindex='0']",
  "[contenteditable]:not([contenteditable=false])",
  ...ROLES.split(" ").map((role) => `[role=${role}]`),
].join(", ")

export const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim()
export const textOf = (element: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
  element instanceof HTMLElement ? element.innerText : (element.textContent ?? "")
export const isControl = (element: Element): boolean => element.matches(CONTROLS)
export const isDisabled = (element: Element): boolean => element.matches(":disabled, [aria-disabled=true]")
const isVisible = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true })

/** In document order, with what is in open shadow roots. */
function* elementsIn(root: Document | Element | ShadowRoot): Generator<Element> {
  for (const element of root.querySelectorAll("*")) {
    yield element
    if (element.shadowRoot) yield* elementsIn(element.shadowRoot)
  }
}

/** Nothing outside an open modal can be used. */
export const modal = (): Element | undefined =>
  [...elementsIn(document)].findLast(
    (element) => element.matches("dialog:modal, [aria-modal=true]") && isVisible(element),
  )

/** What can be seen and used. A page usually hides a file input behind a button, so that always counts. */
export const usableElements = (): Element[] =>
  [...elementsIn(modal() ?? document)].filter((element) => isVisible(element) || element.matches("input[type=file]"))

export function matching(selector: string): Element[] {
  try {
    document.documentElement.matches(selector)
  } catch {
    throw failure("BAD_INPUT", "The selector is not valid CSS")
  }
  return usableElements().filter((element) => element.matches(selector))
}

/** The controls of that name, and then the innermost other elements with that text. Whole matches come first. */
export function withText(query: string): Element[] {
  const wanted = squeeze(query).toLowerCase()
  const has = (text: string | null): boolean =>
    squeeze(text ?? "")
      .toLowerCase()
      .includes(wanted)
  const ownText = ({ childNodes }: Element): string =>
    [...childNodes].map((node) => (node instanceof Text ? node.data : " ")).join("")
  const elements = usableElements()
  const controls = elements.filter((element) => isControl(element) && has(nameOf(element)))
  const others = elements.filter((element) => has(ownText(element)) && !element.closest(`${CONTROLS}, label`))
  return Object.values(
    Object.groupBy([...controls, ...others], (element) => (nameOf(element).toLowerCase() === wanted ? 0 : 1)),
  ).flat()
}

/** Close to the name that a screen reader would give. */
export function nameOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot
  const labelledBy = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? []
  const { labels, value } = element as HTMLInputElement
  const candidates = [
    labelledBy.map((id) => root.getElementById(id)?.textContent ?? "").join(" "),
    element.getAttribute("aria-label"),
    [...(labels ?? [])].map((label) => textOf(label).replace(textOf(element), "")).join(" "),
    element.matches("input:is([type=submit], [type=button], [type=reset])") ? value : "",
    element.matches("select, textarea, [contenteditable]") ? "" : textOf(element),
    ...["placeholder", "title", "alt", "name"].map((attribute) => element.getAttribute(attribute)),
    element.querySelector("img[alt]")?.getAttribute("alt"),
  ]
  return candidates.map((text) => squeeze(text ?? "")).find(Boolean) ?? ""
}
