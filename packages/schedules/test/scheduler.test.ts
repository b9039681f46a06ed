import { EventEmitter, once } from "node:events"
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { SessionLibrary } from "@agent/sessions/library"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, onTestFinished, test, vi } from "vitest"
import { adoptGooseSchedules, runNow, runScheduler, Schedules } from "../src/index.ts"

const never = new AbortController().signal
const until = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 })

/** Real records and locks, with a clock that moves when told and runs that end when told. */
async function setUp(start = "2027-03-26T12:00Z") {
  const [dataFolder, cwd] = [temporaryFolder(), temporaryFolder()]
  const library = await SessionLibrary.open(join(dataFolder, "sessions.db"))
  onTestFinished(() => library[Symbol.asyncDispose]())
  const records = {
    list: (collection) => library.run("list", ({ store }) => store.records(collection, {})),
    update: (...args) => library.run("update", ({ store }) => store.updateRecord(...args)),
  }
  const ticks = new EventEmitter()
  const state = { time: Date.parse(start), schedulers: 0, hold: false, recipe: { prompt: "Go" }, result: {} }
  const clock = {
    now: () => state.time,
    sleep: (_, signal) => once(ticks, "tick", { signal }).catch(() => undefined),
  }
  const requests = []
  const recipes = {
    check: async () => ({ recipe: state.recipe }),
    async copy(_, folder) {
      mkdirSync(folder, { recursive: true })
      return join(folder, "recipe.yaml")
    },
    async run(request) {
      const sessionId = `s${requests.push(request)}`
      request.onSession(sessionId)
      if (state.hold) await once(ticks, "finish", { signal: request.signal }).catch(() => undefined)
      return { sessionId, status: request.signal.aborted ? "interrupted" : "completed", refusals: [], ...state.result }
    },
  }
  const schedules = new Schedules({ records, dataFolder, recipes, clock })
  const asleep = () => until(() => expect(ticks.listenerCount("tick")).toBe(state.schedulers))
  return {
    ...{ schedules, state, requests, dataFolder, cwd },
    add: (job = {}) =>
      schedules.add({ id: "job", cron: "0 9 * * *", timezone: "Europe/Berlin", source: "r", cwd, ...job }),
    runs: async (id = "job") => (await schedules.get(id)).runs,
    finish: () => ticks.emit("finish"),
    copies: () => readdirSync(join(dataFolder, "schedules/recipes")),
    async startScheduler() {
      const stopping = new AbortController()
      const done = runScheduler(schedules, stopping.signal)
      const stop = () => {
        stopping.abort()
        state.schedulers--
        return done
      }
      onTestFinished(stop)
      state.schedulers++
      await asleep()
      return stop
    },
    async moveTo(time) {
      await asleep()
      state.time = Date.parse(time)
      ticks.emit("tick")
      await asleep()
    },
  }
}

const dues = (runs) => runs.map(({ due }) => new Date(due).toISOString().slice(5, 16)).toReversed()

test("two schedulers run a daily job once a day in its zone, across a clock change", async () => {
  const { add, startScheduler, moveTo, runs, requests } = await setUp()
  await add()
  await startScheduler()
  await startScheduler()
  await moveTo("2027-03-27T07:59:59Z")
  expect(requests).toHaveLength(0)
  for (const time of ["03-27T08:00", "03-27T09:00", "03-28T07:00", "03-28T08:00"]) await moveTo(`2027-${time}Z`)
  expect(dues(await runs())).toEqual(["03-27T08:00", "03-28T07:00"])
  expect(requests).toHaveLength(2)
})

test("three days of sleep make one late run, and neither a restart nor a clock set back repeats it", async () => {
  const { add, startScheduler, moveTo, runs } = await setUp()
  await add()
  const stop = await startScheduler()
  await moveTo("2027-03-29T15:00Z")
  await stop()
  await startScheduler()
  for (const time of ["03-29T06:00", "03-29T07:00", "03-30T07:00"]) await moveTo(`2027-${time}Z`)
  expect(dues(await runs())).toEqual(["03-27T08:00", "03-30T07:00"])
})

test("jobs that are late together start four at a time", async () => {
  const { add, startScheduler, moveTo, state, requests, finish } = await setUp()
  for (const id of "abcdef") await add({ id })
  state.hold = true
  await startScheduler()
  await moveTo("2027-03-29T15:00Z")
  expect(requests).toHaveLength(4)
  finish()
  await until(() => expect(requests).toHaveLength(6))
})

