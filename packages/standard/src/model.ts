import type { FeatureOptions } from "@agent/config"
import type { Model, SessionContext } from "@agent/core"
import { localProvider } from "@agent/local-models"
import { withPlanner } from "@agent/plans"
import { type ProviderOptions, sessionModel } from "@agent/providers"

export const providerOptions = (options: FeatureOptions): ProviderOptions => ({
  ...options,
  embedded: localProvider(options),
})

export function modelSource(options: FeatureOptions): (session: SessionContext) => Promise<Model> {
  return withPlanner(options, (chosen) => sessionModel(providerOptions(chosen)))
}

/** The flags that choose a model beside a session's own. A bare model name is one of the provider that it is using now. */
export async function modelFlags(
  { provider, model }: { readonly provider?: string | undefined; readonly model?: string | undefined },
  session: SessionContext,
): Promise<FeatureOptions["flags"]> {
  const named =
    provider ?? (model?.includes("/") ? undefined : (await session.model().catch(() => undefined))?.provider)
  return { ...(named && { provider: named }), ...(model && { model }) }
}
