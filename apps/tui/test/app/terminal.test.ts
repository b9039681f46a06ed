import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { stripVTControlCharacters } from "node:util"
import { agentBin, newUser } from "@agent/testkit/cli"
import { agentInTerminal, keys, type Terminal } from "@agent/testkit/pty"
import { describe, expect, test } from "vitest"
import { count, FULLSCREEN, numbered, openTui, POLL, slowReply } from "./start.ts"

const { enter, ctrl } = keys
const [pageUp, pageDown, wheelUp, click] = ["\x1b[5~", "\x1b[6~", "\x1b[<64;5;5M", "\x1b[<0;5;5M"]

function expectRestored({ emulator, written }: Terminal) {
  expect(emulator.modes).toMatchObject({ bracketedPasteMode: false, mouseTrackingMode: "none", wraparoundMode: true })
  expect(emulator.buffer.active.type).toBe("normal")
  expect(written().lastIndexOf("\x1b[?25h")).toBeGreaterThan(written().lastIndexOf("\x1b[?25l"))
  expect(count(written(), "\x1b[<u")).toBe(count(written(), "\x1b[>1u"))
  expect(written().lastIndexOf("\x1b[<u")).toBeGreaterThan(written().lastIndexOf("\x1b[?1049l"))
}

describe("a reply taller than the screen", () => {
  test("is printed once into the scrollback, and an idle screen writes nothing", async () => {
    const reply = slowReply()
    const tui = await openTui(await newUser([reply.step]))
    tui.type("go", enter)
    reply.send(numbered(60, "early"))
    await tui.see("early 59;")
    tui.emulator.scrollToTop()
    const before = tui.written().length
    reply.send(numbered(60, "late"))
    reply.end()
    await tui.see("late 59;")
    await tui.gone("Esc stops")
    expect(tui.emulator.buffer.active.viewportY).toBe(0)
    expect(tui.screen().match(/(early|late) \d+;/g)).toHaveLength(120)
    expect(tui.written().slice(before)).not.toContain("early 58;")
    for (const clear of ["\x1b[2J", "\x1b[3J"]) expect(tui.written()).not.toContain(clear)

    const idle = tui.written()
    await sleep(400)
    expect(tui.written()).toBe(idle)
  })

  test("is left behind whole by the fullscreen layout, however many pieces it came in", async () => {
    const reply = slowReply()
    const tui = await openTui(await newUser([reply.step], {}, { AGENT_TUI: "fullscreen" }))
    tui.type("go", enter)
    for (let piece = 0; piece < 50; piece++) {
      reply.send(`piece ${piece};\n\n`)
      await tui.see(`piece ${piece};`)
    }
    reply.end()
    await tui.gone("Esc stops")
    tui.type("/exit", enter)
    await tui.exited
    expect(tui.screen().match(/piece \d+;/g)).toHaveLength(50)
  })

  test("leaves the fullscreen window where it was scrolled to, and stays behind on quit", async () => {
    const reply = slowReply()
    const tui = await openTui(await newUser([reply.step], {}, { TERM: "tmux-256color" }))
    expect(tui.buffer()).toBe("alternate")
    tui.type("go", enter)
    reply.send(numbered(60, "early"))
    await tui.see("early 59;")
    tui.type(pageUp, wheelUp, click, "x")
    await tui.seeCursorAfter("› x")
    await tui.see("More below")
    const top = () => tui.screen().split("\n").slice(0, 10)
    const scrolled = top()
    reply.send(numbered(60, "late"))
    reply.end()
    await tui.gone("Esc stops")
    expect(top()).toEqual(scrolled)

    tui.type(pageDown.repeat(9))
    await tui.see("late 59;")
    await tui.gone("More below")
    tui.type(keys.backspace, "/exit", enter)
    expect(await tui.exited).toBe(0)
    expectRestored(tui)
    expect(tui.screen().match(/(early|late) \d+;/g)).toHaveLength(120)
  })
})

