import * as Argument from "effect/cli/Argument"
import type * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import { switchFlag } from "../commands/flags.ts"
import { hostFlags } from "../serve/flags.ts"

export const desktopFlags = {
  link: Argument.String("link").pipe(
    Argument.withDescription("An agent:// link, whose recipe's form is shown"),
    Argument.optional,
  ),
  register: switchFlag("register", "Open agent:// links with this program (Linux)"),
  unregister: switchFlag("unregister", "Undo --register"),
  stdio: switchFlag("stdio", "Open no window or port: serve a shell on standard input and output"),
  /** What `--stdio` supervises. */
  engine: Flag.withHidden(switchFlag("engine", "Be the engine")),
  ...hostFlags,
}

export type DesktopFlags = Command.Command.Config.Infer<typeof desktopFlags>
