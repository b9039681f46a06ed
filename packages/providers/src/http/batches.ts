import type { IncomingMessage } from "node:http"

// Most replies that only call a tool end before this, and are never held back.
const unpacedBytes = 16_384
const pauseMs = 50
const drainMs = 1000

/**
 * Hands `onBatch` the response's text, in as few pieces as a reader would not notice, until it returns true or the
 * response ends. Waking for each token of a fast stream costs more than all the parsing, so a long reply is left in
 * the kernel's buffer between batches.
 */
export function readInBatches(response: IncomingMessage, onBatch: (text: string) => boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const decoder = new TextDecoder()
    let chunks: Buffer[] = []
    let bytes = 0
    let isSettled = false
    let pause: NodeJS.Timeout | undefined

    function collect(chunk: Buffer): void {
      if (chunks.push(chunk) === 1) setImmediate(deliver)
    }

    function deliver(): void {
      if (isSettled || chunks.length === 0) return
      const batch = Buffer.concat(chunks)
      chunks = []
      bytes += batch.length
      try {
        if (onBatch(decoder.decode(batch, { stream: true }))) settle()
        else if (bytes > unpacedBytes) {
          response.pause()
          pause = setTimeout(() => response.resume(), pauseMs)
        }
      } catch (error) {
        settle(error)
      }
    }

    function settle(error?: unknown): void {
      if (isSettled) return
      isSettled = true
      clearTimeout(pause)
      response.off("data", collect)
      if (error) {
        response.destroy()
        reject(error)
      } else {
        drain(response)
        resolve()
      }
    }

    function finish(error?: unknown): void {
      // A connection that breaks during a pause leaves text in the stream's buffer.
      while (response.readableLength > 0 && !isSettled) {
        const rest = response.off("data", collect).read()
        if (!rest) break
        chunks.push(rest)
      }
      deliver()
      settle(error)
    }

    if (response.destroyed) finish(response.errored)
    response.on("data", collect).on("end", finish).on("error", finish)
  })
}

/** Lets the connection go back to the pool, without waiting on a server that never ends its response. */
function drain(response: IncomingMessage): void {
  response.resume()
  if (response.complete || response.destroyed) return
  response.socket.unref()
  const deadline = setTimeout(() => response.destroy(), drainMs).unref()
  response.once("close", () => clearTimeout(deadline))
}
