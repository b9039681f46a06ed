import { randomBytes } from "node:crypto"
import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { serverUrl } from "@agent/acp/client"
import { isLoopback } from "@agent/config"
import { AgentError, type JsonObject } from "@agent/core"
import type { Submission, Workspace } from "@agent/fleet"
import type { Ask } from "@agent/recipes"
import { type JobWork, recipeJob } from "@agent/standard"
import { settingsFromFlags } from "../commands/flags.ts"
import type { RunFlags } from "../commands/run.ts"
import { launchFor } from "../headless/launch.ts"
import { readTask } from "../headless/task.ts"
import { printError, printWarning } from "../printable.ts"
import { checkOneOf } from "../sessions/choose.ts"
import type { RemoteFlags } from "./flags.ts"

const usage = (message: string): AgentError => new AgentError("usage", message)

function refuseLocalFlags({ interactive, attempts, session, worktree, recipe }: RunFlags): void {
  const local = {
    ...{ interactive, attempts: attempts.count, "sub-recipe": recipe.subRecipes.length },
    ...{ name: session.name, resume: session.resume, "session-id": session.sessionId, path: session.path },
    ...{ fork: session.fork, edit: session.edit, "no-session": session.noSession },
    ...{ worktree: worktree.name !== undefined, "remove-worktree": worktree.remove, tmux: worktree.tmux },
  }
  const [flag] = Object.entries(local).find(([, given]) => given) ?? []
  if (flag) throw usage(`--${flag} cannot be used with --remote.`)
}

function workspaceOf({ url = "", repo, ref, result, folder }: RemoteFlags): Workspace {
  checkOneOf({ "--repo": repo, "--folder": folder })
  if (repo !== undefined)
    return { kind: "git", url: existsSync(repo) ? resolve(repo) : repo, ...(ref && { ref }), result: result ?? "patch" }
  if ((ref ?? result) !== undefined) throw usage("--ref and --result need --repo.")
  // Another machine may have a folder of its own at this one's path.
  if (folder === undefined && !isLoopback(serverUrl(url).hostname))
    throw usage(
      "Name the job's workspace: --repo URL for a clone, or --folder PATH on a volume that the workers share.",
    )
  return { kind: "folder", path: resolve(folder ?? ".") }
}

function recipeWork(source: string, flags: RunFlags, signal: AbortSignal): Promise<JobWork> {
  const { text, instructions, settings, trust } = flags
  const ask: Ask = async (question) =>
    (await (await import("@agent/terminal")).askInTerminal(question, { signal })) ?? false
  const canAsk = process.stdin.isTTY && process.stderr.isTTY
  return recipeJob(
    {
      source,
      pairs: flags.recipe.params,
      each: flags.remote.each,
      task: (text ?? instructions) === undefined ? undefined : () => readTask(text, instructions, signal),
      warn: printWarning,
    },
    { flags: settingsFromFlags(settings), trust, show: printError, signal, ask: canAsk ? ask : undefined },
  )
}

async function workOf(flags: RunFlags, stopped: AbortSignal): Promise<JobWork> {
  const { goal, gates, recipe } = flags
  if (recipe.source !== undefined && goal === undefined && gates.length === 0)
    return recipeWork(recipe.source, flags, stopped)
  // Launched as if interactive, a goal's task is its whole command line.
  const { task = "" } = await launchFor({ ...flags, interactive: true }, stopped)
  if (flags.remote.each !== undefined) throw usage("--each needs --recipe.")
  if (goal !== undefined) return { title: `Goal: ${goal}`, params: [{}], task: { kind: "goal", line: task } }
  return { title: task.slice(0, 200), params: [{}], task: { kind: "prompt", text: task } }
}

export async function submissionOf(flags: RunFlags, stopped: AbortSignal): Promise<Submission> {
  refuseLocalFlags(flags)
  const workspace = workspaceOf(flags.remote)
  const settings = settingsFromFlags(flags.settings) as JsonObject
  const { title, params, task } = await workOf(flags, stopped)
  const instructions = flags.system === undefined ? {} : { instructions: flags.system }
  const spec = { task, workspace, settings, startOver: flags.remote.startOver, ...instructions }
  return { id: `j${randomBytes(6).toString("hex")}`, title, spec, params }
}
