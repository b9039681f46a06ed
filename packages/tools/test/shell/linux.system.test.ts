import { execFileSync } from "node:child_process"
import { readFileSync, statSync } from "node:fs"
import { expect, test } from "vitest"
import { agentArguments, separateAgent } from "./separate-agent.ts"
import { eventually, isRunning, logPath, openShell, pidIn, sleeper, stubborn } from "./session.ts"

/** The watchdogs that the process `parent` started. */
function watchdogsOf(parent: number) {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").split(" ").map(Number)
  return children.filter((pid) => isRunning(pid) && readFileSync(`/proc/${pid}/cmdline`).includes("agent-watchdog"))
}

test("a daemon does not hold up the call, and ends with its own session alone", async () => {
  const [first, second] = [await openShell(), await openShell()]
  for (const { run } of [first, second]) {
    expect((await run(`(setsid ${sleeper("pid")} &); echo started`)).text).toBe("started")
  }
  const pids = [await pidIn(first.cwd, "pid"), await pidIn(second.cwd, "pid")]
  await first.agent.close()
  expect(pids.map(isRunning)).toEqual([false, true])
})

test("a cancel ends the command's daemons, and not those of other calls", async () => {
  const { run, cwd } = await openShell()
  await run(`setsid ${sleeper("earlier")} &`)
  const controller = new AbortController()
  const result = run(`(setsid ${stubborn("own")} &); sleep 120`, { signal: controller.signal })
  const pids = [await pidIn(cwd, "earlier"), await pidIn(cwd, "own")]
  controller.abort()
  await result
  expect(pids.map(isRunning)).toEqual([true, false])
})

test("daemons and a nested agent's commands end when the outer agent is killed", async () => {
  const inner = `env -i ${sleeper("b")} & setsid ${sleeper("c")}; sleep 120`
  const nested = `'${process.execPath}' '${agentArguments.join("' '")}' "$(cat <<'END'\n${inner}\nEND\n)"`
  const { cwd, pid } = separateAgent(`(setsid ${stubborn("a")} &)`, nested)
  const pids = await Promise.all(["a", "b", "c"].map((name) => pidIn(cwd, name)))
  pids.push(...watchdogsOf(pid))
  expect(pids.filter(isRunning)).toHaveLength(4)
  process.kill(-pid, "SIGKILL")
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]))
})

test("a command that drops its environment, and a fork of the shell, end when the agent is killed", async () => {
  const pidOf = "read -r pid _ </proc/self/stat; echo $pid"
  const loop = `(${pidOf} >a; while :; do sleep 1; done) &`
  const { cwd, pid } = separateAgent(loop, `${pidOf} >b; exec env -i sleep 120`)
  const pids = [await pidIn(cwd, "a"), await pidIn(cwd, "b")]
  process.kill(pid, "SIGKILL")
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]))
})

test("a watchdog that is killed is replaced by one that knows every command", async () => {
  const { cwd, pid } = separateAgent(`env -i ${sleeper("a")} &`, `exec env -i ${sleeper("b")}`)
  const pids = [await pidIn(cwd, "a"), await pidIn(cwd, "b")]
  const first = Number(watchdogsOf(pid)[0])
  process.kill(first, "SIGKILL")
  await eventually(() => {
    const [second] = watchdogsOf(pid).filter((watchdog) => watchdog !== first)
    // It reads a byte at a time, so enough reads mean that it has been told of both groups.
    expect(Number(/syscr: (\d+)/.exec(readFileSync(`/proc/${second}/io`, "utf8"))?.[1])).toBeGreaterThan(15)
  })
  process.kill(pid, "SIGKILL")
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]))
})

test("the watchdog inherits no variable but the search path, and is gone after closing", async () => {
  const { run, agent } = await openShell({ env: { OPENAI_API_KEY: "made-up-key-for-a-test" } })
  await run("true")
  const [watchdog] = watchdogsOf(process.pid)
  expect(readFileSync(`/proc/${watchdog}/environ`, "utf8")).toMatch(/^PATH=[^\0]*\0$/)
  await agent.close()
  expect(watchdogsOf(process.pid)).toEqual([])
})

test("a command cannot reach the terminal that the agent runs in", async () => {
  const { cwd } = await openShell()
  const agent = `'${process.execPath}' '${agentArguments.join("' '")}' 'echo drawn >/dev/tty'`
  const screen = execFileSync("script", ["-qec", `echo reachable >/dev/tty; ${agent}`, "/dev/null"], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    encoding: "utf8",
  })
  expect(screen).toMatch(/^reachable\s+\{"text":"[^"]*\/dev\/tty: No such device/)
})

test("a gigabyte of output costs little memory and disk", async () => {
  const flood = "echo first; yes 0123456789012345678901234567890123456789 | head -c 1000000000; echo; echo last"
  const [before, after] = await separateAgent("true", flood).results
  expect(after.peakKb - before.peakKb).toBeLessThan(50_000)
  expect(after.text).toMatch(/^first\n.*\nlast\n\[1000000012 bytes in all.*\[Exit status 0\]$/s)
  expect(statSync(logPath(after.text)).size).toBeLessThan(17_000_000)
})
