import { once } from "node:events"
import { join } from "node:path"
import { hostChannels } from "@agent/channels"
import { isLoopback, serverSecretOf } from "@agent/config"
import { AgentError } from "@agent/core"
import { invitation } from "@agent/devices"
import { requireSecret, startServer } from "@agent/server"
import { databaseUrlOf } from "@agent/sessions"
import { printError, printLine, printWarning } from "../printable.ts"
import { stopSignals } from "../signals.ts"
import { startHost } from "./engine.ts"
import type { ServeFlags } from "./flags.ts"

function tlsOf({ cert, key }: ServeFlags): { cert: string; key: string } | undefined {
  if (cert && key) return { cert, key }
  if (cert || key) throw new AgentError("usage", "--tls-cert-path and --tls-key-path go together.")
  return undefined
}

/** Aborts after the drain's time, or at a second signal. */
function impatience(seconds: number): AbortSignal {
  const again = new AbortController()
  for (const signal of stopSignals) process.once(signal, () => again.abort())
  return AbortSignal.any([again.signal, AbortSignal.timeout(seconds * 1000)])
}

export async function serveNetwork(flags: ServeFlags, stopped: AbortSignal): Promise<undefined> {
  const { port, publicUrl, allowedOrigins, unauthenticated } = flags
  const [host, tls, secret] = [flags.host || "127.0.0.1", tlsOf(flags), serverSecretOf(process.env)]
  requireSecret({ secret, unauthenticated })
  const start = databaseUrlOf(process.env) ? (await import("../fleet/member.ts")).joinAsServer : undefined
  await using engine = await startHost(flags, { start })
  await using server = await startServer({
    ...{ ...engine, host, port, tls, secret, unauthenticated, publicUrl, allowedOrigins, warn: printWarning },
    webFolder: join(import.meta.dirname, "web"),
  })
  await using _channels = await hostChannels({
    ...{ client: server.hub, records: engine.records, env: process.env, draining: stopped, warn: printWarning },
    news: (topic) => engine.news(topic, server.hub),
  })
  printLine(`Listening on ${server.url}`)
  if (!secret) printWarning("There is no secret. Whoever reaches this port can run commands as you.")
  else if (!tls && !isLoopback(host))
    printWarning("Without TLS, others on the network can read the secret and the conversations.")
  // The link lets its reader in, so it stays out of a log.
  if (secret)
    printLine(
      process.stdout.isTTY ? await invitation(await server.pairingLink()) : "Pair a browser with: agent run -t /pair",
    )

  if (!stopped.aborted) await once(stopped, "abort")
  printError("Waiting for running turns to end. Another signal stops them.")
  const impatient = impatience(flags.drainSeconds)
  await Promise.all([server.drain(impatient), engine.drain(impatient)])
}
