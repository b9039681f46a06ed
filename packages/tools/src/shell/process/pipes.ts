import { spawn } from "node:child_process"
import { closeSync, constants, openSync } from "node:fs"
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net"

export interface Pipe {
  readonly reader: Socket
  /** The caller closes it once the child has its copy. */
  readonly writer: number
}

const forReading = constants.O_RDONLY | constants.O_NONBLOCK

/** Node cannot make a pipe, so a shell does. It prints where that is, and holds it until its own input closes. */
const pipeMaker =
  "exec 3<&0; : | { read -r _; read -r id _ </proc/self/stat && echo /proc/$id/fd/4 && read -r _ <&3; } 4<&0"

async function newPipe(): Promise<number | undefined> {
  const maker = spawn("/bin/sh", ["-c", pipeMaker], { env: {}, stdio: ["pipe", "pipe", "ignore"] })
  try {
    for await (const path of maker.on("error", () => {}).stdout) return openSync(String(path).trimEnd(), forReading)
    return undefined
  } finally {
    maker.stdin.destroy()
  }
}

/**
 * Real pipes for commands' output. What Node calls a pipe is a socket, and on Linux `echo x >/dev/stderr` fails on one.
 * Each is opened anew through /proc, and used again only after its last writer has closed it.
 */
export class Pipes {
  readonly #idle: number[] = []
  // One buffer for every read keeps memory flat, where a new one each time would pile up between collections.
  readonly #buffer = Buffer.allocUnsafe(64 * 1024)
  #closed = false

  /** Undefined where sockets have to do: on a system with no /proc. */
  async open(onData: (chunk: Buffer) => void): Promise<Pipe | undefined> {
    if (process.platform !== "linux") return undefined
    const fifo = this.#idle.pop() ?? (await newPipe().catch(() => undefined))
    if (fifo === undefined) return undefined

    const path = `/proc/self/fd/${fifo}`
    const callback = (length: number): boolean => {
      onData(this.#buffer.subarray(0, length))
      return true
    }
    const options: SocketConstructorOpts & { onread: OnReadOpts } = {
      fd: openSync(path, forReading),
      writable: false,
      onread: { buffer: this.#buffer, callback },
    }
    const writer = openSync(path, constants.O_WRONLY)
    const reader = new Socket(options)
    let isDrained = false
    reader.on("end", () => {
      isDrained = !this.#closed
      if (isDrained) this.#idle.push(fifo)
    })
    reader.on("close", () => isDrained || closeSync(fifo))
    return { reader, writer }
  }

  close(): void {
    this.#closed = true
    for (const fifo of this.#idle.splice(0)) closeSync(fifo)
  }
}
