import { once } from "node:events"
import { connect } from "node:tls"
import { textOf } from "@agent/core"
import { type Postgres, startPostgres } from "@agent/testkit/postgres"
import { afterAll, beforeAll, expect, test } from "vitest"
import { linesOf, newFleet, shell, until } from "./fleet-rig.ts"

let postgres: Postgres
beforeAll(async () => {
  postgres = await startPostgres()
})
afterAll(() => postgres[Symbol.asyncDispose]())

function model({ messages, userTexts }) {
  const command = /^run: (.*)/.exec(userTexts.at(-1))?.[1]
  return command && messages.at(-1).role === "user" ? shell(command) : "done"
}

async function watching(server, options) {
  const { client } = await server.attach()
  const { info } = await client.open(options)
  const events = []
  await client.subscribe(info.id, (event) => events.push(event), { after: 0, answers: true })
  const seen = (type: string) => events.filter((event) => event.type === type)
  return { client, id: info.id, events, seen }
}

test("servers with no worker reach each other's sessions, and either lists and answers their questions", async () => {
  const fleet = await newFleet(postgres, model, {}, { AGENT_MODE: "approve" })
  const [one, two] = await Promise.all([fleet.server(), fleet.server()])
  const first = await watching(one, { cwd: fleet.user.cwd, name: "shared" })
  const second = await watching(two, { resume: first.id })
  const turn = first.client.prompt(first.id, "run: echo once >> log")
  await until(() => expect(second.seen("question")).toHaveLength(1))
  expect(second.seen("question")[0].question.id).toBe(`q1-${await fleet.holderOf(first.id)}`)
  const other = await watching(two, { cwd: fleet.user.cwd })
  const otherTurn = other.client.prompt(other.id, "run: echo other >> other")
  await until(() => expect(other.seen("question")).toHaveLength(1))
  expect(await fleet.holderOf(other.id)).not.toBe(await fleet.holderOf(first.id))
  const ids = [first, other].map(({ seen }) => seen("question")[0].question.id)
  const { command } = await first.client.send(first.id, "/approvals list")
  expect(command.view.rows.map(([id]) => id)).toEqual(ids)
  await first.client.send(first.id, `/approvals ${ids[1]} once`)
  expect((await otherTurn).status).toBe("completed")
  expect(linesOf(fleet.path("other"))).toEqual(["other"])

  expect(await second.client.answer(second.seen("question")[0].question.id, "once")).toBe(true)
  expect(await turn).toMatchObject({ status: "completed", text: "done" })
  expect(first.seen("turn-end")).toHaveLength(1)
  expect(linesOf(fleet.path("log"))).toEqual(["once"])

  await first.client.close(first.id)
  expect((await second.client.prompt(first.id, "still there?")).status).toBe("completed")
  const terminal = () => fleet.user.agent("run", "--resume", "--session-id", first.id, "-t", "hi")
  expect((await terminal()).stderr).toContain("open in another process")
  await second.client.close(first.id)
  expect(await terminal()).toMatchObject({ code: 0, stderr: "" })
  await expect(first.client.open({ resume: "nope" })).rejects.toMatchObject({ code: "no-session" })
})

test("a turn outlasts a new worker and a restart of the database, and its session outlasts its worker", async () => {
  const fleet = await newFleet(postgres, model)
  const doomed = await fleet.worker()
  const { client, id, events, seen } = await watching(await fleet.server(), { cwd: fleet.user.cwd })
  const waiting = (name: string) => `run: echo ${name} >> log; until test -e ${name} -o ! -e log; do sleep 0.1; done`
  const turn = client.prompt(id, waiting("first"))
  await until(() => expect(linesOf(fleet.path("log"))).toEqual(["first"]))
  expect(await fleet.holderOf(id)).toBe(doomed.id)
  const heir = await fleet.worker()
  await postgres.stop()
  await postgres.start()
  await fleet.user.start(["first"], { command: ["touch"] }).done
  expect((await turn).status).toBe("completed")

  const cut = client.prompt(id, waiting("second")).catch((error) => error)
  await until(() => expect(linesOf(fleet.path("log"))).toHaveLength(2))
  doomed.child.kill("SIGKILL")
  expect((await cut).message).toContain("connection was lost")
  expect((await client.prompt(id, "go on")).status).toBe("completed")
  expect(await fleet.holderOf(id)).toBe(heir.id)
  await until(() => expect(seen("turn-end")).toHaveLength(2))
  expect(seen("rejoined")).toHaveLength(1)
  const history = await client.history(id)
  expect(events.filter((event) => "seq" in event)).toEqual(history)
  const results = history.filter(({ message }) => message?.role === "tool").map(({ message }) => textOf(message))
  expect(results[1]).toContain("may have had effects")
  expect(linesOf(fleet.path("log"))).toEqual(["first", "second"])

  const [host, port] = heir.address.split(":")
  async function handshake(psk: Buffer) {
    const options = { host, port: Number(port), ciphers: "PSK", maxVersion: "TLSv1.2" } as const
    const socket = connect({
      ...options,
      pskCallback: () => ({ psk, identity: "agent" }),
      checkServerIdentity: () => undefined,
    })
    return once(socket, "secureConnect")
      .then(
        () => "let in",
        () => "refused",
      )
      .finally(() => socket.destroy())
  }
  const [key] = await fleet.query("SELECT key FROM fleet_key")
  expect([host, await handshake(Buffer.from(key, "hex")), await handshake(Buffer.alloc(32))]).toEqual([
    "127.0.0.1",
    "let in",
    "refused",
  ])
})
