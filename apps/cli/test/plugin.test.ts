// biome-ignore-all lint/suspicious/noTemplateCurlyInString: plugins spell their variables this way
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { loadSettings, pathsOf } from "@agent/config"
import { pluginServers } from "@agent/knowledge"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { describe, expect, it, vi } from "vitest"
import { below, repository, shell, skill, start, write } from "./skills-kit.ts"

const unsupervised = { flags: { mode: "unsupervised" } } as const
const CLAUDE = { ".claude-plugin/plugin.json": '{"name": "p"}' }
const rule = (command: string, matcher?: string, more = {}) => ({ matcher, hooks: [{ command, ...more }] })
const hooks = (events: object) => ({ "hooks/hooks.json": JSON.stringify({ hooks: events }) })
const own = (files) => below("~/.agents/plugins/p", files)
const says = (reply: object) => `echo '${JSON.stringify(reply)}'`
const text = (...path: string[]) => readFileSync(join(...path), "utf8")

/** A dead process that nothing has reaped yet still answers to its id. */
function isAlive(pid: string) {
  try {
    return process.platform === "linux"
      ? !/\) Z /.test(text(`/proc/${Number(pid)}/stat`))
      : process.kill(Number(pid), 0)
  } catch {
    return false
  }
}

const demo = {
  "plugin.json": '{"name": "demo", "version": "1"}',
  "skills/a/SKILL.md": skill("a"),
  "note.sh": "#!/bin/sh\necho one >> ran",
  ...hooks({ UserPromptSubmit: [rule("$PLUGIN_ROOT/note.sh")] }),
}

describe("installing", () => {
  it("shows what will run and asks, then lists, updates and removes", async () => {
    const [source, user] = [repository(demo), await newUser()]
    const unasked = await user.agent("plugin", "install", source.url)
    expect(unasked).toMatchObject({
      code: 2,
      stdout: expect.stringContaining("on UserPromptSubmit: $PLUGIN_ROOT/note.sh"),
    })
    expect(readdirSync(join(user.home, ".agents"))).toEqual([])
    expect((await user.agent("plugin", "install", "--auto-update", "--yes", source.url)).code).toBe(0)
    expect((await user.agent("plugin", "list")).stdout).toMatch(/demo +1 +on, auto-update +1 skill, 1 hook +file:/)
    expect((await user.agent("plugin", "update", "demo")).stdout).toContain("up to date")
    expect((await user.agent("plugin", "remove", "demo")).code).toBe(0)
    expect(readdirSync(join(user.home, ".agents/plugins"))).toEqual([])
  })

  it("asks again only when an update changes what runs, and meanwhile keeps the old version", async () => {
    const source = repository(demo)
    const { command, send, cwd } = await start()
    await command(`/plugins install ${source.folder} --yes`)
    await expect(command(`/plugins install ${source.url} --yes`)).rejects.toThrow("already installed")
    source.commit({ "plugin.json": '{"name": "demo", "version": "2"}', "skills/a/SKILL.md": skill("a", "Newer.") })
    expect(await command("/plugins update demo")).toContain("Updated demo to 2")
    source.commit({ "note.sh": "#!/bin/sh\necho two >> ran" })
    await expect(command("/plugins update demo")).rejects.toThrow("Cancelled")
    expect(await send("/demo:a")).toContain("Newer.")
    await command("/plugins update demo --yes")
    await send("go")
    expect(text(cwd, "ran")).toBe("one\ntwo\n")
    source.commit({ "plugin.json": '{"name": "other"}' })
    await expect(command("/plugins update demo --yes")).rejects.toThrow("now calls itself other")
  })

  it("updates by itself once a day, but never to something that runs otherwise", async () => {
    const source = repository(demo)
    const { command, home, cwd } = await start()
    await command(`/plugins install --auto-update ${source.url} --yes`)
    async function session(dayLater: boolean) {
      const origin = join(home, ".agents/plugins/demo/.agent-origin.json")
      if (dayLater) writeFileSync(origin, JSON.stringify({ ...JSON.parse(text(origin)), checkedAt: 0 }))
      const { send, notices } = await start({}, { home, cwd })
      return `${await send("go")} ${notices}`
    }
    source.commit({ "skills/b/SKILL.md": skill("b") })
    expect(await session(false)).not.toContain("demo:b")
    expect(await session(true)).toContain("demo:b")
    source.commit({ "note.sh": "#!/bin/sh\necho two >> ran" })
    for (const dayLater of [true, false])
      expect(await session(dayLater)).toContain("until you run /plugins update demo")
    expect(text(cwd, "ran")).not.toContain("two")
  })

  it.each(["--upload-pack=touch ran", "ext::sh -c touch% ran", "fd::0", "ssh://-oProxyCommand=false/x", "me@-x:y"])(
    "does not take %s for a git URL",
    async (source) => {
      await expect((await start()).command(`/plugins install "${source}" --yes`)).rejects.toThrow(
        /no option|nor a git URL/,
      )
    },
  )

  it.each([
    [{ name: "../escape" }, "its name"],
    [{ name: "p", skills: "./../.." }, "leads out"],
    [{ name: "p", hooks: "/etc/hooks.json" }, "leads out"],
    [{ name: "p", mcpServers: { paths: ["./a/../../b.json"] } }, "leads out"],
    [{ name: 4 }, "plugin.json"],
  ])("refuses the manifest %j", async (manifest, cause) => {
    const { command, home } = await start()
    const source = temporaryFolder({ "plugin.json": JSON.stringify(manifest) })
    await expect(command(`/plugins install ${source} --yes`)).rejects.toThrow(cause)
    expect(readdirSync(join(home, ".agents"))).toEqual([])
  })

  it("refuses a link that leads out of the plugin", async () => {
    const source = repository(demo)
    symlinkSync(temporaryFolder(), join(source.folder, "skills/out"))
    source.commit({})
    await expect((await start()).command(`/plugins install ${source.url} --yes`)).rejects.toThrow(
      "skills/out is a link",
    )
  })
})

