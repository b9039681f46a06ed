import { resolve } from "node:path"
import type { Mode } from "@agent/core"
import type { Job } from "../job.ts"
import { type Fields, fieldsOf, listOf } from "../read.ts"
import { takeMode, takeRules, takeSetting } from "../settings.ts"
import { type Anchor, translateRule } from "./rules.ts"
import { turnOff } from "./servers.ts"

const MODES = new Map<unknown, Mode>([
  ["default", "supervise"],
  ["manual", "supervise"],
  ["dontAsk", "supervise"],
  ["acceptEdits", "accept-edits"],
  ["plan", "plan"],
  ["auto", "auto"],
  ["bypassPermissions", "unsupervised"],
])

const expandHome = (path: string, home: string): string => path.replace(/^~(?=\/|$)/, () => home)

export async function importSettings(job: Job, source: string, settings: Fields, anchor: Anchor): Promise<void> {
  const { report, loaded, options } = job
  const { ofProject } = anchor
  const scope = ofProject ? "private" : "user"
  const { permissions, hooks, autoMemoryEnabled, disabledMcpjsonServers, ...others } = settings
  const { allow, ask, deny, defaultMode, additionalDirectories, ...rest } = fieldsOf(permissions, "permissions")

  const translated = (list: string, rules: unknown): string[] =>
    listOf(rules).flatMap((rule) => {
      const translation = translateRule(rule, anchor, list !== "allow")
      if ("rules" in translation) return translation.rules
      const what = `${list} rule ${typeof rule === "string" ? rule : JSON.stringify(rule)} of ${source}`
      report.add(list === "allow" ? "left" : "unenforced", what, translation.problem)
      return []
    })
  const lists = {
    deny: translated("deny", deny),
    ask: translated("ask", ask),
    allow: translated("allow", allow),
    directories: listOf(additionalDirectories).map((folder) => {
      const path = expandHome(String(folder), options.paths.home)
      // In the user's file a relative folder follows the project, here as there.
      return ofProject ? resolve(loaded.project.root, path) : path
    }),
  }
  await takeRules(job, { source, scope, lists, ofProject })

  const mode = MODES.get(defaultMode)
  if (mode) await takeMode(job, scope, mode)
  else if (defaultMode !== undefined) report.add("left", `mode ${JSON.stringify(defaultMode)}`, "there is none like it")
  if (autoMemoryEnabled === false) await takeSetting(job, scope, "memory", { memory: false })
  if (hooks)
    report.add("left", `hooks of ${source}`, "only a plugin's hooks run here, so what these block is not blocked")
  await turnOff(job, listOf(disabledMcpjsonServers))
  const unused = [...Object.keys(others), ...Object.keys(rest).map((key) => `permissions.${key}`)].filter(
    (key) => key !== "$schema" && (ofProject || key !== "autoMemoryDirectory"),
  )
  if (unused.length > 0) report.add("left", `Claude Code's own settings in ${source}`, unused.join(", "))
}
