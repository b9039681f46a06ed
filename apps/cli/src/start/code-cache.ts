import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Script } from "node:vm"
import { crc32 } from "node:zlib"

/** V8 takes only what the same build of it wrote. */
const runtime = `${process.version}-${process.platform}-${process.arch}`

/** After this long, a user does not notice the time that it takes to see whether more functions have been compiled. */
const longRunSeconds = 5
const worthwhileGrowth = 1.05

interface Compiled {
  readonly script: Script
  readonly source: string
  /** Of the cache that was used, or 0. */
  readonly size: number
  readonly isShipped: boolean
}

function readIfThere(file: string): Buffer | undefined {
  try {
    return existsSync(file) ? readFileSync(file) : undefined
  } catch {
    return undefined
  }
}

/** V8 checks no more of a cache than its length and its source's, and would run a stale or damaged one. */
const checksum = (source: string, data: Buffer): Buffer =>
  Buffer.from(Uint32Array.of(crc32(data, crc32(source))).buffer)

/**
 * Compiles chunks with the bytecode of the functions that earlier runs called. The build ships it for the usual chunks
 * on the Node that built them. For the rest it is kept in a folder of the user's.
 */
export class CodeCache {
  readonly #chunks: string
  readonly #shipped: string
  readonly #own: string | undefined
  readonly #compiled = new Map<string, Compiled>()
  #suitsShipped = true

  /** `own` is the user's folder for this version of the program. Its siblings are removed when it is made. */
  constructor(chunks: string, own?: string) {
    this.#chunks = chunks
    this.#shipped = join(chunks, "code-cache", runtime)
    this.#own = own
  }

  readonly compile = (filename: string): Script => {
    const source = readFileSync(`${this.#chunks}/${filename}`, "utf8")
    const shipped = this.#suitsShipped ? readIfThere(`${this.#shipped}/${filename}`) : undefined
    const cachedData = shipped ?? this.#readOwn(filename, source)
    const script = new Script(source, { filename, ...(cachedData && { cachedData }) })
    const size = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0)
    // A V8 flag, such as `--expose-gc` in NODE_OPTIONS, rules out all of it.
    if (shipped && size === 0) this.#suitsShipped = false
    this.#compiled.set(filename, { script, source, size, isShipped: shipped !== undefined })
    return script
  }

  /** For the build. Each run adds to what those before it left. */
  ship(): void {
    mkdirSync(this.#shipped, { recursive: true })
    for (const [name, { script }] of this.#compiled) writeFileSync(join(this.#shipped, name), script.createCachedData())
  }

  save(): void {
    try {
      for (const [name, { script, source, size, isShipped }] of this.#compiled) {
        if (isShipped || (size > 0 && process.uptime() < longRunSeconds)) continue
        const data = script.createCachedData()
        if (data.length > size * worthwhileGrowth) this.#writeOwn(name, Buffer.concat([checksum(source, data), data]))
      }
    } catch {
      // With a full or read-only disk, the next start is only slower.
    }
  }

  #readOwn(name: string, source: string): Buffer | undefined {
    const stored = this.#own ? readIfThere(join(this.#own, runtime, name)) : undefined
    const data = stored?.subarray(4)
    return data && stored?.subarray(0, 4).equals(checksum(source, data)) ? data : undefined
  }

  #writeOwn(name: string, content: Buffer): void {
    if (!this.#own) return
    if (!existsSync(this.#own)) rmSync(dirname(this.#own), { recursive: true, force: true })
    const folder = join(this.#own, runtime)
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    const draft = join(folder, `${process.pid}.tmp`)
    writeFileSync(draft, content)
    renameSync(draft, join(folder, name))
  }
}
