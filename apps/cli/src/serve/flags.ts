import type * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import {
  repeatedFlag,
  settingFlags,
  type settingsFromFlags,
  switchFlag,
  textFlag,
  trustFlag,
} from "../commands/flags.ts"

const wholeNumber = (name: string, description: string, usual: number, most: number): Flag.Flag<number> =>
  Flag.Int(name).pipe(
    Flag.filter(
      (value) => value >= 0 && value <= most,
      () => `a number from 0 to ${most}`,
    ),
    Flag.withMetavar("N"),
    Flag.withDescription(`${description} (default: ${usual})`),
    Flag.withDefault(usual),
  )

/** What `acp` and `serve` share. */
export const hostFlags = {
  scheduler: switchFlag("enable-scheduler", "Also run scheduled recipes"),
  settings: settingFlags,
  trust: trustFlag,
}

export const serveFlags = {
  host: textFlag("host", "HOST", "The address to listen on (default: 127.0.0.1)"),
  port: wholeNumber("port", "The port, or 0 for any free one", 3284, 65_535),
  publicUrl: textFlag("public-url", "URL", "The address that clients use, behind a proxy or a tunnel"),
  allowedOrigins: repeatedFlag("allowed-origin", "ORIGIN", "A site whose pages may call the server. Repeatable"),
  cert: textFlag("tls-cert-path", "FILE", "Serve HTTPS with this PEM certificate"),
  key: textFlag("tls-key-path", "FILE", "The certificate's private key"),
  drainSeconds: wholeNumber("drain-timeout", "Seconds that running turns get to end after a signal", 25, 86_400),
  unauthenticated: switchFlag(
    "dangerously-unauthenticated",
    "Start with no secret: whoever reaches the port runs commands",
  ),
  ...hostFlags,
}

export interface HostFlags {
  readonly scheduler: boolean
  readonly trust: boolean
  readonly settings: Parameters<typeof settingsFromFlags>[0]
}
export type ServeFlags = Command.Command.Config.Infer<typeof serveFlags>
