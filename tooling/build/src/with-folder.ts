import { join } from "node:path"
import type { Options } from "tsup"
import type { TsupPlugin } from "./plugin.ts"

/** After each build of a program, has `build` fill a folder of its output. */
export function withFolder(options: Options, name: string, build: (folder: string) => Promise<void>): Options {
  const plugin: TsupPlugin = {
    name,
    buildEnd() {
      return build(join(this.options.outDir, name))
    },
  }
  return { ...options, plugins: [...(options.plugins ?? []), plugin] }
}
