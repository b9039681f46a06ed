import { join } from "node:path"
import { loadSettings } from "@agent/config"
import { showWindow } from "@agent/desktop-bridge/window"
import { printLine, printWarning } from "../printable.ts"
import type { HostFlags } from "../serve/flags.ts"

export async function openWindow(flags: HostFlags, link: string | undefined, signal: AbortSignal): Promise<undefined> {
  const { env } = process
  const { settings } = await loadSettings({ env, cwd: process.cwd(), trust: flags.trust })
  await showWindow({
    ...{ env, link, signal, browser: settings.desktop_browser, say: printLine },
    async serve(access) {
      const [{ startDesktopEngine }, { startServer }] = await Promise.all([
        import("./engine.ts"),
        import("@agent/server"),
      ])
      await using parts = new AsyncDisposableStack()
      const engine = parts.use(await startDesktopEngine(flags))
      const webFolder = join(import.meta.dirname, "web")
      const { url, pairingLink } = parts.use(await startServer({ ...engine, ...access, webFolder, warn: printWarning }))
      const started = parts.move()
      return { url, pairingLink, [Symbol.asyncDispose]: () => started.disposeAsync() }
    },
  })
}
