import { AcpHost, serveLines } from "@agent/acp"
import { computer } from "@agent/computer"
import type { HostedEngine } from "@agent/standard/host"
import { startHost } from "../serve/engine.ts"
import type { HostFlags } from "../serve/flags.ts"

export const startDesktopEngine = (flags: HostFlags): Promise<HostedEngine> =>
  startHost(flags, { features: [computer({ trust: flags.trust })] })

export async function serveEngine(flags: HostFlags, stopped: AbortSignal): Promise<undefined> {
  await using engine = await startDesktopEngine(flags)
  await serveLines(new AcpHost(engine), process.stdin, process.stdout, stopped)
}
