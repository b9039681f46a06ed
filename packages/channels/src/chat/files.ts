import { createHash } from "node:crypto"
import { mkdir, readdir, rm, stat, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { type Environment, pathsOf } from "@agent/config"
import { imageOf } from "@agent/config/image"
import { type Content, text } from "@agent/core"
import { filesFolder } from "../files-folder.ts"
import { type Attachment, type Incoming, MAX_FILE_BYTES, ServiceError, tooLarge } from "../service.ts"
import { backoff, MEMORY_MS, pause } from "../time.ts"
import type { Desk } from "./desk.ts"

const MAX_FILES = 10
const TRIES = 4

async function fetchFile(desk: Desk, file: Attachment): Promise<Uint8Array> {
  if ((file.size ?? 0) > MAX_FILE_BYTES) throw tooLarge()
  for (let tries = 1; ; tries++) {
    try {
      const adapter = desk.adapter()
      if (!adapter) throw new Error(`${desk.service.label} is not connected`)
      return await adapter.download(file)
    } catch (error) {
      const known = error instanceof ServiceError ? error : undefined
      if (tries === TRIES || (known && known.kind !== "limited")) throw error
      await pause(known?.waitMs || backoff(desk.retryMs, tries), desk.closed)
    }
  }
}

export interface Received {
  readonly content: readonly Content[]
  /** One sentence for each file that did not arrive. */
  readonly problems: readonly string[]
}

/** Saves a message's files where its session may read them. The text comes first, and says where they are. */
export async function contentOf(
  desk: Desk,
  { id, text: said, files = [] }: Incoming,
  session: string,
): Promise<Received> {
  const folder = filesFolder(pathsOf(desk.env), session)
  const [notes, problems, images]: [string[], string[], Content[]] = [[], [], []]
  for (const [index, file] of files.slice(0, MAX_FILES).entries()) {
    const name = [...file.name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_")].slice(-60).join("")
    try {
      const bytes = await fetchFile(desk, file)
      const path = join(folder, `${createHash("sha256").update(`${id} ${index}`).digest("hex").slice(0, 8)}-${name}`)
      await mkdir(folder, { recursive: true, mode: 0o700 })
      await writeFile(path, bytes, { mode: 0o600 })
      notes.push(`[Attached file: ${path}]`)
      const found = imageOf(Buffer.from(bytes))
      if ("image" in found) images.push(found.image)
    } catch (error) {
      problems.push(`${name} was not received: ${desk.describe(error)}.`)
    }
  }
  if (files.length > MAX_FILES) problems.push(`Only the first ${MAX_FILES} files were received.`)
  const lines = [said, ...notes, ...problems.map((problem) => `[${problem}]`)].filter(Boolean)
  return { content: [text(lines.join("\n")), ...images], problems }
}

export async function pruneFiles(env: Environment): Promise<void> {
  const root = filesFolder(pathsOf(env))
  for (const name of await readdir(root).catch(() => [])) {
    const changed = await stat(join(root, name)).catch(() => undefined)
    if (changed && changed.mtimeMs < Date.now() - MEMORY_MS)
      await rm(join(root, name), { recursive: true, force: true })
  }
}
