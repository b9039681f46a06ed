import type { FeatureOptions } from "@agent/config"
import type { CommandContext, CommandResult } from "@agent/core"
import { adoptGooseSchedules, runScheduleCommand } from "@agent/schedules"
import { schedulesIn } from "./schedule-host.ts"

export async function scheduleCommand(
  { env, paths, release }: FeatureOptions,
  args: string,
  context: CommandContext,
): Promise<CommandResult | string> {
  const schedules = schedulesIn(context.session.records, { env, release })
  for (const warning of await adoptGooseSchedules(schedules, paths.data)) context.session.notify("warning", warning)
  return runScheduleCommand(schedules, args, context)
}
