import { renameSync } from "node:fs"
import { discard, setAside } from "./discard.ts"
import { git, gitText, succeeds } from "./git.ts"
import { inTurn } from "./in-turn.ts"
import type { Worktree } from "./open.ts"

const REBUILDABLE = /(^|\/)(node_modules|dist|build|target|coverage|__pycache__|\.venv|\.turbo|\.next|\.cache)\/"?$/
const MOST_LISTED = 20

const lines = (text: string): string[] => text.split("\n").filter(Boolean)

/** What exists nowhere else: uncommitted files, ignored ones that are not build output, and unmerged commits. */
async function unsavedWork({ env, path, branch }: Worktree): Promise<string[]> {
  const place = { env, cwd: path, settings: ["core.quotePath=false"] }
  const listing = ["status", "--porcelain", "--ignored", "--untracked-files=normal", "--ignore-submodules=none"]
  const status = lines(await gitText(place, listing))
  const files = status.filter((line) => !(line.startsWith("!!") && REBUILDABLE.test(line.slice(3))))
  const elsewhere = ["--not", `--exclude=${branch}`, "--branches", "--remotes", "--tags"]
  const log = ["log", "--no-show-signature", "--format=%h %s", "--ignore-missing", "HEAD", `refs/heads/${branch}`]
  const commits = lines(await gitText(place, [...log, ...elsewhere]))
  return [
    ...commits.map((commit) => `unmerged commit ${commit}`),
    ...files.map((line) => `${line.startsWith("!!") ? "ignored" : "uncommitted"} ${line.slice(3)}`),
  ]
}

export interface Leaving {
  /** The user has already said to remove it, though not to lose any work. */
  readonly remove?: boolean | undefined
  /** Left out, nobody can answer, and every answer is no. */
  readonly confirm?: ((question: string) => Promise<boolean>) | undefined
  readonly say?: ((text: string) => void) | undefined
}

export interface Left {
  readonly removed: boolean
  /** What a removal would discard, or did, a line for each file or commit. Empty if no removal was wanted. */
  readonly unsaved: readonly string[]
}

/** Keeps or removes the worktree. */
export async function leaveWorktree(worktree: Worktree, { remove, confirm, say }: Leaving): Promise<Left> {
  const { env, checkout, path, branch } = worktree
  let removing = remove || (await confirm?.(`Remove the worktree ${worktree.name}?`))
  const work = removing ? await unsavedWork(worktree) : []
  if (work.length > 0) {
    const more = work.length > MOST_LISTED ? [`and ${work.length - MOST_LISTED} more`] : []
    say?.(["Removing the worktree would discard:", ...work.slice(0, MOST_LISTED), ...more].join("\n  "))
    removing = await confirm?.("Discard that work?")
  }
  if (!removing) {
    say?.(`Kept the worktree ${path}, on the branch ${branch}.`)
    return { removed: false, unsaved: work }
  }
  const aside = await inTurn(env, checkout, async () => {
    const moved = setAside(checkout, path)
    // Git refuses a worktree that the user has locked.
    await git(env, checkout, "worktree", "remove", "--force", path).catch((error: unknown) => {
      if (moved) renameSync(moved, path)
      throw error
    })
    // The branch may have been renamed, deleted or checked out elsewhere since.
    await succeeds(git(env, checkout, "branch", "-D", branch))
    return moved
  })
  if (aside) await discard(env, aside)
  say?.(`Removed the worktree ${worktree.name}.`)
  return { removed: true, unsaved: work }
}
