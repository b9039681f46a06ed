import type { Answer, Feature, Question, SessionContext, SetupSource } from "@agent/core"
import * as Effect from "effect/Effect"
import { type Member, presentMembers } from "../roster.ts"
import type { Reach } from "./dial.ts"
import { entityOn } from "./entity.ts"

const PATIENCE = "10 seconds"

export interface FleetApprovals {
  /** Those that wait on the other members, and the addresses of the members that did not answer. */
  list(): Promise<{ readonly questions: readonly Question[]; readonly unreached: readonly string[] }>
  /** False when it waits on none of them. */
  answer(questionId: string, answer: Answer): Promise<boolean>
}

/** The approvals that wait on this member. An engine shows its questions only to its sessions, to each of them all. */
export class OwnApprovals {
  readonly #open = new Set<SessionContext>()

  watching(setupFor: SetupSource): SetupSource {
    const feature: Feature = (session) => {
      this.#open.add(session)
      return { name: "fleet", close: () => void this.#open.delete(session) }
    }
    return async (...given) => {
      const setup = await setupFor(...given)
      return { ...setup, features: [...(setup.features ?? []), feature] }
    }
  }

  list(): Question[] {
    const [session] = this.#open
    return session?.questions().filter(({ kind }) => kind === "approval") ?? []
  }

  answer(questionId: string, answer: Answer): boolean {
    const [session] = this.#open
    return session?.answer(questionId, answer) ?? false
  }
}

export function fleetApprovals({ entities, roster, ask, left }: Reach): FleetApprovals {
  const others = async (): Promise<Member[]> =>
    (await ask("look for the workers", presentMembers)).filter(({ id }) => id !== roster.self.id)
  const entityOf = (member: Member): ReturnType<typeof entities> => entities(entityOn(member, "approvals"))
  const run = <Value>(call: Effect.Effect<Value, unknown>): Promise<Value> =>
    Effect.runPromise(Effect.timeout(call, PATIENCE), { signal: left })
  return {
    async list() {
      const members = await others()
      const lists = await Promise.all(members.map((member) => run(entityOf(member).Approvals()).catch(() => undefined)))
      return {
        questions: lists.flatMap((json): Question[] => JSON.parse(json ?? "[]")),
        unreached: members.filter((_, index) => lists[index] === undefined).map(({ address }) => address),
      }
    },
    async answer(id, answer) {
      const holder = (await others()).find((member) => id.endsWith(`-${member.id}`))
      return holder !== undefined && run(entityOf(holder).Answer({ id, answer: JSON.stringify(answer) }))
    },
  }
}
