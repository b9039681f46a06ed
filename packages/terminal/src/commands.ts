import { type FeatureOptions, Settings, saveSettings } from "@agent/config"
import { AgentError, type Command, type Feature, textOf } from "@agent/core"

const themeNames = Settings.fields.cli_theme.schema.literals
type ThemeName = (typeof themeNames)[number]
const layouts = Settings.fields.tui.schema.literals

/** What commands ask of a front-end. */
export type TerminalAction =
  | { readonly type: "exit" }
  | { readonly type: "clear-screen" }
  | { readonly type: "settings-changed" }
  | { readonly type: "toggle-full-output" }
  | { readonly type: "toggle-sidebar" }
  | { readonly type: "theme"; readonly name: ThemeName }
  /** With no name, the other one. */
  | { readonly type: "layout"; readonly name?: (typeof layouts)[number] }
  | { readonly type: "copy"; readonly text: string }

const NEXT_THEME = { auto: "ansi", light: "dark", dark: "ansi", ansi: "light", mono: "light" } as const

const command = (
  [name, ...aliases]: readonly [string, ...string[]],
  description: string,
  act: (...given: Parameters<Command["run"]>) => TerminalAction | Promise<TerminalAction>,
): Command => ({
  name,
  aliases,
  description,
  needs: "terminal",
  duringTurn: true,
  run: async (args, context) => ({ action: await act(args, context) }),
})

export function terminalCommands({ paths, settings }: FeatureOptions): Feature {
  let theme = settings.cli_theme ?? "auto"
  const chooseTheme = command(
    ["t", "theme"],
    "Go to the next theme, or to the one named. The TUI has a picker",
    async (given, { capabilities, select }) => {
      const choices = themeNames.map((value) => ({ value, label: value, ...(value === theme && { detail: "in use" }) }))
      const wanted = given || (capabilities.includes("tui") ? await select("Which theme?", choices) : NEXT_THEME[theme])
      const name = themeNames.find((each) => each === wanted.toLowerCase())
      if (!name)
        throw new AgentError("usage", `There is no theme "${given}". The themes are: ${themeNames.join(", ")}.`)
      await saveSettings(paths.configFile, { cli_theme: name })
      theme = name
      return { type: "theme", name }
    },
  )
  const chooseLayout = command(["tui"], "Switch between the default and the fullscreen interface", (given) => {
    const name = layouts.find((each) => each === given.toLowerCase())
    if (given && !name) throw new AgentError("usage", `There is no layout "${given}". Give ${layouts.join(" or ")}.`)
    return { type: "layout", ...(name && { name }) }
  })
  return {
    name: "terminal",
    commands: [
      { ...chooseTheme, usage: `[${themeNames.join("|")}]` },
      { ...chooseLayout, usage: `[${layouts.join("|")}]`, needs: "tui" },
      command(["r"], "Switch between short and full tool output", () => ({ type: "toggle-full-output" })),
      command(["cls"], "Clear the screen, and keep the conversation", () => ({ type: "clear-screen" })),
      command(["exit", "quit"], "Leave the session", () => ({ type: "exit" })),
      command(["copy"], "Copy the last reply", async (_args, { session }) => {
        const text = (await session.history())
          .map((entry) => (entry.type === "message" && entry.message.role === "assistant" ? textOf(entry.message) : ""))
          .findLast((reply) => reply.trim())
        if (!text) throw new AgentError("failed", "There is no reply to copy yet.")
        return { type: "copy", text }
      }),
    ],
  }
}
