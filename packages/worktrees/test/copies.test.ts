import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { commitAll, git } from "@agent/testkit/git"
import { findRepository, leaveWorktree, openWorktree, removeAbandonedCopies } from "@agent/worktrees"
import { expect, test } from "vitest"
import { filesOf, project } from "./project.ts"

const copiesIn = (root) => readdirSync(join(root, ".agents/worktrees/.copies"))
const untilNoCopies = (root) => expect.poll(() => copiesIn(root), { timeout: 20_000 }).toEqual([])

test("a copy starts from the working tree as it is, and leaves the index, the stash and the branches alone", async () => {
  const { root, copy } = project({ staged: "1", edited: "1", deleted: "1", stashed: "1" })
  writeFiles(root, { stashed: "2" })
  git(root, "stash")
  writeFiles(root, { staged: "2" })
  git(root, "add", "staged")
  writeFiles(root, { staged: "3", edited: "2", "new/ünï code.txt": "2", "-dash": "2" })
  rmSync(join(root, "deleted"))
  const state = () => [readFileSync(join(root, ".git/index")), git(root, "for-each-ref"), filesOf(root)]
  const before = state()

  const { cwd, result, remove } = await copy()
  expect(filesOf(cwd)).toEqual(filesOf(root))
  expect(git(cwd, "status", "--porcelain")).toBe("")
  expect(await result()).toBeUndefined()
  await remove()
  expect(state()).toEqual(before)
  expect(git(root, "worktree", "list").split("\n")).toHaveLength(1)
  await untilNoCopies(root)
})

/** A repository whose `rm` runs `prelude`, a piece of shell, before the real one. */
function withWrappedRm(prelude) {
  const made = project({ a: "1" })
  const folder = temporaryFolder()
  writeFileSync(join(folder, "rm"), `#!/bin/sh\nPATH='${process.env.PATH}'\n${prelude}\nexec rm "$@"`, { mode: 0o755 })
  Object.assign(made.repository.env, { PATH: `${folder}:${process.env.PATH}` })
  return made
}

test("removing a copy does not wait for a slow deletion, which ends by itself", async () => {
  const hold = join(temporaryFolder({ hold: "" }), "hold")
  const { root, copy } = withWrappedRm(`while test -e '${hold}'; do sleep 0.05; done`)
  const { cwd, remove } = await copy()
  await remove()
  expect([existsSync(cwd), git(root, "worktree", "list").split("\n").length]).toEqual([false, 1])
  expect(copiesIn(root)).toEqual([expect.stringMatching(/\.discarded$/)])
  rmSync(hold)
  await untilNoCopies(root)
})

test("tidying finishes a deletion that was cut short, read-only folders included", async () => {
  const { root, repository } = project({ a: "1" })
  writeFiles(root, { ".agents/worktrees/.copies/old.discarded/modules/a": "1" })
  chmodSync(join(root, ".agents/worktrees/.copies/old.discarded/modules"), 0o555)
  await removeAbandonedCopies(repository)
  await untilNoCopies(root)
})

test("a repository with no commit yet can be copied, from a subfolder too", async () => {
  const root = temporaryFolder({ "app/a": "1" })
  git(root, "init", "-q")
  const { cwd } = await project({}, root).copy({ cwd: join(root, "app") })
  expect(filesOf(cwd)).toEqual({ a: "1" })
})

test("ignored folders are real copies, whose links lead to the copy's own sources", async () => {
  const { root, copy } = project({ ".gitignore": "node_modules/\n.cache/\nbuild/\n*.log\n", "lib/index.js": "1" })
  writeFiles(root, {
    "node_modules/dep/index.js": "1",
    ".cache/x": "1",
    "build/CMakeCache.txt": root,
    "out/a.log": "1",
  })
  symlinkSync("../lib", join(root, "node_modules/lib"))
  const [first, second] = [await copy(), await copy()]
  expect(realpathSync(join(first.cwd, "node_modules/lib"))).toBe(join(first.cwd, "lib"))
  expect(readdirSync(second.cwd).sort()).toEqual([".git", ".gitignore", "lib", "node_modules", "out"])
  writeFiles(first.cwd, { "node_modules/dep/index.js": "2", "out/work.txt": "2" })
  expect(readFileSync(join(root, "node_modules/dep/index.js"), "utf8")).toBe("1")
  expect((await first.result()).files).toEqual(["out/work.txt"])
})

