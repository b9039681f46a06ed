import { spawn } from "node:child_process"
import { once } from "node:events"
import type { Readable } from "node:stream"
import { setTimeout as sleep } from "node:timers/promises"
import { decodeText, type Environment } from "@agent/config"

export interface Run {
  readonly cwd: string
  readonly env: Environment
  readonly seconds: number
  readonly input?: string
  readonly signal?: AbortSignal | undefined
}

export interface Ran {
  /** Null when a signal ended it. */
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

/** A hook's reply may quote a whole tool call, and one that is cut cannot be read. */
const MAX_OUTPUT_BYTES = 16_000_000
/** A child that has left the process group may hold the pipes open for good. */
const LATE_OUTPUT_MS = 200

/** Descriptor 3 closes when the agent dies, however it dies, and the whole group follows. */
const WITH_LIFELINE = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-'

function collect(stream: Readable | null): () => Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  stream?.on("data", (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk)
    size += chunk.length
  })
  return () => decodeText(Buffer.concat(chunks).subarray(0, MAX_OUTPUT_BYTES))
}

/** Runs a program, and ends its whole process group once it exits, runs out of time or is cancelled. */
export async function runBounded(words: readonly string[], { cwd, env, seconds, input, signal }: Run): Promise<Ran> {
  signal?.throwIfAborted()
  const child = spawn("/bin/sh", ["-c", WITH_LIFELINE, "sh", ...words], {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  })
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)]
  // It need not read its input.
  child.stdin?.on("error", () => undefined).end(input)
  const closed = new Promise((resolve) => child.on("close", resolve))
  const late = AbortSignal.timeout(Math.ceil(seconds * 1000))
  let code: number | null
  try {
    ;[code] = await once(child, "exit", { signal: AbortSignal.any(signal ? [late, signal] : [late]) })
  } catch (error) {
    throw late.aborted ? new Error(`it took longer than ${seconds} s`) : error
  } finally {
    endGroup(child.pid)
    await Promise.race([closed, sleep(LATE_OUTPUT_MS, undefined, { ref: false })])
    // After a stall, timers run before input is read.
    await new Promise(setImmediate)
    for (const stream of child.stdio) stream?.destroy()
  }
  return { code, stdout: await stdout(), stderr: await stderr() }
}

function endGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, "SIGKILL")
  } catch {
    // Its last member has already gone.
  }
}
