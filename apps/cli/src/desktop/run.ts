import { realpathSync } from "node:fs"
import { AgentError } from "@agent/core"
import * as Option from "effect/Option"
import { printLine, printWarning } from "../printable.ts"
import type { DesktopFlags } from "./flags.ts"

const thisProgram = (): [string, string] => [process.execPath, realpathSync(process.argv[1] ?? "")]

async function serveShell(stopped: AbortSignal): Promise<undefined> {
  const { startBridge } = await import("@agent/desktop-bridge")
  let failure: string | undefined
  await using bridge = await startBridge({
    command: [...thisProgram(), ...process.argv.slice(2), "--engine"],
    onState(engine) {
      if (engine.state === "restarting") printWarning(engine.reason)
      if (engine.state === "failed") {
        failure = engine.reason
        void bridge.close()
      }
    },
  })
  if (stopped.aborted) return
  stopped.addEventListener("abort", () => void bridge.close())
  await bridge.serveLines(process.stdin, process.stdout)
  if (failure) throw new AgentError("failed", failure)
}

async function changeRegistration({ register }: DesktopFlags): Promise<undefined> {
  const { registerLinks, unregisterLinks } = await import("@agent/desktop-bridge/window")
  if (register)
    printLine(`agent:// links now open here: ${await registerLinks([...thisProgram(), "desktop"], process.env)}`)
  else
    printLine(`agent:// links ${(await unregisterLinks(process.env)) ? "no longer open here" : "were not registered"}.`)
}

export async function runDesktop(flags: DesktopFlags, stopped: AbortSignal): Promise<undefined> {
  const link = Option.getOrUndefined(flags.link)
  if ([link, flags.register, flags.unregister, flags.stdio].filter(Boolean).length > 1)
    throw new AgentError("usage", "Give only one of a link, --register, --unregister and --stdio.")
  if (link !== undefined && !/^(agent|goose):\/\/(recipe|bot)\/?\?/i.test(link))
    throw new AgentError("usage", "A link starts with agent://recipe?. For a file or a name, use: agent recipe open")
  if (flags.register || flags.unregister) return changeRegistration(flags)
  if (flags.engine) return (await import("./engine.ts")).serveEngine(flags, stopped)
  if (flags.stdio) return serveShell(stopped)
  return (await import("./window.ts")).openWindow(flags, link, stopped)
}
