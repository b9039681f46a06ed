import type { FeatureOptions } from "@agent/config"
import { type Feature, tool } from "@agent/core"
import type { GoalLoop } from "./loop.ts"
import { GOAL_STATE, type GoalParts } from "./options.ts"
import { Round } from "./round.ts"
import type { GoalToolInput } from "./tool.ts"

export type { GoalParts } from "./options.ts"
export { type GoalRequest, goalCommandLine, isGoalMet, judgedByGoal } from "./script.ts"

const toolInput = {
  type: "object",
  properties: {
    action: { enum: ["set", "status", "pause", "resume", "stop"] },
    text: { type: "string", description: "For set: the goal, with optional verify: and constraints: lines" },
  },
  required: ["action"],
}

/** `/goal`, `/subgoal` and the `goal` tool: the agent keeps working until gates pass and a judge is convinced. */
export function goals({ settings }: Pick<FeatureOptions, "settings">, parts: GoalParts = {}): Feature {
  return (session) => {
    if (session.parentId !== undefined) return { name: "goal" }
    const round = new Round()
    const tasks = parts.backgroundTasks?.(session) ?? (() => [])
    const judgeModel = parts.judgeModel?.(session)
    const awaitedFromUser = (): string | undefined => parts.awaitedFromUser?.(session)
    let opening: Promise<GoalLoop> | undefined
    let opened: GoalLoop | undefined
    function open(): Promise<GoalLoop> {
      opening ??= import("./loop.ts").then(({ GoalLoop }) => {
        opened = new GoalLoop({ session, settings, round, tasks, judgeModel, awaitedFromUser })
        return opened
      })
      return opening
    }
    /** A rewind can bring a goal back, so each hook looks again. */
    const ifSet = (): Promise<GoalLoop> | undefined => (session.state(GOAL_STATE) === undefined ? opening : open())
    // A failure to load is met again by the first hook.
    ifSet()?.then(
      (loop) => loop.reopen(),
      () => undefined,
    )

    return {
      name: "goal",
      tools: [
        tool<GoalToolInput>({
          name: "goal",
          description:
            "Standing goal, if asked. Only when the user asks for one: work then goes on across turns until a judge finds it met.",
          input: toolInput,
          onDemand: true,
          kind: "think",
          title: ({ action }) => `Goal: ${action}`,
          footprint: () => ({ accesses: [] }),
          run: async (input) => (await import("./tool.ts")).runGoalTool(input, await open()),
        }),
      ],
      commands: [
        {
          name: "goal",
          usage: "[<text> | draft <text> | show | pause | resume | clear | wait <pid> | unwait | gate …]",
          description: "Keep working until a goal is verifiably met, or show and steer that goal",
          duringTurn: true,
          run: async (args, context) => (await import("./command.ts")).goalCommand(args, context, await open()),
        },
        {
          name: "subgoal",
          usage: "[<criterion> | remove <n> | clear]",
          description: "List or change the further criteria that the goal has to meet",
          duringTurn: true,
          run: async (args) => (await import("./criteria.ts")).subgoalCommand(args, await open()),
        },
      ],
      prompt: () => ifSet()?.then((loop) => loop.prompt()),
      beforeInput: () => ifSet()?.then((loop) => loop.beforeInput()),
      beforeModel: () => opened?.beforeModel(),
      beforeStop: (signal) => ifSet()?.then((loop) => loop.beforeStop(signal)),
      onEvent(event) {
        round.record(event)
        if (opened) opened.onEvent(event)
        else if (event.type === "reset") void ifSet()?.then((loop) => loop.onEvent(event))
      },
      close: async () => (await opening)?.close(),
    }
  }
}
