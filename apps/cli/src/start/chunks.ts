import { createRequire, enableCompileCache } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import type { Script } from "node:vm"

export type Exports = Record<string, unknown>

interface Context {
  readonly meta: Pick<ImportMeta, "dirname" | "url">
  import(name: string): Promise<Exports>
}

/** A module in the `System.register` format, as `tooling/build` writes each chunk. */
type Declare = (
  publish: (name: string | Exports, value?: unknown) => unknown,
  context: Context,
) => { readonly setters: readonly Setter[]; execute(): Promise<void> | void }

type Setter = (exports: Exports) => void

interface Chunk {
  /** Of the chunks that import this one. They hear again when an exported variable changes. */
  readonly setters: Setter[]
  readonly evaluated: Promise<Exports>
}

/**
 * Imports the chunks in `folder`. They are scripts, because Node caches only the top level of a module's code, and
 * compiling each function at its first call was a third of start-up. esbuild makes no cycle among chunks.
 */
export function chunkLoader(folder: string, compile: (name: string) => Script): Context["import"] {
  const chunks = new Map<string, Chunk>()
  const importer = pathToFileURL(join(folder, "import.js")).href
  const require = createRequire(importer)

  async function evaluate(name: string, listeners: readonly Setter[]): Promise<Exports> {
    const exports: Exports = {}
    function publish(key: string | Exports, value?: unknown): unknown {
      if (typeof key === "string") exports[key] = value
      else Object.assign(exports, key)
      for (const listener of listeners) listener(exports)
      return value
    }
    const [imports, declare] = await new Promise<[readonly string[], Declare]>((resolve) => {
      const System = { register: (...module: [string[], Declare]) => resolve(module) }
      compile(name.slice("./".length)).runInThisContext()(System, require)
    })
    const module = declare(publish, { import: load, meta: { dirname: folder, url: `${importer}?${name}` } })
    for (const [index, setter] of module.setters.entries()) {
      const imported = imports[index] as string
      setter(await load(imported))
      chunks.get(imported)?.setters.push(setter)
    }
    await module.execute()
    return exports
  }

  function load(name: string): Promise<Exports> {
    if (!name.startsWith("./")) {
      enableCompileCache()
      return import(name)
    }
    let chunk = chunks.get(name)
    if (!chunk) {
      const setters: Setter[] = []
      chunk = { setters, evaluated: evaluate(name, setters) }
      chunks.set(name, chunk)
    }
    return chunk.evaluated
  }

  return load
}
