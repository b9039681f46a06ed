import { execFile } from "node:child_process"
import { once } from "node:events"
import { chmodSync, chownSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { promisify } from "node:util"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { expect, onTestFinished, test } from "vitest"
import { Network } from "../../src/sandbox/network.ts"
import { eventually } from "../shell/session.ts"
import { git, gitIdentity, openAgent, processesIn, repository, type Setup, serve } from "./session.ts"

const SECRET = "MADE-UP-SECRET-FOR-A-TEST\n"

/** With `bwrap`, that script takes bubblewrap's place. */
function pathWithoutNsenter(bwrap?: string) {
  const folder = temporaryFolder()
  const names = "bash sh cat touch ls grep sort sleep setsid env mv rm mkdir git curl socat unshare".split(" ")
  for (const name of bwrap ? names : [...names, "bwrap"]) symlinkSync(`/usr/bin/${name}`, join(folder, name))
  if (bwrap) writeFileSync(join(folder, "bwrap"), `#!/bin/bash\n${bwrap}\n`, { mode: 0o755 })
  return folder
}

async function openFallback(setup: Setup = {}) {
  const opened = await openAgent({ ...setup, shell: { ...setup.shell, env: { PATH: pathWithoutNsenter() } } })
  /** Runs it in a way that the gate cannot see into. */
  function script(code: string) {
    return opened.output(`bash ${join(temporaryFolder({ job: code }), "job")}`)
  }
  return { ...opened, script }
}

test("without nsenter, commands run unasked, and write only where they may", async () => {
  const { run, output, read, home, notices, questions } = await openFallback()
  expect(await output("echo a >a; echo b >$TMPDIR/b; touch $XDG_CACHE_HOME; echo $AGENT_SANDBOX $0")).toBe("1 bash")
  expect([read("a"), await output("cat $TMPDIR/b")]).toEqual(["a\n", "b"])
  expect((await run("touch ~/x $TMPDIR/../own/x")).text).toMatch(/Read-only.*Read-only.*unsandboxed: true/s)
  expect(await output(`: ${"x".repeat(300_000)}; echo long >/dev/stderr`)).toBe("long")
  expect((await run("unshare -Ur sh -c :")).isError).toBe(true)
  expect([existsSync(join(home, "x")), questions]).toEqual([false, []])
  expect(notices).toEqual([expect.stringContaining("simpler sandbox is in use: nsenter is not installed")])
})

test("credentials and our own files are hidden, but not logs or a workspace among them", async () => {
  const home = temporaryFolder({
    ...{
      ".ssh/key": SECRET,
      ".npmrc": SECRET,
      notes: "visible notes",
      "own/keys": SECRET,
      "own/logs/a": "visible log",
    },
    ...{ "own/tree/a": "visible tree", "own/tree/[id]/.env": SECRET, "own/tree/secrets/a": SECRET },
  })
  const { script, exists } = await openFallback({
    ...{ home, cwd: join(home, "own/tree"), privateFolders: [join(home, "own")] },
    ...{ shell: { logFolder: join(home, "own/logs") }, permissions: { deny: ["Read(secrets/**)"] } },
  })
  expect(await script("touch made; grep -rsh -e SECRET -e visible ~ | sort")).toBe(
    "visible log\nvisible notes\nvisible tree",
  )
  expect(exists("made")).toBe(true)
})

test("protected paths stay as they are, and an approval opens one file for one call", async () => {
  const cwd = repository({ ".agents/a": "as it was", ".mcp.json": "as it was" })
  writeFiles(cwd, { ".env": "MINE=1", ".env.local": SECRET, "peek.sh": "cat .env.local" })
  const { script, output, read, exists } = await openFallback({ cwd, approve: () => true })
  await script("for f in .agents/a .mcp.json .env .git/hooks/x; do echo x >$f; done; mv .agents b; mv .git c; rm .env")
  expect([".agents/a", ".mcp.json", ".env"].map(read)).toEqual(["as it was", "as it was", "MINE=1"])
  expect([".git/hooks/x", "b", "c"].filter(exists)).toEqual([])
  expect(await output("cat .env; sh peek.sh")).toMatch(/^MINE=1cat: .*hidden: .*\.env\.local/s)
  expect(await script("cat .env")).not.toContain("MINE")
})

test("a commit takes no hidden file in and drops none, and deleted history is put back", async () => {
  const own = temporaryFolder()
  const cwd = join(own, "tree")
  git(own, "clone", "-q", repository({ "secrets/a": SECRET, a: "1" }), cwd)
  writeFiles(cwd, { ".env": SECRET })
  const { run, script } = await openFallback({
    cwd,
    privateFolders: [own],
    permissions: { deny: ["Read(secrets/**)"] },
  })
  expect(await run("echo 2 >a; touch b; git add -A && git commit -qm second")).toMatchObject({ isError: false })
  expect(git(cwd, "show", "--name-status", "--format=")).toBe("M\ta\nA\tb")
  expect(await script("rm -rf .git")).toContain("It has been put back")
  expect(git(cwd, "log", "--format=%s")).toBe("second\nfirst")
})

test("hosts are asked about, and there is no other way out", async () => {
  const [host, local, home] = [await serve(), await serve("127.0.0.1"), temporaryFolder(gitIdentity)]
  const socket = createServer((client) => client.end("reached")).listen(join(home, "s"))
  onTestFinished(() => void socket.close())
  await once(socket, "listening")
  const answers = [true, false]
  const { output, run, questions } = await openFallback({ home, approve: () => answers.shift() ?? false })
  expect(await output(`curl -s ${host.url}; curl -s --proxytunnel ${host.url}`)).toBe("servedserved")
  expect(await output(`curl -s ${host.url}`)).toContain("Not allowed to reach 127.0.0.2")
  expect((await run(`curl -s ${local.url} || socat -u UNIX-CONNECT:$HOME/s -`)).isError).toBe(true)
  expect([questions.length, host.paths.length, local.paths]).toEqual([2, 2, []])
})

test("the proxy on loopback, as macOS has it, serves only those who have the password", async () => {
  const [{ url, paths }, network] = [await serve(), new Network({})]
  onTestFinished(() => network.close())
  await network.listenOnLoopback()
  const proxy = network.pass(async () => true).env.http_proxy ?? ""
  const curl = (http_proxy: string) => promisify(execFile)("/usr/bin/curl", ["-s", url], { env: { http_proxy } })
  await curl(proxy.replace(/srt.*@/, ""))
  expect([paths.length, (await curl(proxy)).stdout]).toEqual([0, "served"])
})

test("a timeout or an exit leaves nothing running", async () => {
  const { run, cwd } = await openFallback()
  await run("setsid env -i /bin/sleep 120 &")
  expect((await run("echo so far; sleep 120", { timeout: 1 })).text).toBe("so far\n[Timed out after 1 s]")
  await eventually(() => expect(processesIn(cwd)).toEqual([]))
})

test("the built program puts no placeholder in the workspace, and leaves nothing when it is killed", async () => {
  const command = "setsid env -i /bin/sleep 120 & echo $AGENT_SANDBOX >started; sleep 120"
  const user = await newUser([{ calls: [{ name: "shell", input: { command } }] }], {}, { PATH: pathWithoutNsenter() })
  const temporary = user.env.TMPDIR ?? ""
  const folders = () => readdirSync(temporary).filter((name) => name.startsWith("agent-sandbox"))
  const { child } = user.start(["run", "-t", "go"])
  await eventually(() => expect(readdirSync(user.cwd)).toEqual(["started"]))
  expect(folders()).toHaveLength(1)
  child.kill("SIGKILL")
  await eventually(() => expect([processesIn(user.cwd), processesIn(temporary), folders()].flat()).toEqual([]))
})

test.each([
  [
    "confines nothing",
    `[ "$1" = --help ] && exec /usr/bin/bwrap --help; while [ "$1" != -- ]; do shift; done; shift; exec "$@"`,
    "wrote outside it, changed a read-only file, read a hidden file",
  ],
  ["runs nothing", `[ "$1" != --help ] || /usr/bin/bwrap --help`, "could not write inside it"],
  ["cannot forbid namespaces", "echo usage", "older than 0.8"],
])("a bubblewrap that %s is no sandbox", async (_, bwrap, why) => {
  const PATH = pathWithoutNsenter(bwrap)
  // Nothing would end a bridge that the trial had started outside any namespace.
  rmSync(join(PATH, "socat"))
  writeFileSync(join(PATH, "socat"), `#!/bin/sh\n: >${PATH}/bridged\n`, { mode: 0o755 })
  const { run, notices, questions, exists } = await openAgent({ shell: { env: { PATH } } })
  await run("touch x")
  expect([notices, questions.length, exists("x")]).toEqual([[expect.stringContaining(why)], 1, false])
  expect(readdirSync(PATH)).not.toContain("bridged")
})

test.each([
  ["our own sandbox", ["nsenter"]],
  ["the simpler sandbox", []],
])("in %s, a socket that goes while the walls are put up fails no command and repeats none", async (_, programs) => {
  const home = temporaryFolder({ ...gitIdentity, "first/keep": "", "second/keep": "" })
  const [first, second] = [join(home, "first"), join(home, "second")]
  const removeIfNamed = `for d in ${first} ${second}; do case "$*" in *$d/s*) /usr/bin/rm -rf $d;; esac; done`
  const PATH = pathWithoutNsenter(`${removeIfNamed}; exec /usr/bin/bwrap "$@"`)
  for (const name of programs) symlinkSync(`/usr/bin/${name}`, join(PATH, name))
  const { output, read } = await openAgent({ home, shell: { env: { PATH } } })
  for (const folder of [first, second]) {
    const socket = createServer().listen(join(folder, "s"))
    onTestFinished(() => void socket.close())
    await once(socket, "listening")
    expect([await output("echo x >>runs; echo $AGENT_SANDBOX"), existsSync(folder)]).toEqual(["1", false])
  }
  expect(await output(`echo x >>runs; echo "bwrap: Can't mkdir" >&2; exit 1`)).toContain("Exit status 1")
  expect(read("runs")).toBe("x\nx\nx\n")
})

test("a socket in a folder that is closed to commands neither stops the sandbox nor can be reached", async () => {
  const home = temporaryFolder({ ...gitIdentity, "service/run/keep": "" })
  const socket = createServer((client) => client.end("reached")).listen(join(home, "service/run/s"))
  onTestFinished(() => void socket.close())
  await once(socket, "listening")
  chmodSync(join(home, "service"), 0o700)
  // Only root can see into another user's folder.
  if (process.getuid() === 0) chownSync(join(home, "service"), 65_534, 65_534)
  for (const { output } of [await openAgent({ home }), await openFallback({ home })])
    expect(await output("socat -u UNIX-CONNECT:$HOME/service/run/s - 2>&-; echo $AGENT_SANDBOX")).toBe("1")
})

test("a macOS whose sandbox does not start has none, and the user is told", async () => {
  const { run, notices, questions, exists } = await openAgent()
  Object.defineProperty(process, "platform", { value: "darwin" })
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: "linux" }))
  await run("touch x")
  expect(notices).toEqual([expect.stringMatching(/There is no sandbox: .*sandbox-exec.*To get one/)])
  expect([questions.length, exists("x")]).toEqual([1, false])
})
