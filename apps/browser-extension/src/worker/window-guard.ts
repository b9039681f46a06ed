import { hostOf } from "@agent/browser/protocol"

/** Chrome lets a page open a window for five seconds after a click or a key. */
const AFTERMATH_MS = 6000

/**
 * The debugger reaches a new window only after its first request has left. So while a tab is guarded, Chrome itself
 * blocks the pages that its hosts ask for in any tab that is new, and each is loaded again once it can be judged.
 */
export class WindowGuard {
  readonly #tabId: number
  #hosts: string[] = []
  #coversAll = false
  #known: number[] = []
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(tabId: number) {
    this.#tabId = tabId
  }

  /** Rules outlive the worker that made them. */
  static async lowerAll(): Promise<void> {
    const rules = await chrome.declarativeNetRequest.getSessionRules()
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map(({ id }) => id) })
  }

  /** Whether what this tab asks for may be blocked here. */
  blocks(tabId: number): boolean {
    return this.#hosts.length > 0 && !this.#known.includes(tabId)
  }

  async raise(host: string | undefined): Promise<void> {
    clearTimeout(this.#timer)
    const frames = (await chrome.webNavigation.getAllFrames({ tabId: this.#tabId })) ?? []
    this.#known = (await chrome.tabs.query({})).flatMap(({ id }) => id ?? [])
    await this.cover(host, ...frames.map(({ url }) => hostOf(url)))
  }

  cover(...hosts: (string | undefined)[]): Promise<void> {
    const spelled = hosts.flatMap((host) => (host?.includes(":") ? `[${host}]` : (host ?? [])))
    this.#hosts = [...new Set([...this.#hosts, ...spelled])]
    return this.#save()
  }

  /** A sandboxed page asks in the name of no host. */
  coverAll(): Promise<void> {
    this.#coversAll = true
    return this.#save()
  }

  admit(tabId: number): Promise<void> {
    this.#known.push(tabId)
    return this.#save()
  }

  lowerSoon(): void {
    this.#timer = setTimeout(() => this.lower(), AFTERMATH_MS)
  }

  lower(): Promise<void> {
    clearTimeout(this.#timer)
    this.#hosts = []
    this.#coversAll = false
    return this.#save()
  }

  #save(): Promise<void> {
    // A rule's id is a positive number of 31 bits.
    const id = (this.#tabId % 1e9) * 2 + 1
    const pages: chrome.declarativeNetRequest.RuleCondition = { resourceTypes: ["main_frame"] }
    const fromNewTabs = {
      ...pages,
      ...(!this.#coversAll && { initiatorDomains: this.#hosts }),
      excludedTabIds: this.#known,
    }
    const rules: chrome.declarativeNetRequest.Rule[] = [
      { id, action: { type: "block" }, condition: fromNewTabs },
      // To the guard of an older tab, this one is new.
      { id: id + 1, priority: 2, action: { type: "allow" }, condition: { ...pages, tabIds: [this.#tabId] } },
    ]
    const addRules = this.#hosts.length > 0 ? rules : []
    return chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id, id + 1], addRules })
  }
}
