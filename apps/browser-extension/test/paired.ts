import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { EXTENSION_ORIGIN } from "@agent/browser/protocol"
import { buildBrowserExtension } from "@agent/build/browser-extension"
import { type Chromium, launchChromium, type Page } from "@agent/testkit/chromium"
import { afterAll, beforeAll, expect, onTestFinished } from "vitest"
import { eventually } from "../../../packages/browser/test/fake-extension.ts"

export const showsState = (popup: Page, state: string) =>
  eventually(async () => expect(await popup.getByRole("status").textContent()).toBe(state))

/**
 * Enters a code as a user does. The pairing ends with the test, so that nothing dials a port that is given up, and the
 * test's tabs close. The popup stays for the next, since each new one starts a process.
 */
export async function pair({ context }: Chromium, code: string): Promise<Page> {
  const address = `${EXTENSION_ORIGIN}/popup.html`
  const popup = context.pages().find((page) => page.url() === address) ?? (await context.newPage())
  if (popup.url() !== address) await eventually(() => popup.goto(address))
  onTestFinished(async () => {
    await popup.evaluate("chrome.storage.local.clear()")
    await Promise.all(context.pages().map((page) => page === popup || page.close()))
  })
  await popup.getByLabel("Pairing code").fill(code)
  await popup.getByRole("button", { name: "Pair", exact: true }).click()
  return popup
}

/** One Chromium for the file's tests, with the extension built from source. */
export function sharedChromium(): () => Chromium {
  const extension = mkdtempSync(join(tmpdir(), "agent-extension-"))
  let chromium: Chromium
  beforeAll(async () => {
    await buildBrowserExtension(extension)
    chromium = await launchChromium({ extension })
    // With no listener, Playwright would dismiss each dialog itself.
    chromium.context.on("dialog", () => {})
  })
  afterAll(async () => {
    await chromium?.close()
    rmSync(extension, { recursive: true })
  })
  return () => chromium
}
