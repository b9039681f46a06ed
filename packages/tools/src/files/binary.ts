import { openAsBlob } from "node:fs"
import { readFile } from "node:fs/promises"
import { IMAGE_TYPES, imageOf, MAX_IMAGE_BYTES } from "@agent/config/image"
import { type ToolContext, ToolResult, text } from "@agent/core"
import { fileTypeFromBlob } from "file-type"
import type { Container } from "../documents/protocol.ts"
import type { Shelves } from "../documents/shelf.ts"
import { isPdf } from "./encoding.ts"
import { formatSize } from "./file-status.ts"
import type { ReadInput } from "./index.ts"

export interface BinaryFile {
  /** As the model wrote it. */
  readonly name: string
  readonly path: string
  readonly size: number
  /** Its first bytes. */
  readonly header: Buffer
  /** Changes when the file does. */
  readonly identity: string
}

export interface Reading {
  readonly input: ReadInput
  readonly context: ToolContext
  readonly shelves: Shelves
}

const OFFICE_TYPE = /^application\/vnd\.(openxmlformats-officedocument|ms-(word|excel|powerpoint))/
const OFFICE_NAME = /\.(doc|xls|ppt)[xm]?$/i

/** A damaged document looks like any zip archive, so there its name decides whether to look inside. */
function containerOf({ name, header }: BinaryFile, mimeType: string): Container | undefined {
  if (isPdf(header)) return "pdf"
  if (header.toString("hex", 0, 8) === "d0cf11e0a1b11ae1") return "compound"
  const isZip = header.toString("latin1", 0, 4) === "PK\x03\x04"
  return isZip && (OFFICE_TYPE.test(mimeType) || OFFICE_NAME.test(name)) ? "zip" : undefined
}

async function readImage({ name, path, size }: BinaryFile, mimeType: string): Promise<string | ToolResult> {
  const note = (reason: string): string => `[${name} (${mimeType}) is not shown: ${reason}.]`
  if (size > MAX_IMAGE_BYTES)
    return note(`${formatSize(size)} is over ${formatSize(MAX_IMAGE_BYTES)}. Read a smaller copy`)
  const found = imageOf(await readFile(path))
  return "problem" in found ? note(found.problem) : new ToolResult([text(`${name}, ${found.dimensions}`), found.image])
}

export async function readBinary(file: BinaryFile, reading: Reading): Promise<string | ToolResult> {
  // A damaged container can make detection throw, and is then of no known type.
  // `fileTypeFromFile` imports a package by a computed name, which no bundle can follow.
  const type = await fileTypeFromBlob(await openAsBlob(file.path)).catch(() => undefined)
  const mimeType = type?.mime ?? "unknown type"
  if (IMAGE_TYPES.includes(mimeType)) return readImage(file, mimeType)
  const container = containerOf(file, mimeType)
  if (container) return (await import("../documents/read-document.ts")).readDocument(file, container, reading)
  return `[${file.name} is a binary file (${mimeType}, ${formatSize(file.size)}) and is not shown.]`
}
