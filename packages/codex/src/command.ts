import { saveSettings } from "@agent/config"
import { type CommandResult, firstWord } from "@agent/core"
import { installedVersion } from "./app-server.ts"
import { FOLDER_SETTING, folderOf, type Sandbox, type Setup, sandboxInForce } from "./choices.ts"
import { existingFolder } from "./folder.ts"

const SANDBOXES: readonly Sandbox[] = ["read-only", "workspace-write", "full-access"]
const USAGE = `Usage: /codex [on|off], /codex sandbox ${SANDBOXES.join("|")}, /codex cwd [DIR], /codex tools on|off`

const onOrOff = (value: boolean): string => (value ? "on" : "off")

function describeSandbox(setup: Setup): string {
  const [chosen, inForce] = [setup.choices.sandbox, sandboxInForce(setup)]
  return chosen === inForce ? chosen : `${inForce} (${chosen} holds only in unsupervised mode)`
}

async function status(setup: Setup): Promise<CommandResult> {
  const { session, options, choices } = setup
  const lines = [
    `Codex is ${choices.on ? "on" : "off. Turn it on with /codex on"}.`,
    `Program: ${await installedVersion(options.env).catch((error: Error) => error.message)}`,
    `Sandbox: ${describeSandbox(setup)}`,
    `Folder:  ${folderOf(session)}`,
    `Tools:   ${onOrOff(choices.tools)}`,
  ]
  return { view: { kind: "text", text: lines.join("\n") } }
}

export async function codexCommand(args: string, setup: Setup): Promise<CommandResult | string> {
  const { session, options, choices } = setup
  const [verb, rest] = firstWord(args)
  const file = options.loaded.userConfigFile
  const sandbox = SANDBOXES.find((name) => name === rest)

  if (!rest && (verb === "" || verb === "status")) return status(setup)
  if (!rest && (verb === "on" || verb === "off")) {
    const version = verb === "on" && (await installedVersion(options.env))
    await saveSettings(file, { codex: verb === "on" })
    choices.on = verb === "on"
    return version ? `Codex is on (${version}). Ask the agent to hand it a task.` : "Codex is off."
  }
  if (verb === "sandbox" && (sandbox || !rest)) {
    if (sandbox) await saveSettings(file, { codex_sandbox: sandbox })
    choices.sandbox = sandbox ?? choices.sandbox
    return `Codex's sandbox is ${describeSandbox(setup)}.`
  }
  if (verb === "tools" && ["", "on", "off"].includes(rest)) {
    if (rest) await saveSettings(file, { codex_tools: rest === "on" })
    choices.tools = rest ? rest === "on" : choices.tools
    return `The agent's web, video and skill tools are ${onOrOff(choices.tools)} for Codex.`
  }
  if (verb === "cwd") {
    const given = rest.replace(/^(["'])(.*)\1$/, "$2")
    if (given) await session.setSetting(FOLDER_SETTING, existingFolder(given, session.cwd, options.paths.home))
    return `Codex works in ${folderOf(session)}.`
  }
  throw new Error(USAGE)
}