test.for(["default", "fullscreen"])("the %s layout shrinks to 20 columns with wide text on screen", async (layout) => {
  const wide = "日本語のテキストと🎉 emoji\tand tabs, 한국어도 있습니다"
  const tui = await openTui(await newUser([`${wide} first`, `${wide} second`], {}, { AGENT_TUI: layout }))
  await tui.say("go", "first")
  tui.resize(20, 24)
  await expect.poll(() => stripVTControlCharacters(tui.written()), POLL).toMatch(/[^─]─{20}[^─]/)
  await tui.say("日本語日本語日本語日本語", "second")
  expect(tui.screen().replace(/\s/g, "")).toContain("tabs,한국어도있습니다second")
  const { active } = tui.emulator.buffer
  const rows = tui.screen().split("\n")
  for (let row = rows.findLastIndex((line) => line.startsWith("› 日本")); row < rows.length; row++)
    expect(active.getLine(row)?.isWrapped, rows[row]).toBe(false)
  tui.resize(4, 2)
  tui.type("a")
  await tui.see("a")
  tui.resize(80, 24)
  tui.type("live")
  await tui.seeCursorAfter("› alive")
})

describe("the terminal", () => {
  test("is given back on Ctrl+Z, to an editor, and on SIGTERM", async () => {
    const editor = "stty -a > modes; echo edited > "
    const user = await newUser([], {}, { ...FULLSCREEN, EDITOR: editor })
    const terminal = agentInTerminal(user, [], { command: ["bash", "--norc", "--noediting"], env: { PS1: "sh> " } })
    await terminal.seeCursorAfter("sh> ")
    terminal.type(`"${process.execPath}" "${agentBin}"`, enter)
    await terminal.seeCursorAfter("› ")
    terminal.type("draft", ctrl("z"))
    await terminal.see("Stopped")
    expectRestored(terminal)
    terminal.type("jobs -p > pid; fg; echo code $?; stty -a", enter)
    await terminal.seeCursorAfter("› draft")
    expect(terminal.emulator.modes.mouseTrackingMode).toBe("vt200")

    terminal.type(ctrl("x"), ctrl("e"))
    await terminal.see("› edited")
    expect(readFileSync(join(user.cwd, "modes"), "utf8")).toMatch(/\sicanon/)
    expect(count(terminal.written(), "\x1b[?1049l")).toBe(2)

    process.kill(Number(readFileSync(join(user.cwd, "pid"), "utf8")), "SIGTERM")
    await terminal.see(/code 130[\s\S]*\sicanon/)
    expectRestored(terminal)
  })

  test("is given back after a crash, whose error stays on screen", async () => {
    const fault = 'process.on("SIGUSR2", () => { throw new Error("a fault") })'
    const user = await newUser([], { "fault.mjs": fault }, FULLSCREEN)
    const tui = await openTui(user, [], { command: [process.execPath, "--import", "./fault.mjs", agentBin] })
    process.kill(tui.pid, "SIGUSR2")
    expect(await tui.exited).toBe(1)
    expectRestored(tui)
    expect(tui.screen()).toContain("Error: a fault")
  })

  test("may close in the middle of a turn", async () => {
    const tui = await openTui(await newUser([{ text: "A long reply", hang: true }], {}, FULLSCREEN), ["go"])
    await tui.see("A long")
    tui.hangUp()
    expect(await tui.exited).toBe(130)
  })
})

test("the theme follows the background that the terminal reports, until one is chosen", async () => {
  const tui = await openTui(await newUser())
  const markColour = () => {
    const { active } = tui.emulator.buffer
    const cell = active.getLine(active.baseY + active.cursorY)?.getCell(0)
    return cell?.isFgDefault() ? "none" : cell?.getFgColor()
  }
  expect(tui.written()).toContain("\x1b]11;?")
  expect(markColour()).toBe(6)
  tui.type("\x1b]11;rgb:ffff/ffff/f0f0\x1b\\")
  await expect.poll(markColour, POLL).toBe(4)
  expect(tui.beforeCursor()).toBe("› ")
  tui.type("/theme", keys.enter)
  await tui.see("Which theme?")
  await tui.say("mono", "The theme is mono.")
  expect(markColour()).toBe("none")
  await tui.say("/settings cli_theme dark", /cli_theme.*dark[\s\S]*cli_theme/)
  await expect.poll(markColour, POLL).toBe(6)

  await tui.say("/tui fullscreen", "The layout is fullscreen")
  expect(tui.buffer()).toBe("alternate")
  await tui.say("/tui default", "The layout is default")
  expect([tui.buffer(), count(tui.screen(), "The theme is mono.")]).toEqual(["normal", 1])
})

test("NO_COLOR leaves no colour in what is written", async () => {
  const tui = await openTui(await newUser(["# Title\n\n```js\nconst a = 1\n```"], {}, { NO_COLOR: "1" }))
  await tui.say("go", "const a = 1")
  expect(tui.written()).not.toMatch(/\[(\d+;)*[349]\d[\d;]*m/)
})
