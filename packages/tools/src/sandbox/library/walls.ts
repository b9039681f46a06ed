import { setImmediate } from "node:timers/promises"
import { systemPath } from "@agent/config/process"
import type {
  FsReadRestrictionConfig,
  FsWriteRestrictionConfig,
} from "@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-schemas.js"
import type { Wrapper } from "../backend.ts"
import type { Refusals } from "../hints.ts"
import type { Network } from "../network.ts"
import type { FileRules } from "./rules.ts"

export interface Place {
  /** Commands can read it and not change it. */
  readonly folder: string
  readonly temporary: string
}

/** The part of the library's sandbox that differs between systems. */
export interface Walls {
  readonly refusals: Refusals
  /** Where the session's folder goes. */
  readonly parentFolder: string
  listen(network: Network, place: Place): Promise<void> | void
  /** Our helpers need no way to the proxy, and no watchdog would end one that they left running. */
  wrap(rules: FileRules, place: Place, purpose: "command" | "helper"): Promise<Wrapper>
  /** Call it once for each wrapper, when its program has ended. */
  release(): void
}

/** The literal lists take a path such as `app/[id]` for what it is, and not for a pattern. */
export function fileConfig({ writable, readOnly, hidden, shown }: FileRules): {
  readConfig: FsReadRestrictionConfig
  writeConfig: FsWriteRestrictionConfig
} {
  return {
    readConfig: { denyOnly: [], literalDenyOnly: [...hidden], literalAllowWithinDeny: [...shown] },
    writeConfig: {
      ...{ allowOnly: [], literalAllowOnly: [...writable], denyWithinAllow: [], literalDenyWithinAllow: [...readOnly] },
      // Despite its name, all it does here is drop the library's own list of protected files. That list goes by the
      // process's working folder, not the session's, yields to no approval, and on Linux is made of placeholders.
      allowByDefault: true,
    },
  }
}

/**
 * Turns the library's command line into a wrapper. Its `command` gets the wrapped words as `"$@"`.
 *
 * The library runs `which` from this process's PATH, which may lead into the workspace, as it does in a Python
 * virtual environment. It waits for no input or output, so in a turn of its own nothing else sees the change.
 */
export async function wrapperFrom(commandLine: () => string | Promise<string>): Promise<Wrapper> {
  await setImmediate()
  const { PATH } = process.env
  process.env.PATH = systemPath
  try {
    return ["/bin/sh", "-c", `exec ${await commandLine()} sh "$@"`, "sh"]
  } finally {
    if (PATH === undefined) delete process.env.PATH
    else process.env.PATH = PATH
  }
}
