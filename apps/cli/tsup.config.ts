import { withBrowserExtension } from "@agent/build/browser-extension"
import { program } from "@agent/build/program"
import { withWarmCache } from "@agent/build/warm-cache"
import { withWebApp } from "@agent/build/web-app"

const starters = { start: "src/start/index.ts", relaunch: "src/relaunch.ts" }

export default withWarmCache(withWebApp(withBrowserExtension(program({ main: "src/main.ts", starters }))))
