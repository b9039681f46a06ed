import { isUtf8 } from "node:buffer"
import type { IncomingMessage } from "node:http"
import { MIMEType } from "node:util"
import { IMAGE_TYPES, imageOf } from "@agent/config/image"
import { ToolResult, text } from "@agent/core"
import { decodeBuffer } from "encoding-sniffer"
import { type Body, isSuccess, MAX_BYTES, readBody } from "../exchange.ts"

const HTML = /^text\/html$|^application\/xhtml\+xml$/
const TEXT = /^text\/|[/+-](json|ndjson|xml|yaml|toml|javascript|sh)$/
const UNKNOWN = "application/octet-stream"

export interface Resource {
  readonly url: URL
  /** The status, when it is not a success. */
  readonly failure: string | undefined
  readonly type: MIMEType
  readonly length: string | undefined
  /** A kind of file that cannot be shown is not downloaded. */
  readonly body: Body | undefined
}

function typeOf(header: string = UNKNOWN): MIMEType {
  try {
    return new MIMEType(header)
  } catch {
    return new MIMEType(UNKNOWN)
  }
}

export async function takeResource(response: IncomingMessage, url: URL): Promise<Resource> {
  const type = typeOf(response.headers["content-type"])
  const isWanted = type.essence === UNKNOWN || TEXT.test(type.essence) || IMAGE_TYPES.includes(type.essence)
  return {
    url,
    failure: isSuccess(response) ? undefined : `HTTP ${response.statusCode} ${response.statusMessage}`.trim(),
    type,
    length: response.headers["content-length"],
    body: isWanted ? await readBody(response) : undefined,
  }
}

/** The resource as text, or the whole result for one that is not text. */
export async function render(resource: Resource, whole: boolean): Promise<string | ToolResult> {
  const { url, type, body } = resource
  if (body && IMAGE_TYPES.includes(type.essence)) return image(resource, body.bytes)
  if (!body || (type.essence === UNKNOWN && (body.bytes.includes(0) || !isUtf8(body.bytes)))) {
    return notShown(resource, "it is not text. Download it with the shell, and then read the file")
  }
  const isHtml = HTML.test(type.essence)
  const decoded = decodeBuffer(body.bytes, {
    transportLayerEncodingLabel:
      type.params.get("charset") ?? (isHtml || /xml$/.test(type.essence) ? undefined : "utf-8"),
    defaultEncoding: "utf-8",
  })
  const content = isHtml ? (await import("./markdown.ts")).toMarkdown(decoded, url, whole) : decoded
  return body.isCut ? `${content}\n[Only the first ${MAX_BYTES / 1e6} MB were downloaded.]` : content
}

function notShown({ url, type, length, failure }: Resource, reason: string): ToolResult {
  const facts = [failure, type.essence, length && `${length} bytes`].filter(Boolean).join(", ")
  return new ToolResult(`[${url} (${facts}) is not shown: ${reason}.]`, { isError: failure !== undefined })
}

function image(resource: Resource, bytes: Buffer): ToolResult {
  const found = resource.failure ? { problem: "the request failed" } : imageOf(bytes)
  if ("problem" in found) return notShown(resource, found.problem)
  return new ToolResult([text(`${resource.url}, ${found.dimensions}`), found.image])
}
