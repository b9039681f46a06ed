import { once } from "node:events"
import { join } from "node:path"
import { isLoopback, serverSecretOf } from "@agent/config"
import { AgentError } from "@agent/core"
import { invitation } from "@agent/devices"
import { requireSecret, startServer } from "@agent/server"
import { databaseUrlOf } from "@agent/sessions"
import { printError, printLine } from "../printable.ts"
import { stopSignals } from "../signals.ts"
import { hostChannels } from "./channels.ts"
import { startHostedEngine } from "./engine.ts"
import type { ServeFlags } from "./flags.ts"

const warn = (text: string): void => printError(`warning: ${text}`)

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
  await using engine = await startHostedEngine(flags, { joinsFleet: databaseUrlOf(process.env) !== undefined })
  await using server = await startServer({
    ...{ ...engine, host, port, tls, secret, unauthenticated, publicUrl, allowedOrigins, warn },
    webFolder: join(import.meta.dirname, "web"),
  })
  await using _channels = await hostChannels(server.hub, engine, stopped)
  printLine(`Listening on ${server.url}`)
  if (!secret) warn("There is no secret. Whoever reaches this port can run commands as you.")
  else if (!tls && !isLoopback(host))
    warn("Without TLS, others on the network can read the secret and the conversations.")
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
