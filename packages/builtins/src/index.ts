import type { Builtin, EditorSource } from "@agent/config"
import type { PastSessions } from "./chat-recall.ts"

export type { PastSessions }

/** What other parts of the product supply. */
export interface BuiltinParts {
  readonly memory: Builtin
  readonly openSessions: () => Promise<PastSessions>
  readonly editorOf?: EditorSource | undefined
}

const addsNothing = (why: string): Builtin => ({ description: `Adds no tools: ${why}.` })

/** goose's built-in and platform extensions, by goose's keys. Their tools load when one is enabled. */
export function gooseBuiltins({ memory, openSessions, editorOf }: BuiltinParts): Readonly<Record<string, Builtin>> {
  const desktop = addsNothing("it draws in goose's desktop app")
  const subagents = { description: "Hands work to subagents.", provides: ["delegate", "load"] }
  return {
    developer: {
      description: "Runs commands, and reads, searches and edits files.",
      provides: ["shell", "read", "write", "edit", "search"],
      tools: async () => (await import("./developer.ts")).developerTools(editorOf),
    },
    analyze: {
      description: "Finds definitions and uses of a name, by text search.",
      tools: async () => [(await import("./analyze.ts")).analyzeTool("analyze")],
    },
    todo: {
      description: "Keeps a to-do list.",
      provides: ["todo"],
      tools: async () => [(await import("./todo.ts")).todoWriteTool()],
    },
    memory,
    computercontroller: {
      description: "Reads documents and web pages, runs scripts, and in `agent desktop` controls the screen.",
      tools: async () => (await import("./computer-controller.ts")).computerControllerTools(),
    },
    chatrecall: {
      description: "Searches and reads past sessions.",
      tools: async () => [(await import("./chat-recall.ts")).chatRecallTool(openSessions)],
    },
    summarize: {
      description: "Answers a question about files, in a call to the model of its own.",
      tools: async () => [(await import("./summarize.ts")).summarizeTool()],
    },
    browser: { description: "Reads web pages. It drives no browser.", provides: ["web_fetch"] },
    skills: { description: "Loads skills.", provides: ["load_skill"] },
    extensionmanager: addsNothing("you manage extensions with /mcp"),
    summon: subagents,
    orchestrator: subagents,
    scheduler: addsNothing("you manage jobs with `agent schedule` and /schedule"),
    code_execution: addsNothing("the model calls tools directly, and runs code with the shell"),
    tom: addsNothing("put standing instructions in AGENTS.md"),
    tutorial: addsNothing("its tutorials are about goose"),
    jetbrains: addsNothing("add the IDE's own MCP server as an extension"),
    apps: desktop,
    autovisualiser: desktop,
  }
}
