import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { commitAll } from "@agent/testkit/git"
import { leaveWorktree, openWorktree } from "@agent/worktrees"
import { expect, test } from "vitest"

test("names with spaces or in other scripts are listed as they are, and their build output is not", async () => {
  const cwd = commitAll(temporaryFolder({ ".gitignore": "node_modules\n", "my app/a": "", "語/a": "" }))
  const worktree = await openWorktree({ cwd, env: { PATH: process.env.PATH, HOME: temporaryFolder() } })
  writeFiles(worktree.path, { "my app/node_modules/a": "", "語/node_modules/a": "", "語/é.txt": "work" })
  expect(await leaveWorktree(worktree, { remove: true })).toEqual({ removed: false, unsaved: ["uncommitted 語/é.txt"] })
})
