import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import { transform } from "@swc/core"
import type { TsupPlugin } from "./plugin.ts"

/** A chunk's `import.meta.url` names this module, so that another process can still `import` the chunk. */
const importer = `import { importChunk } from "./start.cjs"
export const then = (resolve, reject) => importChunk(new URL(import.meta.url).search.slice(1)).then(resolve, reject)
`

/** Turns each chunk into a script that the program's own loader can run with a code cache. */
export const scriptChunks: TsupPlugin = {
  name: "script-chunks",
  async renderChunk(source) {
    const { code } = await transform(source, {
      swcrc: false,
      minify: this.options.minify === true,
      module: { type: "systemjs" },
      // One other character would make V8 hold the whole text in two bytes for each.
      jsc: { target: "esnext", output: { charset: "ascii" } },
    })
    // Bundled CommonJS packages load Node's own modules through `require`.
    return { code: `(function(System,require){${code}\n})` }
  },
  buildEnd() {
    return writeFile(join(this.options.outDir, "import.js"), importer)
  },
}