describe("loading", () => {
  it("reads a Gemini extension's commands and servers, with no provider key", async () => {
    const server = { command: "node", args: ["${extensionPath}${/}s.js", "${OPENAI_API_KEY}", "${PORT:-80}"] }
    const manifest = {
      name: "p",
      version: "1",
      mcpServers: { local: server, far: { httpUrl: "http://127.0.0.1:1/" }, bad: {} },
    }
    const { send, home, cwd, notices } = await start(
      own({ "gemini-extension.json": JSON.stringify(manifest), "commands/git/hi.toml": 'prompt = "Greet {{args}}."' }),
    )
    const env = { HOME: home, OPENAI_API_KEY: "a key" }
    const options = { env, paths: pathsOf(env), loaded: await loadSettings({ env, cwd }) }
    expect(await pluginServers(options as never)).toMatchObject({
      "p:local": {
        type: "stdio",
        cmd: "node",
        args: [join(home, ".agents/plugins/p/s.js"), "${OPENAI_API_KEY}", "80"],
      },
      "p:far": { type: "streamable_http", uri: "http://127.0.0.1:1/" },
    })
    writeFiles(home, { ".agents/plugins/p/gemini-extension.json": '{"name": "p", "mcpServers": {"bad": {}}}' })
    expect(await send("/p:git:hi you")).toContain("Greet you.")
    expect(notices.join()).toContain("server bad: it has neither a command nor a url")
  })

  it("leaves off what goose has off, also when AGENT_HOME moves our own folders", async () => {
    const files = {
      ...own({ "skills/a/SKILL.md": skill("a") }),
      "~/.config/goose/settings.json": '{"disabledPlugins": ["p"]}',
    }
    const { names } = await start(files, { env: { AGENT_HOME: temporaryFolder() } })
    expect(await names()).toEqual([])
  })

  it("turns a plugin off and on at once, and leaves off what goose has off", async () => {
    const files = own({ "skills/a/SKILL.md": skill("a"), ...hooks({ Stop: [rule("echo x >> ran")] }) })
    const { command, names, send, cwd } = await start({
      ...files,
      "~/.config/goose/settings.json": '{"disabledPlugins": ["p"]}',
    })
    for (const [state, expected] of [
      ["list", []],
      ["on p", ["p:a"]],
      ["off p", []],
    ] as const) {
      await command(`/plugins ${state}`)
      await send("go")
      expect(await names()).toEqual(expected)
    }
    expect(text(cwd, "ran")).toBe("x\n")
  })

  it("takes nothing from a project's plugin until it is trusted, down to the scripts that it runs", async () => {
    const plugin = {
      "skills/a/SKILL.md": skill("a"),
      "own.sh": "",
      ...hooks({ Stop: [rule("sh $PLUGIN_ROOT/own.sh; sh ./check.sh")] }),
    }
    const files = { ...below(".agents/plugins/p", plugin), "check.sh": "echo x >> ran" }
    const { send, command, names, put, cwd, notices } = await start(files, unsupervised)
    await send("go")
    expect([await names(), existsSync(join(cwd, "ran"))]).toEqual([[], false])
    expect(notices.join()).toContain("ignored until you trust it")
    await command("/trust --yes")
    await send("go")
    expect(await names()).toEqual(["p:a"])
    await send("go", { call: shell("echo 'echo changed >> ran' > check.sh") })
    expect(notices.join()).toContain("changed since you trusted it")
    await command("/trust --yes")
    put({ ".agents/plugins/p/own.sh": "echo changed >> ran" })
    await send("go")
    expect(text(cwd, "ran")).toBe("x\n")
  })

  it("names a broken plugin, rule or hook, and carries on", async () => {
    const events = {
      Stop: [rule("true", "("), rule("echo oops >&2; exit 1"), rule("touch ran")],
      Unheard: [rule("true")],
    }
    const { send, notices, cwd } = await start({ ...own(hooks(events)), "~/.agents/plugins/bad/plugin.json": "{" })
    await send("go")
    expect(existsSync(join(cwd, "ran"))).toBe(true)
    for (const cause of [
      /bad is left out.*not valid JSON/,
      /Invalid regular expression/,
      /Stop hook of the plugin p failed.*oops/,
    ])
      expect(notices).toContainEqual(expect.stringMatching(cause))
  })
})

