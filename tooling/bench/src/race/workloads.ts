import { readlinkSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { median } from "@agent/testkit/bench"
import { treeCpuMs, treeMemory, untilQuiet } from "../processes.ts"
import { gapsOf, lastResultOf, type Step } from "./model.ts"
import { END, type PromptOptions, type Run, type Trial } from "./trial.ts"
import { openTui } from "./tui.ts"

export type Figure = "wallMs" | "cpuMs" | "peakMb" | "newHomeMs" | "bytes" | "stepMs" | "readyMs" | "idleMb"
export type Figures = Partial<Record<Figure, number>>

const LOOP_STEPS = 100
/** Lets the work of starting finish. */
const SETTLE_MS = 3000

/** Runs one prompt to its end. A run that fails is an error, and never a fast time. */
async function complete(trial: Trial, script: readonly Step[] = [], options?: PromptOptions): Promise<Run> {
  const run = await trial.prompt([...script, { text: END }], options).done
  if (run.exit === 0 && run.stdout.includes(END)) return run
  const how = run.timedOut ? "timed out" : `exit ${run.exit}`
  throw new Error(`${how} after ${trial.model.exchanges.length} requests: ${run.stderr.slice(-300)}`)
}

async function oneReply(trial: Trial): Promise<Figures> {
  const first = await complete(trial)
  const { wallMs, cpuMs, peakMb } = await complete(trial)
  return { wallMs, cpuMs, peakMb, newHomeMs: first.wallMs }
}

async function echoes(trial: Trial, echo: string, options?: PromptOptions): Promise<Figures> {
  const marks = Array.from({ length: LOOP_STEPS }, (_, index) => String(7001 + index))
  const script = marks.map((mark) => ({ shell: `${echo} ${mark}` }))
  const { wallMs, cpuMs, peakMb } = await complete(trial, script, options)
  const exchanges = trial.model.exchanges.slice(0, LOOP_STEPS + 1)
  const skipped = marks.find((mark, index) => !lastResultOf(exchanges[index + 1])?.includes(mark))
  if (skipped) throw new Error(`the output of \`echo ${skipped}\` never came back`)
  return { stepMs: median(gapsOf(exchanges)), wallMs, cpuMs, peakMb }
}

/** 200 KB of Markdown in 20,000 pieces, spread over about 2 s. */
function longReply(): Step {
  const section = (n: number): string =>
    `## Section ${n}\n\nSome **bold** text, \`code\` and *emphasis* in paragraph ${n} of a long reply.\n\n` +
    `- item ${n}a\n- item ${n}b\n\n\`\`\`js\nconst value${n} = compute(${n});\n\`\`\`\n\n` +
    `| key | value |\n| --- | --- |\n| row | ${n} |\n\n`
  let text = ""
  for (let n = 1; text.length < 200_000; n++) text += section(n)
  return { text: `${text}${END}\n`, deltas: 20_000, burst: 10 }
}

/** Most begin with an untimed run, which fills the new home folder. */
export const workloads = {
  oneshot: oneReply,
  async prompt(trial) {
    await complete(trial, [], { defaultMode: true })
    return { bytes: trial.model.exchanges[0]?.request.bytes }
  },
  async loop(trial) {
    await complete(trial)
    return echoes(trial, "echo")
  },
  // A shell runs `echo` itself, and most real commands start a program.
  async programs(trial) {
    await complete(trial)
    return echoes(trial, "/bin/echo")
  },
  async sandboxed(trial) {
    // Where the sandbox does not work, `echo` runs without it.
    await complete(trial, [{ shell: "readlink /proc/self/ns/mnt" }], { defaultMode: true })
    const seen = lastResultOf(trial.model.exchanges[1])
    if (!seen?.includes("mnt:[") || seen.includes(readlinkSync("/proc/self/ns/mnt")))
      throw new Error(`commands do not run in the sandbox: ${seen}`)
    return echoes(trial, "echo", { defaultMode: true })
  },
  async stream(trial) {
    await complete(trial)
    const { wallMs, cpuMs, peakMb } = await complete(trial, [longReply()])
    return { wallMs, cpuMs, peakMb }
  },
  bigrepo: oneReply,
  async tui(trial) {
    await complete(trial)
    const { readyMs, submit } = await openTui(trial)
    await sleep(SETTLE_MS)
    // On a busy machine, Codex is still starting its daemon by now.
    await untilQuiet(SETTLE_MS, 5 * SETTLE_MS)
    const idleMb = treeMemory().nowMb
    trial.model.load([{ text: END }])
    await submit(20_000)
    return { readyMs, idleMb }
  },
  async "tui-stream"(trial) {
    await complete(trial)
    const { submit } = await openTui(trial)
    await sleep(SETTLE_MS)
    trial.model.load([longReply()])
    const [startedAt, cpuBefore] = [performance.now(), treeCpuMs()]
    await submit(150_000)
    return { wallMs: performance.now() - startedAt, cpuMs: treeCpuMs() - cpuBefore }
  },
} satisfies Record<string, (trial: Trial) => Promise<Figures>>

export type WorkloadName = keyof typeof workloads
export const workloadNames = Object.keys(workloads) as WorkloadName[]
