import { counted } from "@agent/core"
import type { Diff } from "../diff/collect.ts"
import { quoted } from "../diff/patch.ts"
import type { ReviewPlan } from "../plan.ts"

/** What the user should know that does not make the review incomplete. */
export function planNotes({ diff, warnings }: ReviewPlan): string[] {
  const binary = diff.files.filter((file) => file.binary).map(({ path }) => quoted(path))
  return [
    ...warnings,
    ...(diff.guarded > 0 ? [`${counted(diff.guarded, "guarded file")} left out.`] : []),
    ...(binary.length > 0 ? [`${counted(binary.length, "binary file")} left out: ${binary.join(", ")}`] : []),
  ]
}

export function describeDiff({ files }: Diff): string {
  const width = files.reduce((most, { path }) => Math.max(most, quoted(path).length), 0)
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + file[side], 0)
  return [
    ...files.map(
      (file) => ` ${quoted(file.path).padEnd(width)} | ${file.binary ? "Bin" : `+${file.added} -${file.removed}`}`,
    ),
    ` ${counted(files.length, "file")} changed, ${counted(total("added"), "insertion")}(+), ${counted(total("removed"), "deletion")}(-)`,
  ].join("\n")
}

export function describePlan({ checks, jobs }: ReviewPlan): string {
  const listed = checks.map(
    ({ name, file, description }) => `  ${name} (${file})${description ? `: ${description}` : ""}`,
  )
  const prompts = jobs.map(
    ({ title, model = "the default model", maxTurns, prompt }) =>
      `===== ${title}: ${model}, up to ${counted(maxTurns, "turn")} =====\n${prompt()}`,
  )
  return [[`Discovered ${counted(checks.length, "check")}`, ...listed].join("\n"), ...prompts].join("\n\n")
}
