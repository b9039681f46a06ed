import type { Tab } from "./tab.ts"
import { WindowGuard } from "./window-guard.ts"

/** Takes each window that a guard stops past it: under the debugger if an agent's tab opened it, and else as it is. */
export function watchWindows(attached: () => readonly Tab[]): void {
  const admitted = new Map<number, Promise<Tab | undefined>>()
  const guardsOf = (tabId: number): WindowGuard[] =>
    attached().flatMap(({ guard }) => (guard.blocks(tabId) ? guard : []))

  async function admit(tabId: number, opener?: Tab): Promise<Tab | undefined> {
    const tab = await opener?.adopt(tabId)
    await Promise.all(guardsOf(tabId).map((guard) => guard.admit(tabId)))
    return tab
  }

  void WindowGuard.lowerAll()
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ tabId, sourceTabId }) => {
    if (guardsOf(tabId).length === 0) return
    const opener = attached().find(({ id }) => id === sourceTabId)
    admitted.set(tabId, admit(tabId, opener))
  })
  chrome.webNavigation.onErrorOccurred.addListener(async ({ tabId, frameId, error }) => {
    if (frameId !== 0 || error !== "net::ERR_BLOCKED_BY_CLIENT") return
    const admission = admitted.get(tabId) ?? (guardsOf(tabId).length > 0 ? admit(tabId) : undefined)
    // Only once, since another extension may block the page too.
    admitted.delete(tabId)
    if (admission) await ((await admission)?.reload() ?? chrome.tabs.reload(tabId))
  })
  chrome.tabs.onRemoved.addListener((tabId) => admitted.delete(tabId))
}
