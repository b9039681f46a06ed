import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Script } from "node:vm"
import { crc32 } from "node:zlib"

/** V8 takes only what the same build of it wrote. */
const runtime = `${process.version}-${process.platform}-${process.arch}`

/** After this long, a user does not notice the time that it takes to see whether more functions have been compiled. */
const longRunSeconds = 5

interface Unsaved {
  readonly script: Script
  readonly source: string
  /** Of the cache that was used, or 0. */
  readonly size: number
}

const readIfThere = (file: string): Buffer | undefined => (existsSync(file) ? readFileSync(file) : undefined)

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
  readonly #compiled = new Map<string, Unsaved>()
  readonly #unshipped = new Set<string>()

  /** `own` is the user's folder for this version of the program. Its parent holds nothing else of value. */
  constructor(chunks: string, own?: string) {
    this.#chunks = chunks
    this.#shipped = join(chunks, "code-cache", runtime)
    this.#own = own && `${own}-${runtime}`
  }

  readonly compile = (filename: string): Script => {
    const source = readFileSync(`${this.#chunks}/${filename}`, "utf8")
    const shipped = readIfThere(`${this.#shipped}/${filename}`)
    const cachedData = shipped ?? this.#readOwn(filename, source)
    const script = new Script(source, { filename, ...(cachedData && { cachedData }) })
    this.#compiled.set(filename, { script, source, size: script.cachedDataRejected ? 0 : (cachedData?.length ?? 0) })
    if (!shipped) this.#unshipped.add(filename)
    return script
  }

  /** For the build. Each run adds to what those before it left. */
  ship(): void {
    mkdirSync(this.#shipped, { recursive: true })
    for (const [name, { script }] of this.#compiled) writeFileSync(join(this.#shipped, name), script.createCachedData())
  }

  save(): void {
    const own = this.#own
    if (!own) return
    try {
      for (const [name, { script, source, size }] of this.#compiled) {
        if (!this.#unshipped.has(name) || (size > 0 && process.uptime() < longRunSeconds)) continue
        const data = script.createCachedData()
        if (data.length <= size * 1.05) continue
        if (!existsSync(own)) {
          rmSync(dirname(own), { recursive: true, force: true })
          mkdirSync(own, { recursive: true, mode: 0o700 })
        }
        const draft = join(own, `${process.pid}.tmp`)
        writeFileSync(draft, Buffer.concat([checksum(source, data), data]))
        renameSync(draft, join(own, name))
      }
    } catch {
      // With a full or read-only disk, the next start is only slower.
    }
  }

  #readOwn(name: string, source: string): Buffer | undefined {
    try {
      const stored = this.#own ? readIfThere(join(this.#own, name)) : undefined
      const data = stored?.subarray(4)
      return data && stored?.subarray(0, 4).equals(checksum(source, data)) ? data : undefined
    } catch {
      return undefined
    }
  }
}
