import { AcpHost, serveLines } from "@agent/acp"
import { startHost } from "./engine.ts"
import type { HostFlags } from "./flags.ts"

export async function serveStdio(flags: HostFlags, stopped: AbortSignal): Promise<undefined> {
  await using engine = await startHost(flags)
  await serveLines(new AcpHost(engine), process.stdin, process.stdout, stopped)
}
