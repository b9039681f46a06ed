import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { agentBin, FAKE_KEY, newUser, type User } from "@agent/testkit/cli"
import { agentInTerminal, keys, type TerminalOptions } from "@agent/testkit/pty"
import { describe, expect, test } from "vitest"

const { enter, ctrl } = keys
const shell = (command: string) => ({ calls: [{ name: "shell", input: { command } }] })
const lastRequest = (user: User) => JSON.stringify(user.server.requests.at(-1)?.body)
const count = (text: string, part: string) => text.split(part).length - 1

async function session(user: User, args: string[] = [], options: TerminalOptions = {}) {
  const terminal = agentInTerminal(user, ["session", ...args], options)
  await terminal.seeCursorAfter("› ")
  const idle = () => expect.poll(terminal.screen, { timeout: 20_000 }).not.toContain("Ctrl+C stops")
  async function say(line: string, expected: string | RegExp) {
    terminal.type(line, enter)
    await terminal.see(expected)
    await idle()
  }
  return { ...terminal, idle, say }
}

describe("a turn", () => {
  test("shows Markdown, diffs and tool output, and ends with how to resume", async () => {
    const edit = { name: "edit", input: { path: "a.js", old_text: "one", new_text: "two" } }
    const text = "# Done\n\nIt is **two** now.\n\n```js\nconst a = 2\n```\n\n| k | v |\n|---|---|\n| a | 2 |"
    const user = await newUser(
      [{ calls: [edit] }, shell("seq 1 30"), { text, thinking: "Pondering", deltas: 20 }, shell("seq 41 70"), "Again."],
      { "a.js": "one\n" },
    )
    const terminal = await session(user, ["-n", "my-project", "--mode", "yolo"])
    await terminal.say("change it", /a +2/)
    expect(terminal.screen()).toMatch(/1 - one\n +1 \+ two/)
    expect(terminal.screen()).toMatch(/\$ seq 1 30\n +… 25 earlier lines\n +26/)
    expect(terminal.screen()).toContain("Done\n\nIt is two now.\n\n  const a = 2\n\nk  v\n─  ─\na  2")
    expect(terminal.screen()).toMatch(/unsupervised · test-model · .*(tokens|context)/)
    expect(terminal.screen()).not.toContain("Pondering")
    expect(terminal.written()).toMatch(/38;5;\d+mconst/)

    await terminal.say("/r", "Tool output is now full.")
    await terminal.say("more", "Again.")
    expect(terminal.screen()).toMatch(/"command": "seq 41 70"\n +}\n +41\n +42/)
    terminal.type("/copy", enter)
    await expect.poll(terminal.written).toContain(`]52;c;${btoa("Again.")}`)
    terminal.type("exit", enter)
    expect(await terminal.exited).toBe(0)
    expect(terminal.screen()).toMatch(/Resume with: agent session --resume --session-id \d+_1$/)
  })

  test("prints a tall reply once, keeps the scrollback, and survives 20 columns", async () => {
    const lines = Array.from({ length: 120 }, (_, n) => `line${n}.`)
    const text = `${lines.slice(0, 60).join("\n\n")}\n\n\`\`\`js\n${lines.slice(60).join("\n")}\n\`\`\`\nFin`
    const user = await newUser([{ text, deltas: 300 }, "日本語のテキストは幅が二倍です\t😀 \x1b]0;title\x07 Wide"])
    const terminal = await session(user)
    await terminal.say("go", "Fin")
    expect(terminal.screen().match(/line\d+\./g)).toEqual(lines)
    terminal.resize(20, 24)
    // The signal may reach the program after the keys.
    await terminal.see("test-model…")
    await terminal.say("日本語 and a draft that is long", "Wide")
    expect(terminal.screen()).toContain("日本語のテキストは幅\nが二倍です")
    expect(terminal.screen()).toContain("␛]0;title␇")
    for (const sequence of ["\x1b[3J", "\x1b[2J", "\x1b]0;"]) expect(terminal.written()).not.toContain(sequence)
  })

  test("counts down to a retry, shows reasoning when asked, and gives queued messages back on Ctrl+C", async () => {
    const busy = { status: 429, headers: { "retry-after": "30" }, body: { error: { message: "Slow down" } } }
    const user = await newUser([{ thinking: "Pondering", text: "Hello." }, busy])
    const terminal = await session(user, [], { env: { GOOSE_CLI_SHOW_THINKING: "true" } })
    await terminal.say("hi", "┆ Pondering\n\nHello.")
    terminal.type("again", enter)
    await terminal.see(/Retrying in 2\d s/)
    terminal.type("later", enter)
    await terminal.see("Queued: later")
    terminal.type(keys.up)
    await terminal.seeCursorAfter("› later")
    terminal.type(" still", enter)
    await terminal.see("Queued: later still")
    terminal.type(ctrl("c"))
    await terminal.see("Interrupted.")
    await terminal.seeCursorAfter("› later still")
    await terminal.idle()
    terminal.type(ctrl("c"))
    await terminal.seeCursorAfter("› ")
    terminal.type(ctrl("c"))
    expect(await terminal.exited).toBe(0)
  })

  test("that a background task wakes is drawn above the draft", async () => {
    const command = "until test -e go; do sleep 0.05; done"
    const user = await newUser([
      { calls: [{ name: "shell", input: { command, background: true } }] },
      "Started.",
      "Woken.",
    ])
    const terminal = await session(user, ["--mode", "yolo"])
    await terminal.say("start", "Started.")
    terminal.type("half a thought")
    await terminal.seeCursorAfter("› half a thought")
    writeFileSync(join(user.cwd, "go"), "")
    await terminal.see(/Woken\.\s+› half a thought/)
  })
})

