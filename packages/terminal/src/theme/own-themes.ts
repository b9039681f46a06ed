import { existsSync, readdirSync } from "node:fs"
import { basename, join } from "node:path"
import { type Environment, pathsOf, readTextFile } from "@agent/config"
import { messageOf } from "@agent/core"
import { codeThemeNames, findCodeTheme, type OwnTheme } from "./code-themes.ts"

const MAX_BYTES = 2_000_000

function themesFolder(env: Environment): string {
  return join(env.BAT_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(pathsOf(env).home, ".config"), "bat"), "themes")
}

/** bat names a theme after its file, in any folder below. */
function filesByName(folder: string): [name: string, file: string][] {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }).sort() : []
  return files
    .filter((file) => /\.tmTheme$/i.test(file))
    .map((file) => [basename(file).slice(0, -".tmTheme".length), join(folder, file)])
}

const folded = (name: string): string => name.normalize().toLowerCase()

async function ownTheme(name: string, folder: string): Promise<OwnTheme> {
  const files = filesByName(folder)
  const [, file] = files.find(([each]) => folded(each) === folded(name)) ?? []
  const text = file && (await readTextFile(file, MAX_BYTES))
  if (text === undefined) {
    const names = [...files.map(([each]) => each), ...codeThemeNames].join(", ")
    return findCodeTheme(name)
      ? {}
      : { problem: `There is no code theme "${name}" in ${folder}. The themes are: ${names}.` }
  }
  try {
    return { palette: (await import("./tm-theme.ts")).readTmTheme(text) }
  } catch (error) {
    return { problem: `${file} is not a theme that can be used: ${messageOf(error).split("\n", 1)[0]}.` }
  }
}

/** Looks for each name in bat's themes folder, where a file takes the place of a bundled theme of its name. */
export async function ownThemes(names: readonly string[], env: Environment): Promise<Map<string, OwnTheme>> {
  const load = (name: string): Promise<OwnTheme> =>
    ownTheme(name, themesFolder(env)).catch((error) => ({ problem: messageOf(error) }))
  return new Map(await Promise.all(names.map(async (name) => [name, await load(name)] as const)))
}
