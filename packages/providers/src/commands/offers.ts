import { type Choice, messageOf } from "@agent/core"
import { catalogOf, factsOf } from "../catalog/facts.ts"
import type { ModelChoice } from "../choose-provider.ts"
import { modelsAt } from "../listing.ts"
import { defaultModelOf } from "../model.ts"
import type { Price } from "../options.ts"
import { endpointFor } from "../resolve-model.ts"
import type { Vendor } from "../vendors/vendor.ts"

export interface Offer {
  readonly id: string
  readonly detail: string
}

export interface Offers {
  /** The provider's default comes first. */
  readonly models: readonly Offer[]
  /** Why the server's own list is not among them. */
  readonly problem?: string
}

/** One slow server must not hold up a picker. */
const patienceMs = 4000

const rounded = (value: number): number => Number(value.toPrecision(3))

function describeModel(contextWindow: number | undefined, price: Price | undefined): string {
  const size =
    contextWindow && (contextWindow >= 1e6 ? `${rounded(contextWindow / 1e6)}M` : `${rounded(contextWindow / 1e3)}K`)
  const cost =
    price &&
    (price.input + price.output > 0 ? `$${rounded(price.input)} in, $${rounded(price.output)} out` : "no charge")
  return `${size ? `${size} window` : "window unknown"}, ${cost ?? "price unknown"}`
}

/** A vendor's models as its server lists them, or else as the catalog does. */
export async function offersOf(vendor: Vendor, choice: ModelChoice): Promise<Offers> {
  const catalog = await catalogOf(vendor)
  let [live, usual, problem]: [Awaited<ReturnType<typeof modelsAt>>, string?, string?] = [[]]
  try {
    const impatient = { ...choice, timeoutMs: patienceMs, maxAttempts: 1 }
    const endpoint = await endpointFor(vendor, impatient)
    usual = defaultModelOf(endpoint)
    live = await modelsAt(endpoint, impatient)
  } catch (error) {
    choice.signal?.throwIfAborted()
    problem = messageOf(error)
  }
  const listed = new Map(live.map((model) => [model.id, model]))
  const known = [...(usual ? [usual] : []), ...Object.keys(catalog)]
  const ids = live.length === 0 ? known : [...(vendor.file ? known : []), ...listed.keys()]
  const models = [...new Set(ids)].map((id) => {
    const [facts, fresh] = [factsOf(catalog, id), listed.get(id)]
    const price = vendor.price ?? fresh?.price ?? facts?.price
    return { id, detail: describeModel(fresh?.contextWindow ?? facts?.contextWindow, price) }
  })
  return { models: models.sort((a, b) => Number(b.id === usual) - Number(a.id === usual)), ...(problem && { problem }) }
}

export const choiceOf = ({ id, detail }: Offer): Choice => ({ value: id, label: id, detail })
