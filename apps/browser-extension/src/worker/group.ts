import { type AgentHello, failure, type TabInfo } from "@agent/browser/protocol"

interface GroupState {
  groupId?: number
  current?: number
  /** No ref is given twice, so one from an earlier page never names something on this one. */
  nextRef: number
}

/** The only tabs that a session can see or touch. The user adds and removes them by dragging. */
export class Group {
  readonly state: GroupState
  readonly #hello: AgentHello

  private constructor(hello: AgentHello, state: GroupState) {
    this.#hello = hello
    this.state = state
  }

  /** A session that is resumed finds its group again, until the browser quits. */
  static async of(hello: AgentHello): Promise<Group> {
    const stored = await chrome.storage.session.get<Record<string, GroupState | undefined>>(hello.key)
    return new Group(hello, stored[hello.key] ?? { nextRef: 1 })
  }

  save(): Promise<void> {
    return chrome.storage.session.set({ [this.#hello.key]: this.state })
  }

  async list(): Promise<TabInfo[]> {
    const tabs = await this.#members()
    const current = tabs.find(({ id }) => id === this.state.current) ?? tabs.at(-1)
    return tabs.map((tab) => ({
      id: tab.id ?? -1,
      url: tab.url ?? "",
      title: tab.title ?? "",
      current: tab === current,
    }))
  }

  /** With no `wanted`, the current tab. */
  async member(wanted: number | undefined): Promise<{ id: number; groupId: number }> {
    const { groupId } = this.state
    const tab = (await this.list()).find(({ id, current }) => (wanted === undefined ? current : id === wanted))
    if (!tab || groupId === undefined) throw failure("NO_SUCH_TAB", "This session's tab group has no such tab")
    return { id: tab.id, groupId }
  }

  /** Opens in the background, so that the user keeps the keyboard. */
  async create(): Promise<{ id: number; groupId: number }> {
    const [sibling] = await this.#members()
    const { id = -1, windowId } = await chrome.tabs.create({
      url: "about:blank",
      active: false,
      windowId: sibling?.windowId,
    })
    // By default a new group goes to the window in front, which may be a pop-up that can hold none.
    const place = sibling ? { groupId: sibling.groupId } : { createProperties: { windowId } }
    const groupId = await chrome.tabs.group({ tabIds: id, ...place })
    this.state.groupId = groupId
    if (!sibling) await chrome.tabGroups.update(groupId, { title: `Agent: ${this.#hello.folder}`, color: "blue" })
    return { id, groupId }
  }

  async #members(): Promise<chrome.tabs.Tab[]> {
    const { groupId } = this.state
    return groupId === undefined ? [] : chrome.tabs.query({ groupId })
  }
}
