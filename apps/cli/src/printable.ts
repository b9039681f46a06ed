import { printable } from "@agent/terminal/plain"

export { printable }

export const printLine = (text: string): void => void process.stdout.write(`${printable(text)}\n`)

export const printError = (text: string): void => void process.stderr.write(`${printable(text)}\n`)
export const printWarning = (text: string): void => printError(`warning: ${text}`)
