import { listCards } from "@agent/board/store"
import { forAny, soup } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { crew } from "./board-crew.ts"
import { sitting } from "./planning.ts"

const lines = (words, rest) =>
  fc.oneof(
    soup(...words, ...rest),
    fc
      .tuple(fc.constantFrom(...words), fc.array(fc.constantFrom(...rest), { maxLength: 3 }))
      .map((parts) => parts.flat().join("")),
  )

/** The message of a usage error. Any other error is thrown. */
const refusalOf = (sent) =>
  sent.then(
    () => undefined,
    (error) => (error.code === "usage" ? error.message : Promise.reject(error)),
  )

test("any /plan line is refused with nothing changed, is a subcommand, or is planned as typed", async () => {
  const { agent, model, mode } = await sitting()
  const words = ["on", "OFF", "stop", "status", "?", "show", "approve", "reject", "resume", "revise"]
  await forAny(lines(words, [" --yes", " --clear", " -x", " ", " it", "\n"]), async (args) => {
    await agent.client.send(agent.id, "/plan off")
    model.requests.length = 0
    model.steps.splice(0, Infinity, "Thinking.", "Still thinking.")
    const refusal = await refusalOf(agent.client.send(agent.id, `/plan ${args}`))
    const [request] = model.requests
    if (refusal) expect([request, await mode()]).toEqual([undefined, "auto"])
    else if (request)
      expect(JSON.stringify(request.messages)).toContain(JSON.stringify(args.trim().toWellFormed()).slice(1, -1))
    else expect(await mode()).toBe(/^(on(\s+--yes)*)?$/.test(args.trim()) ? "plan" : "auto")
    if (request) await agent.client.send(agent.id, "/clear --yes")
  })
})

test("any /board line is refused with nothing changed, or touches only the cards that it names", async () => {
  const { command, records } = await crew()
  await command("/board add a card")
  const [card] = await listCards(records)
  const words = ["add", "list", "clear", "done", "cancel", "del", "show", "apply"]
  await forAny(lines(words, [" c_one", " ONE", " c_", " c_t", " _", " --yes", " ", "\n"]), async (args) => {
    for (const { id } of await listCards(records)) await records.update("board", id, () => undefined)
    for (const id of ["c_one", "c_two", "c_three"]) await records.update("board", id, () => ({ ...card, id }))
    const before = await listCards(records)
    const refusal = await refusalOf(command(`/board ${args}`))
    const after = await listCards(records)
    const added = after.filter(({ id }) => !before.some((each) => each.id === id))
    const unnamed = before.filter(({ id }) => refusal || id !== "c_one" || !/one/i.test(args))
    expect(after).toEqual(expect.arrayContaining(unnamed))
    expect(added).toHaveLength(!refusal && /^\s*add\s/.test(args) ? 1 : 0)
    for (const { title } of added) expect(title).toMatch(/^\S[^\n\r]*$/)
  })
})
