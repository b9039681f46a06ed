import { artifacts } from "@agent/artifacts"
import { channels } from "@agent/channels"
import { composerCommands } from "@agent/composer-commands"
import type { FeatureOptions, TrustRequests } from "@agent/config"
import type { Feature } from "@agent/core"
import { deviceCommands } from "@agent/devices"
import { integrations } from "@agent/integrations"
import { plugins, pluginTrustRequests, skills } from "@agent/knowledge"
import { localModelCommands } from "@agent/local-models"
import { mcpTrustRequests } from "@agent/mcp"
import { memory, personas } from "@agent/memory"
import { type ApprovalsElsewhere, permissionCommands } from "@agent/permissions"
import { review } from "@agent/review"
import { settingsCommands } from "@agent/settings"
import { terminalCommands } from "@agent/terminal/commands"
import { fileTools, shellTool, videoTools } from "@agent/tools"
import { usageLedger } from "@agent/usage"
import { webTools } from "@agent/web"
import { accountCommands, sessionCommandsWithAccount } from "./accounts.ts"
import { attempts } from "./attempts.ts"
import { board } from "./board.ts"
import { browser } from "./browser.ts"
import { codex } from "./codex.ts"
import { coding } from "./coding.ts"
import { computer } from "./computer.ts"
import { extensions } from "./extensions.ts"
import { goals } from "./goals.ts"
import { under } from "./help-groups.ts"
import { importing } from "./import.ts"
import { plans } from "./plans.ts"
import { recipes } from "./recipes.ts"
import { activity, snapshots } from "./records.ts"
import { schedules } from "./schedules.ts"
import { subagents } from "./subagents.ts"
import { telemetry } from "./telemetry.ts"

/** Every feature of the product. A new one is one more line here. */
export function standardFeatures(options: FeatureOptions, approvalsElsewhere?: ApprovalsElsewhere): Feature[] {
  const { env, trust } = options
  const requests = async (): Promise<TrustRequests> => ({
    ...(await mcpTrustRequests(options)),
    ...(await pluginTrustRequests(options)),
  })
  return [
    ...under("conversation", ...coding(options), snapshots(options)),
    ...under("permissions", permissionCommands({ env, trust, requests }, approvalsElsewhere), activity(options)),
    ...under("conversation", sessionCommandsWithAccount(options)),
    ...under("models", accountCommands(options), localModelCommands(options), usageLedger(options)),
    ...under("permissions", settingsCommands(options)),
    ...under(
      "terminal",
      terminalCommands(options),
      composerCommands(options, {
        files: fileTools,
        shell: (logFolder) => shellTool({ env, logFolder, sandbox: false }),
      }),
      webTools(options),
      videoTools(options),
    ),
    ...under(
      "knowledge",
      memory(options),
      personas(options),
      skills(options),
      plugins(options),
      extensions(options),
      importing(options),
    ),
    ...under(
      "work",
      subagents(options),
      recipes(options),
      schedules(options),
      review(options),
      goals(options),
      plans(options),
      board(options),
      attempts(options),
      artifacts(),
    ),
    ...under(
      "connections",
      codex(options),
      computer(options),
      browser(options),
      deviceCommands(),
      telemetry(options),
      channels(options),
      integrations(options),
    ),
  ]
}
