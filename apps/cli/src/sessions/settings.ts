import { type LoadedSettings, loadSettings } from "@agent/config"
import { keysToHide } from "@agent/sessions/library"

/** A broken config is a reason to want a report, so it does not stand in the way of one. */
export const settings = (profile?: string): Promise<LoadedSettings | undefined> =>
  loadSettings({ env: process.env, cwd: process.cwd(), profile }).catch(() => undefined)

export const keys = async (profile?: string): Promise<string[]> =>
  keysToHide(process.env, (await settings(profile))?.profile)
