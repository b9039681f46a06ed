import { saveChoices } from "../stored.ts"
import { Dialer } from "./dialer.ts"
import { watchWindows } from "./windows.ts"

const dialer = new Dialer()

watchWindows(() => [...dialer.sessions].flatMap(({ attached }) => [...attached.values()]))
chrome.debugger.onEvent.addListener(({ tabId }, method, params) => {
  for (const tab of dialer.tabs(tabId)) tab.onEvent(method, params)
})
chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
  for (const tab of dialer.tabs(tabId)) void tab.detach()
  // Cancel, on the bar that Chrome shows, must not be undone by the agent's next call.
  if (reason === "canceled_by_user") void saveChoices({ paused: true })
})
chrome.tabs.onUpdated.addListener((tabId, { groupId }) => {
  if (groupId !== undefined) for (const tab of dialer.tabs(tabId)) if (tab.groupId !== groupId) void tab.detach()
})
chrome.storage.local.onChanged.addListener(({ pairing, paused }) => {
  if (pairing) dialer.hangUp()
  if (paused?.newValue) for (const session of dialer.sessions) session.release()
  dialer.start()
})

// Chrome may stop the worker at any time. These start it again.
chrome.runtime.onStartup.addListener(() => dialer.start())
chrome.alarms.onAlarm.addListener(() => dialer.start())
void chrome.alarms.create({ periodInMinutes: 0.5 })
dialer.start()
