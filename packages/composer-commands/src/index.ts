import { type FeatureOptions, reloadSettings, saveSettings } from "@agent/config"
import { AgentError, type Command, type Feature } from "@agent/core"

/** What these commands ask of a front-end. `data` is base64. */
export type ComposerAction =
  | { readonly type: "attach-image"; readonly name: string; readonly mimeType: string; readonly data: string }
  | { readonly type: "attach-video"; readonly name: string; readonly note: string; readonly question: string }
  | { readonly type: "clear-images" }

/** The model's own tools, so that the user's commands and images get the same care as the model's. */
export interface BorrowedTools {
  /** Has the `shell` tool, outside any sandbox. */
  shell(logFolder: string): Feature
  /** Has the `read` tool. */
  files(): Feature
}

function vimCommand(options: FeatureOptions): Command {
  return {
    name: "vim",
    usage: "[on|off]",
    description: "Turn modal editing on or off",
    needs: "tui",
    duringTurn: true,
    async run(given, { session }) {
      if (!/^(on|off|)$/i.test(given)) throw new AgentError("usage", `/vim takes on or off, and not "${given}".`)
      const isOn = async (): Promise<boolean> => (await reloadSettings(options, session.cwd)).settings.vim_mode === true
      const wanted = given ? given.toLowerCase() === "on" : !(await isOn())
      await saveSettings(options.paths.configFile, { vim_mode: wanted })
      const text =
        (await isOn()) === wanted
          ? `Vim mode is ${wanted ? "on" : "off"}.`
          : "Saved, but the project's settings or the environment set vim_mode too, and they come first."
      return { view: { kind: "text", text }, action: { type: "settings-changed" } }
    },
  }
}

export function composerCommands(options: FeatureOptions, tools: BorrowedTools): Feature {
  const images = (): Promise<typeof import("./images.ts")> => import("./images.ts")
  return {
    name: "composer",
    commands: [
      vimCommand(options),
      {
        name: "shell",
        usage: "[--share] <command>",
        description: "Run a command in your shell. With --share, the agent sees it and its output",
        needs: "terminal",
        duringTurn: true,
        run: async (args, context) => (await import("./shell.ts")).runShell(args, context, tools, options.env),
      },
      {
        name: "image",
        usage: "<path> | clear",
        description: "Attach an image to the next message, or remove those attached",
        needs: "tui",
        duringTurn: true,
        async run(path, context) {
          if (!path) throw new AgentError("usage", "Name the image: /image <path>. /image clear removes them all.")
          if (path !== "clear") return { action: await (await images()).fromFile(path, context, tools) }
          const action: ComposerAction = { type: "clear-images" }
          return { action, view: { kind: "text", text: "Nothing is attached now." } }
        },
      },
      {
        name: "paste",
        description: "Attach the clipboard's image to the next message",
        needs: "tui",
        duringTurn: true,
        run: async (_args, context) => ({ action: await (await images()).fromClipboard(context, tools, options.env) }),
      },
    ],
  }
}
