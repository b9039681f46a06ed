import { chmodSync, existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { FAKE_KEY, isRunning, newUser } from "@agent/testkit/cli"
import { temporaryFolder } from "@agent/testkit/folders"
import { keys } from "@agent/testkit/pty"
import { expect, test } from "vitest"
import { compose, configure, lastRequest, PNG, POLL } from "./start.ts"

const { enter, ctrl, escape: esc, backspace } = keys

test("! stays private and !! reaches the agent, with no key and nothing left running", async () => {
  const user = await newUser(["Noted."])
  const tui = await compose(user, { SHELL: "/bin/sh" })
  const pidIn = (file: string) => Number(readFileSync(join(user.cwd, file), "utf8"))
  await tui.press("!", "Shell: private")
  await tui.press("!", "Shell: the agent sees this")
  await tui.write(backspace.repeat(2), "")
  await tui.gone("Shell:")
  await tui.say(
    `!echo "it's $((6 * 7)) in $0, key [$OPENAI_API_KEY]"; sleep 99 & echo $! > left`,
    "it's 42 in /bin/sh, key []",
  )
  await expect.poll(() => isRunning(pidIn("left")), POLL).toBe(false)
  await tui.say("!--share echo hidden", /Exit status/)
  await tui.say("!!echo shared $((5 * 5))", "shared 25")
  await tui.say("!seq 50000", /50000\n *\[288894 bytes in all\]/)
  expect(tui.screen()).toMatch(/\d+ characters left out/)
  tui.type("!echo $$ > stuck; sleep 99", enter)
  await expect.poll(() => existsSync(join(user.cwd, "stuck")) && pidIn("stuck"), POLL).toBeTruthy()
  await tui.press(esc, "Cancelled")
  await tui.idle()
  await expect.poll(() => isRunning(pidIn("stuck")), POLL).toBe(false)
  await tui.say("hello", "Noted.")
  expect(lastRequest(user)).toContain("shared 25")
  for (const kept of ["it's 42", "echo hidden", "50000", FAKE_KEY]) expect(lastRequest(user)).not.toContain(kept)
})

test("a setting swaps ! and !!", async () => {
  const user = await newUser(["Noted."])
  configure(user, "bang_shares_output: true\n")
  const tui = await compose(user)
  await tui.press("!", "Shell: the agent sees this")
  await tui.say("echo $((5 * 5))th", "25th")
  await tui.say("!!echo $((6 * 6))th", "36th")
  await tui.say("hello", "Noted.")
  expect(lastRequest(user)).toContain("25th")
  expect(lastRequest(user)).not.toContain("36th")
})

test("images come from a path, a drop or a stand-in for wl-paste, and are checked first", async () => {
  const big = Buffer.concat([PNG, Buffer.alloc(4_000_000)])
  const files = {
    "shot.dat": PNG,
    "my shot.png": PNG,
    "fake.png": "text",
    "cut.png": PNG.subarray(0, -12),
    "big.png": big,
  }
  const user = await newUser(["Seen.", "Nothing."], files)
  const script = `#!/bin/sh\n[ -z "$OPENAI_API_KEY" ] || exit 1\n[ "$1" = --list-types ] && echo image/png || cat '${user.cwd}/shot.dat'\n`
  const bin = temporaryFolder({ "wl-paste": script })
  chmodSync(join(bin, "wl-paste"), 0o755)
  const tui = await compose(user, { WAYLAND_DISPLAY: "none", PATH: `${bin}:${user.env.PATH}` })
  await tui.say("/image fake.png", "Could not attach fake.png: it is not a PNG")
  await tui.say("/image cut.png", "Could not attach cut.png: the image is damaged")
  await tui.say("/image big.png", "Could not attach big.png: 4 MB is over 3.75 MB.")
  await tui.say("/image gone.png", /gone\.png.*not/)
  await tui.say("/paste", "Attached: clipboard image")
  tui.type("/image clear", enter)
  await tui.gone("Attached")
  await tui.say("/image shot.dat", "Attached: shot.dat")
  await tui.press(keys.paste(`${user.cwd}/my\\ shot.png `), "Attached: shot.dat, my shot.png")
  await tui.say(`look${ctrl("v")}`, "Seen.")
  expect(lastRequest(user).split(`data:image/png;base64,${PNG.toString("base64")}`)).toHaveLength(4)
  await tui.gone("Attached")
})

test("with no clipboard program, Ctrl+V says what to install", async () => {
  const tui = await compose(await newUser(), { WAYLAND_DISPLAY: "none", PATH: temporaryFolder() })
  await tui.press(ctrl("v"), "Install wl-clipboard to paste images.")
})

test("a video waits for the next message, or goes at once with a question", async () => {
  const user = await newUser(["First reply.", "Second reply."], { "my clip.mp4": "video" })
  const tui = await compose(user)
  await tui.say("/video my clip.mp4", "Attached: my clip.mp4")
  expect(user.server.requests).toEqual([])
  await tui.say("What is it?", "First reply.")
  expect(lastRequest(user)).toMatch(/What is it\?.*Attached video: \\"my clip.mp4/)
  await tui.say("/video my clip.mp4 !And now?", "Second reply.")
  expect(lastRequest(user)).toMatch(/!And now\?.*Attached video/)
  await tui.gone("Attached: my clip.mp4")
})
