import { mergeSettings, providerKeys, saveRules } from "@agent/config"
import { type Feature, findMode, type SetupSource } from "@agent/core"
import type { ApprovalsElsewhere } from "@agent/permissions"
import { optionsIn, settingsIn } from "./extras.ts"
import { standardFeatures } from "./features.ts"
import { modelSource } from "./model.ts"
import { featureOptions, type StandardOptions } from "./options.ts"
import { subagentSource } from "./subagents.ts"

function settingsWarnings(warnings: readonly string[]): Feature {
  return (session) => {
    for (const warning of warnings) session.notify("warning", warning)
    return { name: "settings" }
  }
}

/** Reads the settings anew for each session, since sessions may be in different projects. */
export function standardSetup(usual: StandardOptions, approvalsElsewhere?: ApprovalsElsewhere): SetupSource {
  return async (cwd, saved, extras) => {
    const given = optionsIn(extras) ?? usual
    const { instructions, features = [] } = given
    const lastProfile = typeof saved?.settings.profile === "string" ? saved.settings.profile : undefined
    const options = await featureOptions(
      { ...given, flags: mergeSettings(given.flags ?? {}, settingsIn(extras)) },
      cwd,
      lastProfile,
    )
    const { env, flags, paths, settings } = options
    const { settings: configured, warnings, project, ignoreFiles } = options.loaded
    const chosenMode = typeof saved?.settings.mode === "string" ? findMode(saved.settings.mode) : undefined
    return {
      model: modelSource(options),
      features: [settingsWarnings(warnings), ...standardFeatures(options, approvalsElsewhere), ...features],
      subagent: subagentSource(options),
      instructions,
      mode: flags.mode ?? chosenMode ?? configured.mode,
      permissions: { ...settings.permissions, ignoreFiles, refuseUnlistedCommands: settings.refuse_unlisted_commands },
      remember: (rules) => saveRules(project.privateConfigFile, "allow", { add: rules }),
      maxTurns: settings.max_turns,
      maxToolRepetitions: settings.max_tool_repetitions,
      maxCostUsd: settings.max_cost,
      compactThreshold:
        settings.auto_compact_threshold === 0 ? Number.POSITIVE_INFINITY : settings.auto_compact_threshold,
      secrets: providerKeys(env),
      home: paths.home,
      privateFolders: [paths.config, paths.data, paths.state],
    }
  }
}
