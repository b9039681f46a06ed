import type { Content } from "@agent/core"
import { imageSize } from "image-size"

/** Becomes 5 MB as base64. */
export const MAX_IMAGE_BYTES = 3_750_000
const MAX_PIXELS_A_SIDE = 8000

/** An image that was cut short has a good header, so only its end gives it away. */
const isComplete: Readonly<Record<string, (bytes: Buffer) => boolean>> = {
  "image/png": (bytes) => bytes.includes("IEND"),
  "image/jpeg": (bytes) => bytes.includes("ffd9", Math.max(0, bytes.indexOf("ffda", "hex")), "hex"),
  "image/gif": (bytes) => bytes.subarray(-16).includes("003b", "hex"),
  "image/webp": (bytes) => bytes.length >= bytes.readUInt32LE(4) + 8,
}

export const IMAGE_TYPES: readonly string[] = Object.keys(isComplete)

function measure(bytes: Buffer): { width: number; height: number; type?: string } {
  try {
    return imageSize(bytes)
  } catch {
    return { width: 0, height: 0 }
  }
}

/** The image as every provider takes it, or why one would refuse it. Its bytes decide its type. */
export function imageOf(bytes: Buffer): { image: Content; dimensions: string } | { problem: string } {
  if (bytes.length > MAX_IMAGE_BYTES) return { problem: `it is over ${MAX_IMAGE_BYTES / 1e6} MB` }
  const { width, height, type } = measure(bytes)
  const mimeType = `image/${type === "jpg" ? "jpeg" : type}`
  if (!width || !height || !isComplete[mimeType]?.(bytes)) return { problem: "the image is damaged or incomplete" }
  const dimensions = `${width}x${height}`
  if (Math.max(width, height) > MAX_PIXELS_A_SIDE) {
    return { problem: `${dimensions} is over ${MAX_PIXELS_A_SIDE} pixels a side. Read a smaller copy` }
  }
  return { image: { type: "image", data: bytes.toString("base64"), mimeType }, dimensions }
}