test("an approval shows all of the command, and keys that were meant for the draft answer nothing", async () => {
  const asked = Promise.withResolvers<ReturnType<typeof shell>>()
  const user = await newUser([
    () => asked.promise,
    shell("touch second"),
    shell("touch second"),
    shell("mkdir third"),
    "End.",
  ])
  const terminal = await session(user, ["--mode", "supervise"])
  terminal.type("go", enter, "ye")
  await terminal.seeCursorAfter("› ye")
  asked.resolve(shell("touch first # \x1b[2K\rhidden\ntouch also"))
  await terminal.see("Allow once")
  expect(terminal.screen()).toContain("│ touch first # ␛[2K␍hidden\n│ touch also")
  terminal.type("s, and then 1", enter)
  await terminal.see("Draft: yes, and then 1")
  expect(existsSync(join(user.cwd, "first"))).toBe(false)

  terminal.type(keys.down, enter)
  await terminal.see(
    /Allow for this session: Bash\(touch[^\n]*second|│ touch second[^✓]*Allow for this session: Bash\(touch/,
  )
  expect(existsSync(join(user.cwd, "first"))).toBe(true)
  terminal.type(keys.down, keys.down, enter)
  await terminal.see(/│ mkdir third[^✓]*Deny/)
  terminal.type(keys.escape)
  await terminal.see("End.")
  await terminal.seeCursorAfter("› yes, and then 1")
  expect([existsSync(join(user.cwd, "second")), existsSync(join(user.cwd, "third"))]).toEqual([true, false])
})

describe("the prompt", () => {
  test("takes new lines, a paste in pieces, wide characters and completions", async () => {
    const user = await newUser(["One.", "Two."], { "src/main.ts": "" }, { GOOSE_CLI_NEWLINE_KEY: "n" })
    const terminal = await session(user)
    terminal.type(
      "a",
      ctrl("j"),
      "b",
      ctrl("n"),
      "c",
      keys.shiftEnter,
      "d\\",
      enter,
      "日本👩‍👩‍👧",
      keys.backspace,
      keys.left,
    )
    await terminal.seeCursorAfter("  日")
    await terminal.say("", "One.")
    expect(lastRequest(user)).toContain(JSON.stringify("a\nb\nc\nd\n日本"))

    const lines = Array.from({ length: 500 }, (_, n) => `row ${n}`)
    const paste = keys.paste(lines.join("\r"))
    for (let at = 0; at < paste.length; at += 700) terminal.type(paste.slice(at, at + 700))
    await terminal.seeCursorAfter("  row 499")
    expect(user.server.requests).toHaveLength(1)
    await terminal.say("!", "Two.")
    expect(lastRequest(user)).toContain(JSON.stringify(`${lines.join("\n")}!`))

    for (const [typed, completed] of [
      ["/compa\t", "/compact "],
      ["/t li\t", "/t light "],
      ["see sr\t\t", "see src/main.ts "],
    ]) {
      terminal.type(ctrl("u"), typed as string)
      await terminal.seeCursorAfter(`› ${completed}`)
    }
    terminal.type(ctrl("u"), "/\t")
    await terminal.see(/› (\/[\w-]+)\n▸ \1 /)
    terminal.type("\t")
    await terminal.see(/› (\/\w[\w-]*)\n {2}\/.*\n▸ \1/)
    terminal.type(ctrl("c"), "kept", ctrl("l"))
    await expect.poll(terminal.written).toContain("\x1b[2J")
    await terminal.seeCursorAfter("› kept")
  })

  test("remembers lines for the next process, privately and without secrets", async () => {
    const user = await newUser(["A.", "B.", "C.", "D.", "E."])
    const first = await session(user)
    await first.say("check the Sales database", "A.")
    await first.say("unrelated", "B.")
    await first.say(`my key is ${FAKE_KEY}`, "C.")
    await first.say("sales report", "D.")
    first.type(ctrl("d"))
    await first.exited
    const file = join(user.home, ".local/state/agent/history.jsonl")
    expect(readFileSync(file, "utf8")).not.toContain("my key")
    expect(statSync(file).mode & 0o777).toBe(0o600)

    const terminal = await session(user)
    terminal.type("draft", keys.up, keys.cmdUp)
    await terminal.seeCursorAfter("› unrelated")
    terminal.type(keys.cmdDown, keys.down)
    await terminal.seeCursorAfter("› draft")
    terminal.type(ctrl("r"), "sales", ctrl("r"))
    await terminal.see("search: sales\n  check the Sales database")
    terminal.type(ctrl("s"))
    await terminal.see("search: sales\n  sales report")
    terminal.type(keys.escape)
    await terminal.seeCursorAfter("› draft")
    await terminal.say(`${ctrl("r")}sales data`, "E.")
    expect(lastRequest(user)).toContain("check the Sales database")
  })

  test("changes and saves the theme, and answers bare words", async () => {
    const user = await newUser([], {}, { GOOSE_CLI_THEME: "ansi", GOOSE_CLI_DARK_THEME: "Nrod" })
    const terminal = await session(user, ["--name", "use-custom-theme"])
    await terminal.see('There is no code theme "Nrod"')
    await terminal.say("/t", "The theme is light.")
    await terminal.say("/t", "The theme is dark.")
    await terminal.say("/theme pink", "There is no theme")
    await terminal.say("/theme mono", "The theme is mono.")
    expect(readFileSync(join(user.home, ".config/agent/config.yaml"), "utf8")).toContain("cli_theme: mono")
    const before = terminal.written().length
    await terminal.say("help", "/exit, /quit")
    expect(terminal.written().slice(before)).not.toMatch(/\[(1;)?[39]\d(;\d+)*m/)
    await terminal.say("/nonsense", "There is no command /nonsense")
    expect(user.server.requests).toHaveLength(0)
  })

  test("is replaced by an editor, which sees the conversation, until the file is left empty", async () => {
    const editor = `if grep -q Reply. "$2"; then stty -a > modes; else printf '# Your prompt:\\r\\n%s\\r\\n' "$1" > "$2"; fi`
    const user = await newUser(["Reply."], { "edit.sh": editor }, { GOOSE_PROMPT_EDITOR: "sh edit.sh 'from editor'" })
    const terminal = agentInTerminal(user, ["session"])
    await expect.poll(() => readFileSync(join(user.cwd, "modes"), "utf8"), { timeout: 20_000 }).toMatch(/ icanon/)
    await terminal.see(/› from editor\s+Reply\.[\s\S]*Enter opens the editor/)
    expect(user.server.requests).toHaveLength(1)
  })
})

describe("the terminal", () => {
  test("is given back on Ctrl+Z and on SIGTERM", async () => {
    const user = await newUser()
    const terminal = agentInTerminal(user, [], { command: ["bash", "--norc", "--noediting"], env: { PS1: "sh> " } })
    await terminal.seeCursorAfter("sh> ")
    terminal.type(`"${process.execPath}" "${agentBin}" session`, enter)
    await terminal.seeCursorAfter("› ")
    terminal.type("draft", ctrl("z"))
    await terminal.see("Stopped")
    expect(terminal.emulator.modes.bracketedPasteMode).toBe(false)
    terminal.type("jobs -p > pid; fg; echo code $?; stty -a", enter)
    await terminal.seeCursorAfter("› draft")
    expect(terminal.emulator.modes.bracketedPasteMode).toBe(true)
    process.kill(Number(readFileSync(join(user.cwd, "pid"), "utf8")), "SIGTERM")
    await terminal.see(/code 130[\s\S]*\sicanon/)
    expect(terminal.emulator.modes.bracketedPasteMode).toBe(false)
    expect(terminal.written().lastIndexOf("\x1b[?25h")).toBeGreaterThan(terminal.written().lastIndexOf("\x1b[?25l"))
  })

  test("may close in the middle of a turn", async () => {
    const terminal = await session(await newUser([{ text: "A long reply", hang: true }]))
    terminal.type("go", enter)
    await terminal.see("A long")
    terminal.hangUp()
    expect(await terminal.exited).toBe(130)
  })
})

test("a piped line holds Unicode's line separators, and a signal ends the wait for the next", async () => {
  const user = await newUser(["Reply"])
  const piped = user.start(["session"])
  piped.child.stdin.write("pasted\u2028/quit\nhalf a li")
  await expect.poll(() => user.server.requests.length, { timeout: 20_000 }).toBe(1)
  piped.child.kill("SIGTERM")
  expect((await piped.done).code).toBe(130)
  expect(user.server.requests.map(({ body }) => JSON.stringify(body).includes("pasted\u2028/quit"))).toEqual([true])
})

test("piped lines are sent one by one, and resuming shows the end unless --history is given", async () => {
  const user = await newUser(["Reply 1", "Reply 2", "Reply 3"])
  const piped = user.start(["session", "-n", "my-project"])
  piped.child.stdin.end("\ufefffirst\r\n\r\nsecond\r\n/nonsense\r\nthird\r\n/quit\r\nnever")
  const { code, stdout } = await piped.done
  expect(code).toBe(2)
  expect(stdout).toMatch(/› first\n\nReply 1\n\n› second\n\nReply 2[\s\S]*no command[\s\S]*Reply 3/)
  expect(stdout).not.toContain("\x1b")
  expect(user.server.requests).toHaveLength(3)

  const short = await session(user, ["--resume", "-n", "my-project"])
  expect([count(short.screen(), "Reply 1"), count(short.screen(), "Reply 3")]).toEqual([0, 1])
  await short.say("/fork", /session \d+_2 /)
  await short.say("/undo --conversation --yes", /› third\n.*test-model/)
  short.type(ctrl("c"), ctrl("d"))
  await short.exited
  expect(short.screen()).toMatch(/--session-id \d+_2$/)
  const whole = await session(user, ["--resume", "--session-id", /\d+_1/.exec(stdout)?.[0] ?? "", "--history"])
  expect(whole.screen()).toMatch(/Reply 1[\s\S]*Reply 2[\s\S]*Reply 3/)
})

describe("agent run", () => {
  test("stays for more with -s", async () => {
    const user = await newUser(["First.", "Second."])
    const terminal = agentInTerminal(user, ["run", "-s", "-t", "begin", "--debug", "--max-turns", "25"])
    await terminal.see("First.")
    terminal.type("go on", enter)
    await terminal.see("Second.")
    expect(lastRequest(user)).toMatch(/begin.*First.*go on/)
    expect(await user.agent("run", "-s", "-t", "x", "--output-format", "json")).toMatchObject({ code: 2 })
  })

  test("says where a command leads", async () => {
    const user = await newUser(["Hello."])
    await user.agent("run", "-t", "hi")
    expect((await user.agent("run", "-r", "-t", "/fork")).stderr).toMatch(/--resume --session-id \d+_2/)
  })
})
