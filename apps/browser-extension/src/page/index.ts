import { covers, failure, hostOf } from "@agent/browser/protocol"
import { type PageCall, type PageResult, pageFunctions } from "./functions.ts"
import { Refs } from "./refs.ts"

const refs = new Refs()

/** A frame with no address of its own, as one from `srcdoc`, belongs to the page that made it. */
const originHere = (): string => (hostOf(location.href) ? location.origin : self.origin)

/** The host is checked here, in the document that the call touches, so no navigation can come between the two. */
function callPage({ name, order, origin, point, nextRef }: PageCall): PageResult {
  refs.next = Math.max(refs.next, nextRef)
  try {
    if (origin !== undefined) {
      if (origin !== originHere()) throw failure("URL_DRIFT", "The frame has moved to another host")
    } else if (!hostOf(location.href)) {
      throw failure("NO_PAGE", "The tab shows no web page, perhaps because it failed to load")
    } else if (!covers(order, location.href)) throw failure("URL_DRIFT", "The tab has moved to another host")
    const value = pageFunctions(order, refs, point)[name]()
    return { value, nextRef: refs.next, isSandboxed: self.origin === "null" }
  } catch (error) {
    return { error: (error as Error).message, nextRef: refs.next }
  }
}

Object.assign(globalThis, { callPage, originHere, holderOf: (ref: string) => refs.element(ref) })