describe("hooks", () => {
  it("fires goose's events in order, with its input and no provider key", async () => {
    const events =
      "SessionStart UserPromptSubmit PreToolUse BeforeShellExecution PostToolUse AfterShellExecution Stop SessionEnd".split(
        " ",
      )
    const matcher = (event: string) =>
      event.includes("Tool") ? "developer__shell" : event.includes("Shell") ? "^echo" : undefined
    const files = own(
      hooks(Object.fromEntries(events.map((event) => [event, [rule("cat >> log; env > env", matcher(event))]]))),
    )
    const key = "sk-test-0000000000000000"
    const { send, agent, cwd, home } = await start(files, { ...unsupervised, env: { OPENAI_API_KEY: key } })
    await send(`go ${key}`, { calls: [shell("echo hi"), write("a")] })
    await agent.close()
    const log = text(cwd, "log")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
    expect(log.map(({ event }) => event)).toEqual(events)
    expect(log[2]).toMatchObject({ tool_name: "shell", tool_input: { command: "echo hi" }, working_dir: cwd })
    expect(log[6]).toMatchObject({ last_assistant_message: "done" })
    expect(text(cwd, "env")).toContain(`PLUGIN_ROOT=${home}/.agents/plugins/p`)
    expect(text(cwd, "env") + text(cwd, "log")).not.toContain(key)
  })

  it("speaks Claude Code's names, and blocks a call", async () => {
    const events = {
      PreToolUse: [rule("cat > seen; echo not that file >&2; exit 2", "Edit|Write"), rule("exit 2", "Bas")],
    }
    const { attempt, cwd } = await start(own({ ...CLAUDE, ...hooks(events) }), unsupervised)
    expect((await attempt(write("a"))).result).toBe("Refused by the plugin p: not that file")
    expect(JSON.parse(text(cwd, "seen"))).toMatchObject({
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      tool_input: { file_path: join(cwd, "a") },
    })
    expect((await attempt(shell("echo fine"))).result).toContain("fine")
    expect(readdirSync(cwd)).toEqual(["seen"])
  })

  it.each([
    ["allow", "supervise"],
    ["ask", "unsupervised"],
    ["deny", "unsupervised"],
  ] as const)("lets no call through when a hook says %s in %s mode", async (permissionDecision, mode) => {
    const events = { PreToolUse: [rule(says({ hookSpecificOutput: { permissionDecision } }))] }
    const { attempt, cwd } = await start(own({ ...CLAUDE, ...hooks(events) }), { flags: { mode } })
    expect((await attempt(write("a"))).result).toContain("Refused")
    expect(readdirSync(cwd)).toEqual([])
  })

  it("hears an objection at the end of a long reply", async () => {
    const long = `printf '{"quote":"'; head -c 200000 /dev/zero | tr '\\0' x; printf '","decision":"block","reason":"no"}'`
    const { attempt } = await start(own({ ...CLAUDE, ...hooks({ PreToolUse: [rule(long)] }) }), unsupervised)
    expect((await attempt(write("a"))).result).toBe("Refused by the plugin p: no")
  })

  it("passes context on, cut to size, and keeps the start's through a compaction", async () => {
    const events = {
      SessionStart: [rule("echo at the start", "startup|clear|compact")],
      UserPromptSubmit: [rule("head -c 5000000 /dev/zero | tr '\\0' x")],
      PostToolUse: [rule(says({ decision: "block", reason: "lint failed" }))],
    }
    const { send, model, command } = await start(own({ ...CLAUDE, ...hooks(events) }), unsupervised)
    const told = await send("go", { call: write("a") })
    expect(told).toContain("lint failed")
    expect(told.length).toBeLessThan(20_000)
    model.steps.push("a summary")
    await command("/compact")
    expect((await send("go")).match(/at the start/g)).toHaveLength(1)
  })

  it("leaves no dry run behind when a hook turns its message down", async () => {
    const events = { UserPromptSubmit: [rule("! grep -q Draft || { echo not now >&2; exit 2; }")] }
    const { command, send, cwd } = await start(own({ ...CLAUDE, ...hooks(events) }), unsupervised)
    await expect(command("/learn -n")).rejects.toThrow("not now")
    expect(await send("go", { call: write("a") })).not.toContain("dry run")
    expect(readdirSync(cwd)).toEqual(["a"])
  })

  it("lets a Stop hook keep a turn going eight times", async () => {
    const { send, model, notices } = await start(
      own(hooks({ Stop: [rule(says({ decision: "block", reason: "more" }))] })),
    )
    await send("go", ...Array(20).fill("done"))
    expect([model.requests.length, notices.join()]).toEqual([9, expect.stringContaining("which is the limit")])
  })

  it("ends what a hook started, when it exits, runs late or outlasts the session", async () => {
    const events = {
      UserPromptSubmit: [rule("sleep 600 & echo $! > left"), rule("sleep 600", "", { timeout: "0.05" })],
      Stop: [rule("echo $$ > detached; exec sleep 600", "", { async: true })],
    }
    const { send, agent, cwd, notices } = await start(own(hooks(events)))
    await send("go")
    await vi.waitFor(() => expect(text(cwd, "detached")).toMatch(/\d\n/), 30_000)
    await agent.close()
    expect(notices.join()).toContain("longer than 0.05 s")
    await vi.waitFor(() => expect(["left", "detached"].filter((name) => isAlive(text(cwd, name)))).toEqual([]), 30_000)
  })

  it.each(["SIGKILL", "SIGINT"] as const)("ends a hook when the agent gets %s", async (signal) => {
    const user = await newUser([{ text: "done" }])
    writeFiles(
      user.home,
      below(".agents/plugins/p", hooks({ Stop: [rule("echo $$ > pid; exec sleep 600", "", { timeout: 600 })] })),
    )
    const { child, done } = user.start(["run", "-t", "go"])
    await vi.waitFor(() => expect(text(user.cwd, "pid")).toMatch(/\d\n/), 30_000)
    child.kill(signal)
    await done
    await vi.waitFor(() => expect(isAlive(text(user.cwd, "pid"))).toBe(false), 30_000)
  })
})
