import { mkdirSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { type Environment, repositoryRoot } from "@agent/config"
import { realPath } from "@agent/core"
import {
  bwrapCanDisableUserns,
  cleanupBwrapMountPoints,
  wrapCommandWithSandboxLinux,
} from "@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js"
import { quote } from "@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js"
import { holds, statusOf } from "../files/disk.ts"
import { hostSockets } from "../files/sockets.ts"
import { bridgeAddresses } from "../network.ts"
import { programFinder } from "../programs.ts"
import { isInAny } from "./rules.ts"
import { fileConfig, type Walls, wrapperFrom } from "./walls.ts"

/** Each command has namespaces of its own, and so a bridge of its own to the proxy. */
export function bubblewrap(env: Environment, workspace: readonly string[], home: string): Walls {
  const find = programFinder(env.PATH ?? "", workspace)
  const [bwrapPath, socat] = [find("bwrap"), find("socat")]
  // In a user namespace of its own, a command could undo the mounts.
  if (!bwrapCanDisableUserns(bwrapPath)) throw new Error("bwrap is older than 0.8, or is setuid")

  /** The library's own bridge would let the command start before it listens. */
  const bridge = (folder: string): string =>
    `(cd ${quote([folder])} && ${quote([socat])} -d -d ${bridgeAddresses} 2>&1 >/dev/null &) | ` +
    "while read -r line; do case $line in *'listening on'*) break; esac; done"

  return {
    refusals: "mounts",
    parentFolder: tmpdir(),
    listen(network, { folder }) {
      mkdirSync(join(folder, "closed-folder"), { mode: 0 })
      writeFileSync(join(folder, "closed-file"), "", { mode: 0 })
      network.listenIn(folder)
    },
    wrap(rules, { folder }, purpose) {
      const needed = [...rules.writable, ...rules.shown, folder]
      const isCovered = (path: string): boolean =>
        rules.hidden.some(
          (outer) =>
            outer !== path &&
            holds(outer, path) &&
            !rules.shown.some((each) => holds(outer, each) && holds(each, path)),
        )
      // To git, the empty folder that the library shows would mean that the files in it were deleted.
      const closed = rules.hidden.filter(
        (path) =>
          repositoryRoot(dirname(path)) !== undefined && !needed.some((each) => holds(path, each)) && !isCovered(path),
      )
      const hidden = [...rules.hidden.filter((path) => !closed.includes(path)), realPath("/run")]
      const inRun = [...needed, ...(env.PATH ?? "").split(":")].filter((path) => path.startsWith("/run/"))
      const config = fileConfig({
        writable: rules.writable,
        // One that does not exist would get a placeholder in the workspace.
        readOnly: rules.readOnly.filter((path) => statusOf(path) && !isInAny(closed, path)),
        hidden: [...hidden, ...hostSockets(env, home).filter((path) => !isInAny([...hidden, ...closed], path))],
        shown: [...rules.shown, ...inRun],
      })
      return wrapperFrom(() =>
        wrapCommandWithSandboxLinux({
          ...config,
          command: purpose === "command" ? `${bridge(folder)}; exec "$@"` : 'exec "$@"',
          binShell: "/bin/sh",
          bwrapPath,
          needsNetworkRestriction: true,
          allowAllUnixSockets: true,
          maskedFileBinds: closed.map((path) => ({
            realPath: path,
            fakePath: join(folder, statusOf(path)?.isDirectory() ? "closed-folder" : "closed-file"),
          })),
        }),
      )
    },
    release: () => cleanupBwrapMountPoints(),
  }
}
