import type { Message } from "../schema/message.ts"

export const BYTES_PER_TOKEN = 4
const IMAGE_TOKENS = 1500
const MESSAGE_TOKENS = 4

/** Counts bytes and not characters, because other scripts take more tokens for each character. */
export const estimateText = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN)

/** `estimate` is for a browser, which has no `Buffer`. */
export function estimateMessage({ content }: Pick<Message, "content">, estimate = estimateText): number {
  let tokens = MESSAGE_TOKENS
  for (const part of content) {
    if (part.type === "image") tokens += IMAGE_TOKENS
    else tokens += estimate(part.type === "tool-call" ? part.name + JSON.stringify(part.input) : part.text)
  }
  return tokens
}
