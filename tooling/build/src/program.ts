import { build, type Options } from "tsup"
import { lazyBuiltins } from "./lazy-builtins.ts"
import { scriptChunks } from "./script-chunks.ts"
import { slimSdks } from "./slim-sdks.ts"
import { withFolder } from "./with-folder.ts"

export interface Program {
  readonly main: string
  /** By name, the files that `bin` requires. Each becomes one CommonJS file. One of them, `start`, loads `main`. */
  readonly starters: Readonly<Record<string, string>>
}

const common: Options = { target: "node20", minify: true, removeNodeProtocol: false }
const conditions = ["@agent/source", "module"]

function buildStarters(entry: Program["starters"], outDir: string): Promise<void> {
  return build({
    ...common,
    ...{ entry, outDir, format: "cjs", config: false, silent: true },
    define: { "import.meta.dirname": "__dirname" },
    esbuildPlugins: [lazyBuiltins],
    esbuildOptions: (options) => void Object.assign(options, { conditions }),
  })
}

/** The tsup settings of a program: bundled from source and split, so that a feature is read only when it is used. */
export function program({ main, starters }: Program): Options {
  const chunks: Options = {
    ...common,
    ...{ entry: { main }, format: "esm", splitting: true, clean: true },
    esbuildPlugins: [lazyBuiltins, slimSdks],
    esbuildOptions: (options) => void Object.assign(options, { conditions }),
    plugins: [scriptChunks],
  }
  return withFolder(chunks, ".", (outDir) => buildStarters(starters, outDir))
}
