import type { Environment, Settings } from "@agent/config"
import type { Style } from "../text/wrap.ts"
import { bundledPalette, findCodeTheme, type OwnTheme, type Scope, syntaxStyles } from "./code-themes.ts"

type Role = "bold" | "italic" | "strike" | "link" | "muted" | "accent" | "heading" | "code" | "good" | "warning" | "bad"

/** Behind the user's messages, and behind the lines and the changed words of a diff. */
type Backdrop = "band" | "added" | "removed" | "addedWords" | "removedWords"

export type Theme = Readonly<Record<Role | Backdrop, Style>> & { readonly syntax: Partial<Record<Scope, Style>> }

export type ThemeSettings = Pick<Settings, "cli_theme" | "cli_light_theme" | "cli_dark_theme"> & {
  /** From `withOwnThemes`. */
  readonly ownThemes?: ReadonlyMap<string, OwnTheme>
}

const mono: Theme = {
  bold: "1",
  italic: "3",
  strike: "9",
  link: "4",
  muted: "2",
  accent: "1",
  heading: "1",
  code: "1",
  good: "",
  warning: "1",
  bad: "",
  band: "",
  added: "",
  removed: "",
  addedWords: "",
  removedWords: "",
  syntax: { keyword: "1", comment: "2" },
}

/** No escape sequence at all, for output that is not a terminal. */
export const plainTheme = { ...Object.fromEntries(Object.keys(mono).map((role) => [role, ""])), syntax: {} } as Theme

const colours = {
  dark: { accent: "36", heading: "1;36", code: "38;5;180", good: "32", warning: "33", bad: "31" },
  light: { accent: "34", heading: "1;34", code: "38;5;94", good: "38;5;28", warning: "38;5;130", bad: "38;5;124" },
  ansi: { accent: "96", heading: "1;95", code: "93", good: "92", warning: "93", bad: "91" },
}

const backdrops = {
  // The palette of 256 has no tint that is faint enough on black, so there a diff is coloured by its text.
  dark: { band: "48;5;236", addedWords: "48;5;22;97", removedWords: "48;5;52;97" },
  light: { band: "48;5;254", added: "48;5;194", removed: "48;5;224", addedWords: "48;5;157", removedWords: "48;5;217" },
  ansi: {},
}
const darkTints = {
  added: "48;2;22;56;34",
  removed: "48;2;70;28;32",
  addedWords: "48;2;32;100;54",
  removedWords: "48;2;124;40;46",
}

const USUAL_CODE_THEME = { light: "GitHub", dark: "zenburn", ansi: "ansi" }

export type Background = "dark" | "light"

/** Some terminals name their background's colour in COLORFGBG. 7 and 15 are white. */
const backgroundIn = (env: Environment): Background => (/;(7|15)$/.test(env.COLORFGBG ?? "") ? "light" : "dark")

/** `NO_COLOR` makes any theme mono. A code theme that does not exist gives way to the usual one. */
export function themeOf(settings: ThemeSettings, env: Environment, background = backgroundIn(env)): Theme {
  const { cli_theme = "auto" } = settings
  const name = cli_theme === "auto" ? background : cli_theme
  if (name === "mono" || env.NO_COLOR) return mono
  const chosen = name === "ansi" ? "" : (settings[`cli_${name}_theme`] ?? "")
  const trueColour = env.COLORTERM === "truecolor" || env.COLORTERM === "24bit"
  const own = settings.ownThemes?.get(chosen)?.palette
  const syntax = syntaxStyles(own ?? bundledPalette(findCodeTheme(chosen) ?? USUAL_CODE_THEME[name]), trueColour)
  return { ...mono, ...colours[name], ...backdrops[name], ...(name === "dark" && trueColour && darkTints), syntax }
}

/** Reads the theme files that the settings name, so that drawing never has to. */
export async function withOwnThemes<Given extends ThemeSettings>(
  settings: Given,
  env: Environment,
): Promise<Given & ThemeSettings> {
  const names = [settings.cli_light_theme, settings.cli_dark_theme].filter((name) => name !== undefined)
  if (names.length === 0) return settings
  return { ...settings, ownThemes: await (await import("./own-themes.ts")).ownThemes(names, env) }
}

export const themeWarnings = ({ ownThemes }: ThemeSettings): string[] =>
  [...(ownThemes?.values() ?? [])].flatMap(({ problem }) => problem ?? [])
