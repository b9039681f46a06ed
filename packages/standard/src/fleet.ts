import { AgentError } from "@agent/core"
import { type FleetMember, joinFleet, type MemberOptions } from "@agent/fleet"
import { databaseUrlOf } from "@agent/sessions"
import manifest from "../package.json" with { type: "json" }
import { settingsIn } from "./extras.ts"
import { prepareJob } from "./fleet-jobs.ts"
import type { StandardOptions } from "./options.ts"
import { standardSetup } from "./setup.ts"

export type Membership = Pick<MemberOptions, "role" | "address" | "slots" | "cloneFolder" | "singleton" | "report">

/** The whole product, as a member of the fleet that `AGENT_DATABASE_URL` names. */
export function joinStandardFleet(options: StandardOptions, membership: Membership): Promise<FleetMember> {
  const { env = process.env, release = manifest } = options
  const url = databaseUrlOf(env)
  if (!url)
    throw new AgentError("usage", "A fleet shares a PostgreSQL database. Set AGENT_DATABASE_URL to its address.")
  const joining: Promise<FleetMember> = joinFleet({
    ...{ ...membership, url, env, version: release.version },
    address: membership.address ?? (env.AGENT_FLEET_ADDRESS?.trim() || undefined),
    setup: standardSetup(options, {
      list: async () => (await joining).approvals.list(),
      answer: async (id, answer) => (await joining).approvals.answer(id, answer),
    }),
    check: ({ settings }) => void settingsIn({ settings }),
    prepare: (request) => prepareJob(request, options),
  })
  return joining
}
