import { randomBytes } from "node:crypto"
import { once } from "node:events"
import { globSync, rmSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import {
  type Environment,
  openLink,
  pathsOf,
  readTextFile,
  tryFileLock,
  updateFile,
  waitForFileLock,
} from "@agent/config"
import { AgentError, memoryStore, type Records, startEngine } from "@agent/core"
import { Devices } from "@agent/devices/store"
import { findBrowser, runAppWindow } from "./browser.ts"

export interface PrivateServer extends AsyncDisposable {
  readonly url: string
  pairingLink(): Promise<string>
}

export interface WindowOptions {
  readonly env: Environment
  /** A Chromium-family browser. Left out, one is looked for, and the default browser is the last resort. */
  readonly browser?: string | undefined
  /** A recipe's link. Its form is shown, and nothing is started. */
  readonly link?: string | undefined
  /** Serves the web app with these options. Not called when another process has the window. */
  serve(options: { host: string; port: number; secret: string; records: Records }): Promise<PrivateServer>
  say(text: string): void
  /** Closes the window. */
  readonly signal: AbortSignal
}

const POLL_MS = 100
/** How long a later process waits for the first window to pair. */
const PAIRING_MS = 30_000
const HOST = "127.0.0.1"

function withRecipe(address: string, link: string | undefined): string {
  return link ? `${address}${address.includes("#") ? "&" : "#"}recipe=${encodeURIComponent(link)}` : address
}

async function poll<Value>(read: () => Value | Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  for (; !signal.aborted; await sleep(POLL_MS)) {
    const value = await read()
    if (value) return value
  }
  return undefined
}

const noSessions = (): Promise<never> => Promise.reject(new Error("This store holds only records."))
const lastPort = async (folder: string): Promise<number> => Number(await readTextFile(join(folder, "port"), 100)) || 0

async function runFirstWindow(options: WindowOptions, folder: string, onPaired: () => void): Promise<void> {
  const { env, browser, link, signal } = options
  // With its devices in memory, the window's token ends with this process, and no token of another server gets in.
  await using store = await startEngine(memoryStore(), noSessions)
  const access = { host: HOST, secret: randomBytes(32).toString("hex"), records: store.records }
  // A browser keeps a page's preferences by its port.
  const port = await lastPort(folder)
  await using server = await options.serve({ ...access, port }).catch(() => options.serve({ ...access, port: 0 }))
  await updateFile(join(folder, "port"), async () => new URL(server.url).port)
  const address = withRecipe(await server.pairingLink(), link)

  const done = new AbortController()
  const deadline = setTimeout(() => done.abort(), PAIRING_MS)
  const pairing = poll(async () => (await new Devices(store.records).list()).length, done.signal).then(onPaired)
  try {
    if (browser) {
      options.say("Opening the desktop app. It ends when its last window closes.")
      return await runAppWindow({ browser, folder, address, env }, signal)
    }
    await openLink(address, env)
    options.say(`No Chromium-family browser was found, so ${server.url} is in your default one. Ctrl+C ends it.`)
    if (!signal.aborted) await once(signal, "abort")
  } finally {
    clearTimeout(deadline)
    done.abort()
    await pairing
    for (const page of globSync("open-*.html", { cwd: folder })) rmSync(join(folder, page), { force: true })
  }
}

/** Shows the web app until its window closes. While one process does, another adds a window to it and returns. */
export async function showWindow(given: WindowOptions): Promise<void> {
  const { env, link, signal, browser = findBrowser(env) } = given
  if (process.platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    throw new AgentError("failed", "There is no display for a window. To use another machine's, run `agent serve`.")
  const folder = join(pathsOf(env).state, "desktop")
  // Held until the first window has paired, so that a later one finds the profile signed in.
  let starting = await waitForFileLock(join(folder, "starting.lock"), { signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error
    return undefined
  })
  if (!starting || signal.aborted) return starting?.()
  const started = (): void => {
    starting?.()
    starting = undefined
  }
  let running: (() => void) | undefined
  try {
    running = tryFileLock(join(folder, "running.lock"))
    if (running) return await runFirstWindow({ ...given, browser }, folder, started)
  } finally {
    started()
    running?.()
  }
  const address = withRecipe(`http://${HOST}:${await lastPort(folder)}/`, link)
  await (browser ? runAppWindow({ browser, folder, address, env }, signal) : openLink(address, env))
  given.say("Opened in the desktop app that is already running.")
}