test("a run that outlasts its interval is never joined by another, and stopping interrupts it", async () => {
  const { add, startScheduler, moveTo, state, runs, schedules, cwd } = await setUp()
  await add({ cron: "* * * * *" })
  state.hold = true
  const stop = await startScheduler()
  for (const minute of [1, 2, 3]) await moveTo(`2027-03-26T12:0${minute}Z`)
  await expect(runNow(schedules, "job", cwd, never)).rejects.toThrow("running already")
  expect(await runs()).toMatchObject([{ outcome: "running", sessionId: "s1", skipped: 2 }])
  await stop()
  expect(await runs()).toMatchObject([{ outcome: "interrupted", skipped: 2 }])
  expect(await schedules.hasScheduler()).toBe(false)
})

test("a pause is not made up for", async () => {
  const { add, startScheduler, moveTo, runs, schedules, cwd } = await setUp()
  await add()
  await startScheduler()
  await schedules.pause("job")
  await moveTo("2027-03-29T15:00Z")
  await schedules.resume("job", cwd)
  await moveTo("2027-03-30T07:00Z")
  expect(dues(await runs())).toEqual(["03-30T07:00"])
})

test("a job removed in mid-run keeps its recipe until the run ends, and stays removed", async () => {
  const { add, state, schedules, cwd, requests, finish, copies } = await setUp()
  await add()
  state.hold = true
  const run = runNow(schedules, "job", cwd, never)
  await until(() => expect(requests).toHaveLength(1))
  await schedules.remove("job")
  expect(copies()).toHaveLength(1)
  finish()
  await run
  expect([copies(), await schedules.list()]).toEqual([[], []])
})

test("a run ends at its timeout, and fails when its folder is gone", async () => {
  const { add, state, schedules, cwd } = await setUp()
  await add({ timeoutMinutes: 0.001 })
  state.hold = true
  expect(await runNow(schedules, "job", cwd, never)).toMatchObject({ outcome: "limit", sessionId: "s1" })
  rmSync(cwd, { recursive: true })
  expect(await runNow(schedules, "job", "/", never)).toMatchObject({
    outcome: "failed",
    detail: `Its folder ${cwd} is gone.`,
  })
})

test("history keeps the latest hundred runs", async () => {
  const { add, schedules, cwd, runs } = await setUp()
  await add()
  for (let count = 0; count < 102; count++) await runNow(schedules, "job", cwd, never)
  const kept = await runs()
  expect([kept.length, kept[0].sessionId]).toEqual([100, "s102"])
})

test("a refused job leaves nothing behind", async () => {
  const { add, state, schedules, copies } = await setUp()
  const results = await Promise.allSettled([add(), add()])
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"])
  for (const id of ["", "../up", "a b", "-x", "a\u001b"])
    await expect(add({ id })).rejects.toThrow("cannot be a schedule id")
  await expect(add({ id: "b", timezone: "Mars/Base" })).rejects.toThrow("not a time zone")
  await expect(add({ id: "b", timeoutMinutes: Number.NaN })).rejects.toThrow("timeout")
  state.recipe = {}
  await expect(add({ id: "b" })).rejects.toThrow("no prompt")
  expect([copies().length, (await schedules.list()).length]).toEqual([1, 1])
})

test("the recorded model is the flag's, else the recipe's, else the user's", async () => {
  const { add, state } = await setUp()
  const defaults = { model: "usual", mode: "plan" }
  expect((await add({ id: "a", defaults })).settings).toEqual(defaults)
  state.recipe = { prompt: "Go", settings: { goose_model: "own" } }
  expect((await add({ id: "b", defaults })).settings.model).toBe("own")
  expect((await add({ id: "c", defaults, flags: { model: "flag" } })).settings.model).toBe("flag")
})

test("goose's jobs are adopted paused and once, and a bad one cannot be resumed", async () => {
  const { schedules, dataFolder, cwd } = await setUp()
  const file = join(dataFolder, "schedule.json")
  const jobs = [
    { id: "bad", source: "b.yaml", cron: "soon" },
    { id: "good", source: "g.yaml", cron: "@daily", parameters: [["k", "v"]], recipe_base_dir: null },
  ]
  writeFileSync(file, JSON.stringify(jobs))
  expect(await adoptGooseSchedules(schedules, dataFolder)).toEqual([])
  await expect(schedules.resume("bad", cwd)).rejects.toThrow("not a valid cron")
  await schedules.remove("bad")
  await adoptGooseSchedules(schedules, dataFolder)
  expect(await schedules.list()).toMatchObject([{ id: "good", paused: true, params: { k: "v" } }])
  expect(await schedules.resume("good", cwd)).toMatchObject({ paused: false, cwd })
  writeFileSync(file, "{")
  expect(await adoptGooseSchedules(schedules, dataFolder)).toEqual([expect.stringContaining(file)])
})

test("a job that is stored keeps its recipe, even if the schedulers cannot be told of it", async () => {
  const { add, schedules, dataFolder, copies } = await setUp()
  mkdirSync(join(dataFolder, "schedules/changed"), { recursive: true })
  await expect(add()).rejects.toThrow("EISDIR")
  expect(copies()).toEqual([(await schedules.get("job")).instance])
})
