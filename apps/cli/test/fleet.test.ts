import { newUser } from "@agent/testkit/cli"
import { spyOnLoading } from "@agent/testkit/loaded-code"
import { agentServe, SERVER_SECRET } from "@agent/testkit/serve"
import { expect, test } from "vitest"

test("wrong use of the fleet is refused before anything is sent", async () => {
  const user = await newUser()
  const remote = ["run", "--remote", "127.0.0.1:1", "-t", "hi"]
  const cases: [string[], string][] = [
    [["worker"], "Set AGENT_DATABASE_URL"],
    [["run", "-t", "hi", "--start-over"], "--start-over needs --remote"],
    [[...remote, "--each", "a.csv"], "--each needs --recipe"],
    [[...remote, "--resume"], "--resume cannot be used with --remote"],
    [[...remote, "--ref", "main"], "need --repo"],
  ]
  for (const [args, reason] of cases)
    expect(await user.agent(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) })
})

test("a server on SQLite says that it takes no jobs", async () => {
  const user = await newUser([], {}, { AGENT_SERVER_SECRET: SERVER_SECRET })
  const { url } = await agentServe(user)
  expect(await user.agent("run", "--remote", url, "-t", "hi")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not part of a fleet"),
  })
})

test("a run on SQLite loads no database driver and no cluster", async () => {
  const { env, chunks } = spyOnLoading()
  expect((await (await newUser(["ok"])).start(["run", "-t", "hi"], { env }).done).stdout).toBe("ok\n")
  const holding = (part: string) => chunks().filter(({ text }) => text.includes(part))
  expect(holding("search_index")).not.toEqual([])
  expect(["@effect/sql-pg", "effect/cluster", "fleet_jobs"].flatMap(holding)).toEqual([])
})
