import { AgentError } from "@agent/core"

export function limitOf(given: string | undefined): number | undefined {
  if (given === undefined) return undefined
  if (/^\d{1,15}$/.test(given)) return Number(given)
  throw new AgentError("usage", `--limit takes a whole number, not "${given}".`)
}
