import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Variables } from "./cli.ts"
import { temporaryFolder } from "./folders.ts"

export interface LoadedChunk {
  readonly text: string
  /** Whether V8 took a code cache for it. */
  readonly wasCached: boolean
}

export interface LoadingSpy {
  /** For the CLI that is to be watched. */
  readonly env: Variables
  /** Of every run so far. */
  chunks(): LoadedChunk[]
}

const preload = `const vm = require("node:vm")
vm.Script = class extends vm.Script {
  constructor(text, options) {
    super(text, options)
    const line = JSON.stringify({ text, wasCached: this.cachedDataRejected === false })
    require("node:fs").appendFileSync(__dirname + "/loaded", line + "\\n")
  }
}`

/** Sees which parts of its bundle the built CLI compiles. */
export function spyOnLoading(nodeOptions = ""): LoadingSpy {
  const folder = temporaryFolder({ "spy.cjs": preload })
  return {
    env: { NODE_OPTIONS: `--require "${join(folder, "spy.cjs")}" ${nodeOptions}` },
    chunks: () =>
      readFileSync(join(folder, "loaded"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
  }
}
