import { AgentError, type View } from "@agent/core"
import type { RecipeResult } from "./attempts.ts"
import type { Recipe } from "./schema.ts"

/** What a person sees after a run, beside the conversation. A failed check is thrown. */
export function viewOfResult({ failedCheck, error = "", output }: RecipeResult): View | undefined {
  if (failedCheck) throw new AgentError("failed", error)
  return output === undefined ? undefined : { kind: "code", language: "json", text: JSON.stringify(output, null, 2) }
}

/** What a recipe with no prompt suggests asking. */
export const suggestionsOf = ({ activities = [] }: Recipe): string[] =>
  activities.map((each) => each.replace(/^message:\s*/i, ""))