test("a Python environment's scripts and editable installs point at the copy", async () => {
  const { root, copy } = project({ ".gitignore": ".venv\n" })
  const pth = ".venv/lib/python3.12/site-packages/app.pth"
  writeFiles(root, {
    ".venv/pyvenv.cfg": "",
    ".venv/bin/pytest": `#!${root}/.venv/bin/python`,
    [pth]: `${root}\n${root}-two`,
  })
  const { cwd } = await copy()
  expect(filesOf(cwd)).toMatchObject({ ".venv/bin/pytest": `#!${cwd}/.venv/bin/python`, [pth]: `${cwd}\n${root}-two` })
})

test("submodules and nested repositories come along, and are no part of the result", async () => {
  const { root, copy } = project({ a: "1" })
  git(root, "-c", "protocol.file.allow=always", "submodule", "add", commitAll(temporaryFolder({ s: "1" })), "sub")
  writeFiles(root, { "nested/n": "1" })
  git(join(root, "nested"), "init", "-q")
  const { cwd, result } = await copy()
  expect(filesOf(cwd)).toEqual(filesOf(root))
  expect(existsSync(join(cwd, "sub/.git"))).toBe(false)
  expect(await result()).toBeUndefined()
})

test("credentials stay out of git's objects, and what is withheld stays out of the copy", async () => {
  const { root, copy } = project({ ".gitignore": "*.pem\n" })
  writeFiles(root, { ".env": "KEY=1", "private.txt": "1", "keys/private.pem": "1", open: "1" })
  const { cwd, result } = await copy({ withholds: (path) => /private\.\w+$/.test(path) })
  expect(Object.keys(filesOf(cwd))).toEqual([".env", ".gitignore", "open"])
  expect(git(cwd, "ls-tree", "-r", "--name-only", "HEAD")).toBe(".gitignore\nopen")
  expect(await result()).toBeUndefined()
})

test("the result holds what was committed in the copy, and does not depend on its .git", async () => {
  const { cwd, result, remove } = await project({ a: "1" }).copy()
  writeFiles(cwd, { a: "2" })
  git(cwd, "commit", "-qam", "work")
  writeFiles(cwd, { b: "2" })
  writeFileSync(join(cwd, ".git"), "gitdir: /nowhere")
  expect((await result()).files).toEqual(["a", "b"])
  await remove()
  expect(existsSync(cwd)).toBe(false)
})

test("tidying leaves a copy that is in use", async () => {
  const { repository, copy } = project({ a: "1" })
  const { cwd } = await copy()
  await removeAbandonedCopies(repository)
  expect(filesOf(cwd)).toEqual({ a: "1" })
})

test("a repository of the home folder is not copied", () => {
  const home = commitAll(temporaryFolder({ "notes/a": "1" }))
  expect(findRepository(join(home, "notes"), { HOME: home })).toBeUndefined()
})

test("leaving a worktree gives its unsaved work as data, and a locked one stays", async () => {
  const { root, repository } = project({ a: "1" })
  const worktree = await openWorktree({ cwd: root, env: repository.env })
  writeFiles(worktree.path, { b: "1" })
  expect(await leaveWorktree(worktree, { remove: true })).toEqual({ removed: false, unsaved: ["uncommitted b"] })
  rmSync(join(worktree.path, "b"))
  git(root, "worktree", "lock", worktree.path)
  await expect(leaveWorktree(worktree, { remove: true })).rejects.toThrow("locked")
  expect(filesOf(worktree.path)).toEqual({ a: "1" })
  git(root, "worktree", "unlock", worktree.path)
  expect(await leaveWorktree(worktree, { remove: true })).toEqual({ removed: true, unsaved: [] })
})
