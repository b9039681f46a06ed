import type { Environment } from "./provider-keys.ts"
import { parseSetting, type SettingName, type Settings, settingNames } from "./settings.ts"

/** goose's names for our settings. They work as variables and as keys of a config file. */
const gooseAliases: Readonly<Partial<Record<SettingName, string>>> = {
  provider: "GOOSE_PROVIDER",
  model: "GOOSE_MODEL",
  mode: "GOOSE_MODE",
  max_turns: "GOOSE_MAX_TURNS",
  context_limit: "GOOSE_CONTEXT_LIMIT",
  auto_compact_threshold: "GOOSE_AUTO_COMPACT_THRESHOLD",
  max_tokens: "GOOSE_MAX_TOKENS",
  temperature: "GOOSE_TEMPERATURE",
  thinking_effort: "GOOSE_THINKING_EFFORT",
  cli_theme: "GOOSE_CLI_THEME",
  cli_light_theme: "GOOSE_CLI_LIGHT_THEME",
  cli_dark_theme: "GOOSE_CLI_DARK_THEME",
  cli_newline_key: "GOOSE_CLI_NEWLINE_KEY",
  cli_show_thinking: "GOOSE_CLI_SHOW_THINKING",
  cli_show_cost: "GOOSE_CLI_SHOW_COST",
  prompt_editor: "GOOSE_PROMPT_EDITOR",
  recipe_path: "GOOSE_RECIPE_PATH",
  recipe_github_repo: "GOOSE_RECIPE_GITHUB_REPO",
  recipe_retry_timeout_seconds: "GOOSE_RECIPE_RETRY_TIMEOUT_SECONDS",
  recipe_on_failure_timeout_seconds: "GOOSE_RECIPE_ON_FAILURE_TIMEOUT_SECONDS",
  planner_provider: "GOOSE_PLANNER_PROVIDER",
  planner_model: "GOOSE_PLANNER_MODEL",
  subagent_provider: "GOOSE_SUBAGENT_PROVIDER",
  subagent_model: "GOOSE_SUBAGENT_MODEL",
  subagent_max_turns: "GOOSE_SUBAGENT_MAX_TURNS",
  subagent_concurrency: "GOOSE_MAX_BACKGROUND_TASKS",
}

/** The variables that set a setting, strongest first. */
export function variablesOf(name: SettingName): string[] {
  const alias = gooseAliases[name]
  return [`AGENT_${name.toUpperCase()}`, ...(alias ? [alias] : [])]
}

/** The keys that set a setting in a file, strongest first. */
export function keysOf(name: SettingName): string[] {
  return [name, ...(name === "provider" ? ["active_provider"] : []), ...variablesOf(name)]
}

export const variableInUse = (name: SettingName, env: Environment): string | undefined =>
  variablesOf(name).find((candidate) => env[candidate]?.trim())

export function settingsFromEnvironment(env: Environment): Settings {
  const found = settingNames.map((name) => {
    const variable = variableInUse(name, env)
    return variable ? parseSetting(name, env[variable], variable) : {}
  })
  return Object.assign({}, ...found)
}
