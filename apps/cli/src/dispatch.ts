import * as CliConfig from "effect/cli/CliConfig"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Effect from "effect/Effect"
import { normalizeArguments } from "./arguments.ts"
import { interfaceCommand, rootCommand, subcommandNamed, subcommandNames } from "./commands/index.ts"
import { exitCodes } from "./exit-codes.ts"
import { printError, printLine } from "./printable.ts"
import { protectPrompt } from "./term/arguments.ts"
import { version } from "./version.ts"

/** A mistake gets its cause on stderr, and not the whole help on stdout. */
const presenter: CliOutput.Presenter = {
  present(event) {
    if (event._tag === "Help") return CliOutput.defaultPresenter.present(event)
    return Effect.sync(() => {
      if (event._tag === "Version") return printLine(`${event.name} ${event.version}`)
      for (const { message } of event.errors) printError(`error: ${message}`)
      printError(`See \`${event.commandPath.join(" ")} --help\`.`)
      process.exitCode = exitCodes.usage
    })
  },
}

/** The parser asks for files, a terminal and processes only for prompts and file flags, and we use neither. */
const withoutPlatform = <Value, Failure>(
  parse: Effect.Effect<Value, Failure, Command.Environment>,
): Effect.Effect<Value, Failure> => parse as Effect.Effect<Value, Failure>

/** `agent version`, `agent help` and `agent help session list`. Any other words after `help` are a message. */
function withHelpFlag(args: readonly string[]): readonly string[] {
  const [first, ...path] = args
  if (first === "version" && path.length === 0) return ["--version"]
  const isHelp = first === "help" && (path.length === 0 || (path.length <= 2 && subcommandNamed(path[0])))
  return isHelp ? [...path, "--help"] : args
}

/** Parses the arguments and runs the subcommand that they name, or else the terminal interface. */
export async function dispatch(given: readonly string[]): Promise<void> {
  const isTui = /agent-tui(\.js)?$/.test(process.argv[1] ?? "")
  const args = isTui ? given : withHelpFlag(given)
  const subcommand = isTui ? undefined : subcommandNamed(args[0])
  const needsTree = subcommand !== undefined || (!isTui && args.some((each) => each === "--help" || each === "-h"))
  const reserved = isTui || args.includes("--") ? [] : subcommandNames
  const root = await (needsTree ? rootCommand(subcommand) : interfaceCommand(isTui ? "agent-tui" : "agent", reserved))
  await Command.runWith(root, { version })(
    normalizeArguments(subcommand ? protectPrompt(args) : args, subcommand),
  ).pipe(
    Effect.catchTag("ShowHelp", () => Effect.void),
    Effect.provideService(CliOutput.Presenter, presenter),
    Effect.provideService(CliConfig.CliConfig, { builtIns: [GlobalFlag.Help, GlobalFlag.Version] }),
    withoutPlatform,
    Effect.runPromise,
  )
}
