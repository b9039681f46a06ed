import type { Feature } from "@agent/core"
import { type FileOptions, fileTools } from "./files/index.ts"
import { codingGuidance } from "./guidance.ts"
import { type InstructionOptions, projectInstructions } from "./instructions/index.ts"
import { searchTool } from "./search/index.ts"
import { type ShellOptions, shellTool } from "./shell/index.ts"
import { todoList } from "./todo/index.ts"

export {
  type FileOptions,
  fileTools,
  type InstructionOptions,
  projectInstructions,
  type ShellOptions,
  searchTool,
  shellTool,
  todoList,
}

/** All that an agent needs to work on code, in the session's folder. */
export function codingTools(options: InstructionOptions & ShellOptions & FileOptions = {}): Feature[] {
  return [
    ...codingGuidance(),
    fileTools(options),
    searchTool(),
    shellTool(options),
    todoList(),
    projectInstructions(options),
  ]
}
export { watchBackgroundTasks } from "./tasks/record.ts"
export { videoTools } from "./video/index.ts"

type Analysis = typeof import("./command-line/index.ts").analyzeCommandLine
/** What a shell command line would touch. The parser loads on first use. */
export const analyzeCommandLine = async (...args: Parameters<Analysis>): Promise<Awaited<ReturnType<Analysis>>> =>
  (await import("./command-line/index.ts")).analyzeCommandLine(...args)
