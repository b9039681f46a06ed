import type { FeatureOptions } from "@agent/config"
import type { Feature, Model, SessionContext } from "@agent/core"
import { goals as standingGoals } from "@agent/goals"
import { isAwaiting, planOf } from "@agent/plans"
import { watchBackgroundTasks } from "@agent/tools"
import { modelFlags, modelSource } from "./model.ts"

/** The judge's model is no choice of the session's: it neither follows `/model` nor is remembered in its place. */
function judgeModel(options: FeatureOptions, session: SessionContext): (() => Promise<Model>) | undefined {
  const { goal_judge_provider: provider, goal_judge_model: model } = options.settings
  if (!provider && !model) return undefined
  return async () => {
    const { provider: _provider, model: _model, ...others } = options.flags
    const flags = { ...others, ...(await modelFlags({ provider, model }, session)) }
    return modelSource({ ...options, flags })({ ...session, setting: () => undefined, setSetting: async () => {} })
  }
}

/** Goals, with the providers, the shell's background tasks and plans handed in. */
export function goals(options: FeatureOptions): Feature {
  return standingGoals(options, {
    judgeModel: (session) => judgeModel(options, session),
    backgroundTasks: watchBackgroundTasks,
    awaitedFromUser: (session) => (isAwaiting(planOf(session)) ? "A plan awaits your approval." : undefined),
  })
}
