import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createAgent } from "@agent/core"
import { scriptedModel } from "@agent/core/testing"
import { temporaryFolder } from "@agent/testkit/folders"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { shellTool } from "../../src/shell/index.ts"
import { openShell } from "./session.ts"

describe("a command", () => {
  test("runs in a fresh bash in the working folder", async () => {
    const { run, cwd } = await openShell()
    expect(await run("cd /; export LEFT=over")).toEqual({ text: "[Exit status 0]", isError: false })
    expect(await run('echo "$0 $PWD [$LEFT] $#"')).toEqual({ text: `bash ${cwd} [] 0`, isError: false })
  })

  test("runs in sh where there is no bash", async () => {
    const { run } = await openShell({ env: { PATH: temporaryFolder() } })
    expect((await run("echo $0; echo two >&2")).text).toBe("sh\ntwo")
  })

  test.each([
    ["ordinary names", {}],
    ["a name that no shell can set", { "npm_config_@scope:x": "kept" }],
  ])("gets its text and variables as they are, with %s", async (_, odd) => {
    const env = { PATH: process.env.PATH, QUOTED: "it's\n$(echo no) \\ `x` é\nexit 0", EMPTY: "", ...odd }
    const { run } = await openShell({ env })
    const { text } = await run(`'${process.execPath}' -p 'JSON.stringify(process.env)' # it's\n`)
    expect(JSON.parse(text)).toMatchObject(env)
  })

  test("has its output and errors interleaved, also when it opens them by name", async () => {
    const { run } = await openShell()
    expect((await run("echo 1; echo 2 >&2; echo 3 >/dev/stdout; echo 4 >/dev/stderr; echo 5")).text).toBe(
      "1\n2\n3\n4\n5",
    )
  })

  test("needs no temporary folder, and so can leave nothing in it", async () => {
    const { run, cwd } = await openShell()
    vi.stubEnv("TMPDIR", join(cwd, "missing"))
    onTestFinished(() => void vi.unstubAllEnvs())
    expect((await run("echo 1; echo 2 >/dev/stderr")).text).toBe("1\n2")
  })

  test("runs on a system with no /proc", async () => {
    const { run } = await openShell()
    const { platform } = process
    Object.defineProperty(process, "platform", { value: "darwin" })
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }))
    expect((await run("echo 1; echo 2 >&2; sleep 120 & echo 3")).text).toBe("1\n2\n3")
    expect((await run("echo (")).text).toContain("syntax error")
  })

  test("that fails says how, after its output", async () => {
    const { run } = await openShell()
    expect(await run("echo so far; exit 137")).toEqual({ text: "so far\n[Exit status 137]", isError: true })
    expect(await run("echo so far; kill -9 $$")).toEqual({ text: "so far\n[Killed by SIGKILL]", isError: true })
    expect(await run("kill 0")).toEqual({ text: "[Exit status 143]", isError: true })
    expect((await run("echo next")).text).toBe("next")
  })

  test("gets errors that quote its own text and line numbers", async () => {
    const { run } = await openShell()
    expect((await run("echo (")).text).toContain("`echo ('")
    expect((await run("true\nno-such-program")).text).toContain("line 2: no-such-program")
  })

  test("has default signal handling and no stray descriptor", async () => {
    const { run } = await openShell()
    expect((await run("yes | head -1")).text).toBe("y")
    expect((await run("echo x >&3")).text).toContain("Bad file descriptor")
  })

  test("may be too long for one argument", async () => {
    const { run, cwd } = await openShell()
    const body = "naïve $HOME `x` \\ 'line'\n".repeat(20_000)
    const result = await run(`cat >big <<'END'\n${body}END\ncat; echo written; exit 3`)
    expect(result).toEqual({ text: "written\n[Exit status 3]", isError: true })
    expect(readFileSync(join(cwd, "big"), "utf8")).toBe(body)
  })

  test("is refused if it holds a NUL or its timeout makes no sense", async () => {
    const { run, cwd } = await openShell()
    expect(await run("touch ran\0")).toEqual({ text: expect.stringContaining("NUL character"), isError: true })
    expect(await run("touch ran", { timeout: 0 })).toEqual({ text: expect.stringContaining("1 second"), isError: true })
    expect(existsSync(join(cwd, "ran"))).toBe(false)
    expect((await run("sleep 0.05; echo ran", { timeout: 2 ** 40 })).text).toBe("ran")
  })

  test("is told that the working folder was deleted, and the next one works", async () => {
    const { run, cwd } = await openShell()
    await run('rmdir "$PWD"')
    expect(await run("touch ran")).toEqual({ text: expect.stringContaining(`${cwd} was deleted`), isError: true })
    expect(await run("ls; pwd")).toEqual({ text: cwd, isError: false })
  })

  test("is shown in full when it needs approval", async () => {
    const command = "touch one\ntouch two"
    const cwd = temporaryFolder()
    const approve = vi.fn(async (_question: unknown) => false)
    const model = scriptedModel([{ call: { name: "shell", input: { command } } }, "done"])
    await using agent = await createAgent({
      model,
      cwd,
      features: [shellTool({ env: {} })],
      mode: "supervise",
      approve,
    })
    await agent.run("go")
    expect(approve.mock.calls[0]?.[0]).toMatchObject({ view: { kind: "code", language: "bash", text: command } })
    expect(existsSync(join(cwd, "one"))).toBe(false)
  })
})

describe("nothing waits for a person", () => {
  test("not an editor or a pager, whatever the user has chosen", async () => {
    const blocks = "sleep 120 #"
    const { run } = await openShell({ env: { EDITOR: blocks, VISUAL: blocks, GIT_EDITOR: blocks, PAGER: blocks } })
    await run("git init -q && git config user.name Test && git config user.email test@example.invalid")
    expect((await run("git commit --allow-empty")).text).toContain("empty commit message")
    expect((await run("echo paged | $PAGER")).text).toBe("paged")
  })

  test("not standard input or the terminal device", async () => {
    const { run } = await openShell({ env: { GPG_TTY: "/dev/pts/99" } })
    expect((await run("cat; echo $GPG_TTY")).text).toBe("[Exit status 0]")
    expect(await run("read password </dev/tty")).toEqual({ text: expect.stringContaining("/dev/tty"), isError: true })
  })
})

describe("the environment", () => {
  test("has no provider key under any name", async () => {
    const secrets = ["stored-secret-value", "none"]
    const env = {
      OPENAI_API_KEY: "short",
      ANTHROPIC_API_KEY: "made-up-anthropic-key",
      COPY: "made-up-anthropic-key",
      HEADER: "Bearer stored-secret-value",
      LATER: "secret-added-later",
      INNOCENT: "nonetheless",
    }
    const { run } = await openShell({ env, secrets })
    const inherited = async () => {
      const names = (await run("compgen -e")).text.split("\n")
      return Object.keys(env).filter((name) => names.includes(name))
    }
    expect(await inherited()).toEqual(["LATER", "INNOCENT"])
    secrets.push("secret-added-later")
    expect(await inherited()).toEqual(["INNOCENT"])
  })

  test("is not refilled by a start-up file", async () => {
    const home = temporaryFolder()
    writeFileSync(join(home, ".bashrc"), "export FROM_FILE=yes")
    const { run } = await openShell({ env: { HOME: home, BASH_ENV: join(home, ".bashrc"), SSH_CLIENT: "x" } })
    expect((await run('echo "[$FROM_FILE]"')).text).toBe("[]")
  })

  test("names the session", async () => {
    const { run, agent } = await openShell()
    expect((await run("echo $AGENT_SESSION_ID")).text).toBe(agent.id)
  })
})
