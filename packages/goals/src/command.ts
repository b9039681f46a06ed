import { AgentError, type CommandContext, type CommandResult, firstWord, messageOf } from "@agent/core"
import { draftContract } from "./contract.ts"
import { gateCommand } from "./criteria.ts"
import { checkedText, type Goal, unparked, usageError } from "./goal.ts"
import { carryOnGoal, clearGoal, goalFrom, isUnfinished, pauseGoal, resumeGoal, setGoal } from "./lifecycle.ts"
import type { GoalLoop } from "./loop.ts"
import { openingMessage } from "./prompts.ts"
import { parseRequest } from "./request.ts"
import { announcementOf, brief, statusOf } from "./views.ts"
import { isAlive } from "./wait.ts"

type Result = Promise<CommandResult | string>

const CARRY_ON = "Carry on: "

/** A turn that is running takes the goal up by itself when it stops. */
const carryOn = ({ around }: GoalLoop, goal: Goal): CommandResult | string =>
  around.round.running ? statusOf(goal, around.session) : { prompt: openingMessage(CARRY_ON, goal, undefined) }

async function set(args: string, loop: GoalLoop, draftSignal?: AbortSignal): Result {
  const request = parseRequest(args)
  let goal = goalFrom(loop, request)
  const before = await loop.store.settled()
  if (request.carryOn && isUnfinished(before, goal))
    return { prompt: openingMessage(CARRY_ON, await carryOnGoal(loop, goal, request), request.message) }
  if (draftSignal) {
    const drafted = await draftContract(loop.around, request.text, draftSignal).catch((error: unknown) => {
      if (draftSignal.aborted) throw new AgentError("failed", "Cancelled.")
      const code = error instanceof AgentError ? error.code : "failed"
      throw new AgentError(code, `No contract could be drafted, so the goal was not set. ${messageOf(error)}`)
    })
    goal = { ...goal, contract: { ...drafted, ...goal.contract } }
  }
  await setGoal(loop, goal)
  const replaced = before && before.status !== "done" ? ` It replaces: ${brief(before.text)}` : ""
  loop.around.session.notify("info", `Goal set, with a turn budget of ${goal.maxTurns}.${replaced}`)
  return { prompt: openingMessage("", goal, request.message) }
}

async function park(args: string, { store }: GoalLoop): Result {
  const [number, why] = firstWord(args)
  if (!/^[1-9]\d*$/.test(number))
    throw usageError('Usage: /goal wait <pid> [reason]. A goal that begins with "wait" goes after /goal --')
  const wait = { pid: Number(number), reason: why && checkedText("reason", why) }
  const parked = await store.edit((goal) => {
    if (goal.status !== "active") throw usageError("Only an active goal can wait. /goal resume carries it on.")
    if (!isAlive(wait.pid)) throw usageError(`There is no process ${number}.`)
    return { ...goal, wait }
  })
  return announcementOf(parked)
}

async function release(loop: GoalLoop): Result {
  if (!(await loop.store.settled())?.wait) return "The goal is not waiting."
  return carryOn(loop, await loop.store.edit(unparked))
}

/** A word such as `clear` is a subcommand only by itself, so "/goal clear the cache" sets a goal. */
export async function goalCommand(args: string, { session, signal }: CommandContext, loop: GoalLoop): Result {
  const [word, rest] = firstWord(args)
  const name = word.toLowerCase()
  if (name === "draft") return set(rest, loop, signal)
  if (name === "wait") return park(rest, loop)
  if (name === "gate") return gateCommand(rest, loop)
  switch (rest ? undefined : name) {
    case "":
    case "status":
    case "show":
      return statusOf(await loop.store.settled(), session, name === "show")
    case "pause":
      return pauseGoal(loop)
    case "resume":
      return carryOn(loop, await resumeGoal(loop))
    case "clear":
    case "stop":
    case "done":
      return clearGoal(loop)
    case "unwait":
      return release(loop)
    default:
      return set(args, loop)
  }
}
