import { loadSettings, mergeSettings, type Settings } from "@agent/config"
import { withOwnThemes } from "@agent/terminal"

/** The files and the environment as they are now, under the flags, with the code themes that they name. */
export async function effectiveSettings(cwd: string, trust: boolean, flags: Settings): Promise<Settings> {
  const { settings } = await loadSettings({ env: process.env, cwd, trust, profile: flags.profile })
  return withOwnThemes(mergeSettings(settings, flags), process.env)
}
