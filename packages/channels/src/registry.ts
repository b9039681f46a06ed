import { AgentError } from "@agent/core"
import type { Service } from "./service.ts"
import * as listed from "./services/index.ts"

export const services: readonly Service[] = Object.values(listed)

export function serviceNamed(name: string): Service {
  const service = services.find(({ id }) => id === name.toLowerCase())
  if (service) return service
  const names = services.map(({ id }) => id).join(", ")
  throw new AgentError("usage", `There is no channel "${name}". The channels are: ${names}.`)
}
