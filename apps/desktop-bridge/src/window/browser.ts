import { spawn } from "node:child_process"
import { addAbortListener } from "node:events"
import { writeFileSync } from "node:fs"
import { delimiter, isAbsolute, join } from "node:path"
import { pathToFileURL } from "node:url"
import { type Environment, withoutProviderKeys } from "@agent/config"
import { isExecutable } from "@agent/config/process"
import { AgentError } from "@agent/core"
import { endingOf, killUnlessEnded } from "../ending.ts"

const PROGRAMS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "brave-browser",
  "microsoft-edge",
]
const MAC_APPLICATIONS = ["Chromium", "Google Chrome", "Brave Browser", "Microsoft Edge"]
const GRACE_MS = 5000

/** A relative folder on PATH would let a project supply the program. */
export function findBrowser(env: Environment): string | undefined {
  const folders = env.PATH?.split(delimiter).filter(isAbsolute) ?? []
  return [
    ...PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))),
    ...MAC_APPLICATIONS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
  ].find(isExecutable)
}

export interface AppWindow {
  readonly browser: string
  /** Holds the profile. */
  readonly folder: string
  readonly address: string
  readonly env: Environment
}

/** Other users can read a command line, so an address with a pairing code goes in a private page that leads to it. */
function pageLeadingTo(address: string, folder: string): string {
  const file = join(folder, `open-${process.pid}.html`)
  const target = JSON.stringify(address).replaceAll("<", "\\u003c")
  writeFileSync(file, `<!doctype html><title>agent</title><script>location.replace(${target})</script>`, {
    mode: 0o600,
  })
  return pathToFileURL(file).href
}

/** Resolves when the browser's last window is closed, or at once if one that has the profile open takes the address. */
export async function runAppWindow({ browser, folder, address, env }: AppWindow, signal: AbortSignal): Promise<void> {
  const args = [
    `--app=${pageLeadingTo(address, folder)}`,
    `--user-data-dir=${join(folder, "profile")}`,
    // Nothing is sent over it. The browser quits when it closes, so no window outlives this process.
    "--remote-debugging-pipe",
    ...["--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--password-store=basic"],
  ]
  const child = spawn(browser, args, {
    env: withoutProviderKeys(env),
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  })
  const ended = endingOf(child)
  using _stopping = addAbortListener(signal, () => {
    child.kill()
    void killUnlessEnded(child, ended, GRACE_MS)
  })
  const { isClean, how } = await ended
  if (!isClean && !signal.aborted) throw new AgentError("failed", `The browser "${browser}" ${how}`)
}
