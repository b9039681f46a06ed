import { join } from "node:path"
import { pathsOf } from "@agent/config/paths"
import manifest from "../../package.json" with { type: "json" }
import { chunkLoader, type Exports } from "./chunks.ts"
import { CodeCache } from "./code-cache.ts"

const folder = import.meta.dirname

/** With `shipCache`, what this run compiles is added to the build. */
export function start({ shipCache = false } = {}): Promise<unknown> {
  // No sandboxed command can write in the state folder, and what is cached there gets run.
  const cache = new CodeCache(folder, join(pathsOf(process.env).state, "code-cache", manifest.version))
  process.on("exit", () => (shipCache ? cache.ship() : cache.save()))
  return chunkLoader(folder, cache.compile)("./main.js")
}

/** For a helper process, which is given a chunk's `import.meta.url` and may not know the user's folders. */
export const importChunk = (name: string): Promise<Exports> => chunkLoader(folder, new CodeCache(folder).compile)(name)
