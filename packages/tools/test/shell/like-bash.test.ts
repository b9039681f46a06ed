import { spawnSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { openShell } from "./session.ts"

test("a command behaves as it does under bash -c, after others that changed their shell", async () => {
  const { run, cwd, home } = await openShell({ env: { LANG: "C.UTF-8" } })
  await run("set -eu; f() { :; }; alias a=b; trap 'echo left' EXIT; umask 077; x=1; shopt -s extglob; true &")
  writeFileSync(join(cwd, "ids.sh"), '[ "$$" = "$BASHPID" ] && echo own')
  const scripts = [
    'echo "$0 $# $- $? $LINENO $SECONDS $SHLVL [$x] [$OLDPWD] [$agent_line] [$REPLY]"',
    "declare -F; alias; trap; jobs; wait; umask; shopt -s; set -o | grep 'on$'",
    'echo "[$!]"',
    '[ "$$" = "$BASHPID" ] && echo own',
    ". ./ids.sh",
    "true && source ids.sh",
    "set -e; false; echo unreached",
    "trap 'echo bye' EXIT; exit 4",
    "cat <<END\n$PWD é\nEND\ncase 語 in ?) echo one character;; esac\nno-such-program",
    "for fd in 0 1 2 3 4 10 255; do [ -e /dev/fd/$fd ] && echo $fd; done; true",
    "read -r line; echo $?",
    "sleep 120 & kill -9 %1; wait 2>&-; echo alive",
    "set -x; echo traced",
    "set -u; echo $missing",
    "echo $((1 / 0))\necho next line",
    "if . ./ids.sh; then :; fi",
    "# only a comment\necho \\",
  ]
  for (const script of scripts) {
    const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" }
    const plain = spawnSync("sh", ["-c", 'exec bash --norc -c "$1" bash 2>&1 </dev/null', "sh", script], { cwd, env })
    const ending = plain.status === 0 ? "" : `[Exit status ${plain.status}]`
    expect((await run(script)).text, script).toBe(`${plain.stdout}${ending}`.trimEnd())
  }
})

test("any text reaches the shell as it is", async () => {
  const { run, cwd } = await openShell()
  const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\x01", "\x7f", "\\", "'", "\n", "$$", "\\x41"))
  const texts = fc.array(piece).map((pieces) => pieces.join("").replaceAll("\0", ""))
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      await run(`printf %s '${text.replaceAll("'", "'\\''")}' >out`)
      expect(readFileSync(join(cwd, "out"), "utf8")).toBe(text)
    }),
    { seed: 7, numRuns: 60 },
  )
})
