// Installing removes this program's own files, so nothing after it may load code on demand.
import { spawnSync } from "node:child_process"
import { dirname, join } from "node:path"
import { loadUserFile, pathsOf, type Settings, settingsFromEnvironment } from "@agent/config"
import { AgentError, messageOf } from "@agent/core"
import { exitCodes } from "../exit-codes.ts"
import { printLine, printWarning } from "../printable.ts"
import { installationAt, manualSteps, sourceOf } from "./installation.ts"
import { install, taggedVersion } from "./npm.ts"
import { resetConfig } from "./reset-config.ts"

export interface UpdateFlags {
  readonly canary: boolean
  readonly reconfigure: boolean
}

async function reconfigureAfter(root: string, saved: Settings): Promise<number> {
  const { configFile } = pathsOf(process.env)
  const backup = await resetConfig(configFile, saved)
  if (backup) printLine(`Reset ${configFile}. The old one is kept as ${backup}.`)
  if (process.stdin.isTTY && process.stderr.isTTY) {
    const { status } = spawnSync(process.execPath, [join(root, "bin", "agent.js"), "configure"], { stdio: "inherit" })
    return status ?? exitCodes.interrupted
  }
  printLine("Run `agent configure` in a terminal to set it up again.")
  return exitCodes.completed
}

export async function update({ canary, reconfigure }: UpdateFlags, stopped: AbortSignal): Promise<number> {
  const installation = installationAt(dirname(import.meta.dirname))
  const file = await loadUserFile(pathsOf(process.env)).catch((error: unknown) => {
    // A broken file is one reason to reconfigure.
    if (!reconfigure) throw error
    printWarning(messageOf(error))
    return {}
  })
  const source = sourceOf(installation, { ...file, ...settingsFromEnvironment(process.env) })
  const tag = canary ? "canary" : "latest"
  const { root, manifest, global } = installation
  if (!source || global?.name !== source.name) {
    const untouched = reconfigure ? "Nothing was updated or reset." : "Nothing was updated."
    throw new AgentError("failed", `${untouched} ${manualSteps(installation, source, tag)}`)
  }

  const target = { ...source, prefix: global.prefix }
  const version = await taggedVersion(target, tag, stopped)
  if (version === manifest.version) printLine(`agent ${version} is the ${tag} release.`)
  else {
    printLine(`Installing ${source.name} ${version} over ${manifest.version}…`)
    await install(target, version, stopped)
    printLine(`Updated to ${version}. Restart any agent that is running.`)
  }
  return reconfigure ? reconfigureAfter(root, file) : exitCodes.completed
}
