import * as fs from "node:fs"
import { join } from "node:path"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { describe, expect, test } from "vitest"
import {
  bareEnv,
  commitAll,
  contentsOf,
  git,
  manyFiles,
  open,
  read,
  repository,
  shell,
  wrappedGit,
  write,
} from "./project.ts"

const REWIND = "/rewind 1 --code --yes"
const big = (letter) => Buffer.alloc(9 * 1024 * 1024, letter)
const text = (cwd, path) => fs.readFileSync(join(cwd, path), "utf8")
const generations = (folder) => fs.readdirSync(folder).filter((name) => /^[0-9a-f]{16}-/.test(name))

async function expectRestored(cwd, command, options = {}) {
  const before = contentsOf(cwd)
  const user = await open(cwd, options)
  await user.turn("change", shell(command))
  expect(contentsOf(cwd)).not.toEqual(before)
  const result = await user.command(REWIND)
  expect(contentsOf(cwd)).toEqual(before)
  expect(user.warnings).toEqual([])
  return { ...user, result }
}

describe.each([
  ["a small tree", {}],
  ["a tree with a base", manyFiles()],
])("in %s", (_size, filler) => {
  test("what a command changed, created and deleted comes back, with no repository", async () => {
    const cwd = temporaryFolder({ ...filler, a: "a", "b/c": "c" })
    const user = await expectRestored(cwd, "echo x >> a; rm -r b; mkdir d; echo e > d/e")
    expect(user.preview()).toEqual([
      ["changed", "a", "this session"],
      ["deleted", "b/c", "this session"],
      ["added", "d/e", "this session"],
    ])
    expect(fs.existsSync(join(cwd, "d"))).toBe(false)
    expect(fs.existsSync(join(cwd, ".git"))).toBe(false)
  })

  test.each([
    [
      "history is rewritten and pruned",
      "git update-ref -d HEAD; git read-tree --empty; git reflog expire --expire=now --all; git gc -q --prune=now",
    ],
    ["the repository is deleted", "rm -rf .git"],
    ["the repository is damaged", "echo junk > .git/index; rm -rf .git/objects/*"],
  ])("a snapshot outlives it when %s", async (_what, command) => {
    const cwd = repository({ ...filler, a: "a" })
    git(cwd, "repack", "-adq")
    await expectRestored(cwd, `rm -rf a many; ${command}`)
  })

  test("bytes are exact under line ending rules and filters, and nothing that the repository names runs", async () => {
    const marker = join(temporaryFolder(), "ran")
    const attributes = "*.txt text=auto\n*.rot filter=rot\n*.id ident\n*.lf text eol=lf\n"
    const files = {
      ".gitattributes": attributes,
      "crlf.txt": "a\r\nb\r\n",
      "a.rot": "abc",
      "a.id": "$Id: 1 $",
      "a.lf": "a\r\n",
    }
    const cwd = temporaryFolder({ ...filler, ...files })
    git(cwd, "init", "-q")
    git(cwd, "config", "core.autocrlf", "true")
    git(cwd, "config", "filter.rot.clean", "tr a-z b-za")
    commitAll(cwd)
    expect(git(cwd, "show", "HEAD:a.rot")).toBe("bcd")
    for (const key of ["filter.rot.clean", "filter.rot.smudge", "core.fsmonitor"])
      git(cwd, "config", key, `touch ${marker}; cat`)
    fs.writeFileSync(join(cwd, ".git/hooks/post-index-change"), `#!/bin/sh\ntouch ${marker}`, { mode: 0o755 })
    await expectRestored(cwd, "rm crlf.txt a.rot a.id a.lf")
    expect(fs.existsSync(marker)).toBe(false)
  })

  test("files that git was told not to look at, and one rewritten with its old size and time, are exact", async () => {
    const cwd = repository({ ...filler, assumed: "old", skipped: "old", racy: "old" })
    git(cwd, "update-index", "--assume-unchanged", "assumed")
    git(cwd, "update-index", "--skip-worktree", "skipped")
    git(cwd, "update-index", "--split-index")
    const { mtime } = fs.statSync(join(cwd, "racy"))
    writeFiles(cwd, { assumed: "new", skipped: "new", racy: "new" })
    fs.utimesSync(join(cwd, "racy"), mtime, mtime)
    await expectRestored(cwd, "for file in assumed skipped racy; do printf bad > $file; done")
  })

  test("a SHA-256 repository, a linked worktree and a sparse checkout are restored", async () => {
    const files = { ...filler, "in/a": "a", "far/b": "b", "dist/kept": "tracked" }
    const sparse = repository(files)
    git(sparse, "sparse-checkout", "set", "--sparse-index", "in", "many", "dist")
    const linked = join(temporaryFolder(), "linked")
    git(repository(files), "worktree", "add", "-q", linked)
    for (const cwd of [commitAll(temporaryFolder(files), "--object-format=sha256"), linked, sparse])
      await expectRestored(cwd, "rm -rf in many dist")
  })

  test("nested repositories are covered, and no .git is written", async () => {
    const cwd = repository({ ...filler, a: "a" })
    git(cwd, "-c", "protocol.file.allow=always", "submodule", "add", "-q", repository({ s: "s" }), "module")
    writeFiles(cwd, { "clone/c": "c", "unborn/u": "u", "unborn/inner/i": "i", a: "stashed" })
    commitAll(join(cwd, "clone"))
    git(join(cwd, "unborn/inner"), "init", "-q")
    git(join(cwd, "unborn"), "init", "-q")
    git(cwd, "stash", "push", "-q", "a")
    const before = contentsOf(cwd, { withGit: true })
    await expectRestored(cwd, "rm module/s clone/c unborn/u unborn/inner/i; echo new > clone/new")
    expect(contentsOf(cwd, { withGit: true })).toEqual(before)
  })

  test("a link that took a folder's or a file's place is replaced, not written through", async () => {
    const outside = temporaryFolder({ f: "outside" })
    const cwd = temporaryFolder({ ...filler, "d/f": "inside", g: "g", run: "#!/bin/sh", key: "private" })
    fs.chmodSync(join(cwd, "run"), 0o755)
    fs.chmodSync(join(cwd, "key"), 0o600)
    await expectRestored(cwd, `rm -r d g run key; ln -s ${outside} d; ln -s ${outside}/f g; mkdir run; echo > run/x`)
    expect(contentsOf(outside)).toEqual({ f: expect.stringContaining("outside") })
  })

  test("a file that became a looping link or a folder of empty folders comes back", async () => {
    const cwd = temporaryFolder({ ...filler, "loop/a": "a", hollow: "h" })
    const user = await expectRestored(cwd, "rm -r loop; ln -s loop loop")
    await user.turn("hollow out", shell("rm hollow; mkdir -p hollow/empty"))
    await user.turn("fill", shell("echo > hollow/new"))
    await user.command(REWIND)
    expect(user.preview()).toEqual([["added", "hollow/new", "this session"]])
  })

  test("generated folders are skipped, except what git tracks in them", async () => {
    const cwd = repository({ ...filler, "dist/tracked": "t", ".gitignore": "forced\n" })
    writeFiles(cwd, { "dist/built": "b", "node_modules/x/index.js": "x", forced: "f" })
    const user = await open(cwd)
    await user.turn("first", shell("true"))
    git(cwd, "add", "-f", "forced")
    await user.turn("clean", shell("rm -r dist node_modules forced"))
    const { text: report } = await user.command(REWIND)
    expect(user.preview().map(([, path]) => path)).toEqual(["dist/tracked", "forced"])
    expect(report).toMatch(/cannot be restored: dist\/.*node_modules\//)
  })

  test("a file that was left out is not deleted once it is no longer ignored or large", async () => {
    const cwd = repository({ ...filler, ".gitignore": "local\ndata/\n" })
    writeFiles(cwd, { local: "mine", "data/set": "mine", large: big("a") })
    const user = await open(cwd)
    await user.turn("go", shell("rm .gitignore; echo small > large"))
    const { text: report } = await user.command("/rewind 1 --code --all --yes")
    expect(["local", "data/set", "large"].map((path) => text(cwd, path))).toEqual(["mine", "mine", "small\n"])
    expect(text(cwd, ".gitignore")).toContain("local")
    expect(report).toMatch(/cannot be restored: .*large/)
  })

  test("a session in a subfolder obeys the ignore rules above it and restores nothing outside", async () => {
    const top = repository({ ".gitignore": "/front/anchored\n*.secret\n", "front/a": "a", "back/b": "b" })
    const cwd = join(top, "front")
    writeFiles(cwd, { ...filler, anchored: "x", "a.secret": "x" })
    const user = await open(cwd)
    await user.turn("go", shell("echo 2 | tee a ../back/b anchored a.secret"))
    await user.command("/rewind 1 --code --all --yes")
    expect(["a", "../back/b", "anchored", "a.secret"].map((path) => text(cwd, path))).toEqual([
      "a",
      "2\n",
      "2\n",
      "2\n",
    ])
  })

  test("sessions that share a tree and a store snapshot at once", async () => {
    const [cwd, folder] = [repository({ ...filler, a: "a" }), temporaryFolder()]
    const users = await Promise.all([1, 2, 3].map(() => open(cwd, { folder })))
    for (const round of ["x", "y"]) await Promise.all(users.map((user, n) => user.turn("go", write(round + n, "new"))))
    await users[0].command("/rewind 2 --code --yes")
    expect(fs.readdirSync(cwd).filter((name) => /^[xy]/.test(name))).toEqual(["x1", "x2", "y1", "y2"])
    expect(users.flatMap(({ warnings }) => warnings)).toEqual([])
  })
})

test("git's variables, the user's settings and provider keys do not reach the snapshot's git", async () => {
  const cwd = repository({ ...manyFiles(), a: "a" })
  const home = temporaryFolder({ ".gitconfig": "[commit]\ngpgsign=true\n[core]\nautocrlf=true\nbare=true\n[broken" })
  const tools = temporaryFolder()
  const hook = {
    GIT_DIR: join(cwd, ".git"),
    GIT_INDEX_FILE: join(cwd, ".git/index"),
    LANGUAGE: "de",
    LC_ALL: "de_DE.UTF-8",
  }
  const env = { ...hook, ...wrappedGit(`env >> ${tools}/seen`), HOME: home, OPENAI_API_KEY: "sk-made-up" }
  const before = contentsOf(cwd, { withGit: true })
  await expectRestored(cwd, "rm a", { env })
  expect(contentsOf(cwd, { withGit: true })).toEqual(before)
  expect(text(tools, "seen")).toContain("GIT_DIR=")
  expect(text(tools, "seen")).not.toContain("sk-made-up")
})

test("the first snapshot of a repository copies its packed objects, and the store is private", async () => {
  const folder = join(temporaryFolder(), "store")
  await expectRestored(repository(manyFiles()), "rm -r many", { folder })
  expect(fs.readdirSync(folder, { recursive: true }).filter((path) => /objects\/..\/./.test(path)).length).toBeLessThan(
    10,
  )
  expect(fs.statSync(folder).mode & 0o777).toBe(0o700)
})

test("a store inside the project is no part of its snapshots", async () => {
  const cwd = temporaryFolder({ a: "a" })
  const user = await open(cwd, { folder: join(cwd, "store") })
  await user.turn("go", shell("rm a"))
  await user.command("/rewind 1 --code --all --yes")
  expect(user.preview()).toEqual([["deleted", "a", "this session"]])
})

test("a .git that is no repository does not stop a snapshot", async () => {
  await expectRestored(temporaryFolder({ ".git": "", a: "a", "dist/b": "b" }), "rm a")
})

test("what the file tools and redirects touch is covered, though ignored, large, new or in an added folder", async () => {
  const [cwd, added] = [repository({ ".gitignore": "*.local\n" }), temporaryFolder({ there: "old" })]
  writeFiles(cwd, { "a.local": "old", "b.local": "old", large: `start\n${"line\n".repeat(1_800_000)}` })
  const before = [contentsOf(cwd), contentsOf(added)]
  const user = await open(cwd, { mode: "auto", permissions: { directories: [added] } })
  const edit = { call: { name: "edit", input: { path: "large", old_text: "start", new_text: "end" } } }
  const there = join(added, "there")
  const steps = [read("a.local"), write("a.local", "new"), write("new.local", "new"), read("large"), edit, read(there)]
  const result = await user.turn("go", ...steps, write(there, "new"), shell("echo new > b.local"))
  expect(result.messages.filter(({ isError }) => isError)).toEqual([])
  expect((await user.command(REWIND)).text).toBe("Restored 5 files.")
  expect(JSON.stringify([contentsOf(cwd), contentsOf(added)]) === JSON.stringify(before)).toBe(true)
})

describe("when no snapshot can be taken", () => {
  test("without git the user is told once, and the conversation and written files still go back", async () => {
    const cwd = temporaryFolder({ a: "a" })
    const user = await open(cwd, { env: { PATH: temporaryFolder() } })
    await user.turn("one", write("new", "new"))
    await user.turn("two", shell("echo b > a"))
    expect(user.warnings).toEqual([expect.stringContaining("git is not installed")])
    await expect(user.command(REWIND)).rejects.toThrow("has no checkpoint, because git is not installed")
    expect((await user.command("/rewind 2 --yes")).text).toContain("There is no checkpoint")
    expect([fs.readdirSync(cwd), text(cwd, "a"), await user.messages()]).toEqual([["a"], "b\n", []])
  })

  test("a failed one is replaced neither by an older snapshot nor by an empty tree", async () => {
    const [cwd, env] = [temporaryFolder({ a: "0" }), { ...bareEnv }]
    const user = await open(cwd, { env })
    await user.turn("one", shell("printf 1 > a"))
    env.PATH = temporaryFolder()
    await user.turn("two", shell("printf 2 > a"))
    env.PATH = bareEnv.PATH
    await expect(user.command("/rewind 1 --code --all --yes")).rejects.toThrow("no checkpoint")
    expect(text(cwd, "a")).toBe("2")
    await user.command("/rewind 2 --code --all --yes")
    expect(text(cwd, "a")).toBe("0")
  })

  test("a store that cannot be written does not stop the chat", async () => {
    const cwd = temporaryFolder()
    const user = await open(cwd, { folder: join(temporaryFolder({ file: "" }), "file/store") })
    await user.turn("go", write("a", "a"))
    expect([text(cwd, "a"), user.warnings[0]]).toEqual(["a", expect.stringContaining("There is no checkpoint")])
  })

  test("a stale lock or a damaged index in the store is no failure", async () => {
    const cwd = repository(manyFiles())
    const { folder } = await expectRestored(cwd, "rm many/1.txt")
    const base = join(folder, generations(folder).sort().at(-1))
    fs.writeFileSync(join(base, "index.lock"), "")
    await expectRestored(cwd, "rm many/2.txt", { folder })
    fs.writeFileSync(join(base, "index"), "junk")
    await expectRestored(cwd, "rm many/3.txt", { folder })
  })

  test("the home folder and a tree too large for the store are declined with a notice", async () => {
    const cwd = temporaryFolder({ data: "x".repeat(600_000) })
    for (const [options, why] of [
      [{ home: cwd }, "home folder"],
      [{ maxBytes: 1_000_000 }, "over 0.5 MB"],
    ]) {
      const user = await open(cwd, options)
      await user.turn("go", shell("true"))
      expect(user.warnings).toEqual([expect.stringContaining(why)])
    }
  })
})
