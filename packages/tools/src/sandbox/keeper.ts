import { type ChildProcess, spawn } from "node:child_process"
import { mkdtempSync, realpathSync } from "node:fs"
import { Socket } from "node:net"
import { join } from "node:path"
import { systemPath } from "@agent/config/process"

/** It outlives the agent by just long enough to remove the folder. Go leaves folders there that are not writable. */
const script = `exec 3>&1; trap '' HUP INT PIPE; folder=$1; shift; "$@" 2>&1; cd /; rm -rf "$folder" || { chmod -R u+rwx "$folder"; rm -rf "$folder"; }`

/** A private folder that lasts as long as a program, whose standard input closes however the agent ends. */
export class Keeper {
  readonly folder: string
  readonly ended: Promise<unknown>
  readonly #child: ChildProcess
  #isOpen = true

  /** `onOutput` gets what the program writes to descriptors 1 to 3. */
  constructor(parent: string, program: readonly string[], onOutput: (chunk: Buffer) => void = () => {}) {
    this.folder = realpathSync(mkdtempSync(join(parent, "agent-sandbox-")))
    // As with the watchdog, an outer agent's marker would get it killed before it has cleaned up.
    this.#child = spawn("/bin/sh", ["-c", script, "agent-sandbox", this.folder, ...program], {
      cwd: this.folder,
      env: { PATH: systemPath },
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    })
    this.#child.stdin?.on("error", () => {})
    this.#child.stdout?.on("data", onOutput)
    this.ended = new Promise((resolve) => this.#child.on("close", resolve).on("error", resolve)).then(() => {
      this.#isOpen = false
    })
    this.#keepAgentAlive("unref")
  }

  get isOpen(): boolean {
    return this.#isOpen
  }

  async close(): Promise<void> {
    this.#isOpen = false
    this.#keepAgentAlive("ref")
    this.#child.stdin?.destroy()
    await this.ended
  }

  #keepAgentAlive(how: "ref" | "unref"): void {
    const pipes = [this.#child.stdin, this.#child.stdout].filter((pipe) => pipe instanceof Socket)
    for (const handle of [this.#child, ...pipes]) handle[how]()
  }
}
