import { readFileSync } from "node:fs"
import { textOf } from "@agent/core"
import { expect, test } from "vitest"
import { heard, rig, running, setUpLine, until } from "./rig.ts"

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
)

/** What holds on every service. */
export function everyChannel(start) {
  test("a stranger gets one code and no more, and a paired person gets answers, with images and files", async () => {
    const far = await start()
    const { model, said, sent } = await running(far)
    await far.say("bob", "let me in")
    await far.say("bob", "please")
    await far.say("ann", "one")
    await heard(far, "echo one")
    expect([await said(), sent("pairing approve")]).toEqual([[["one"]], 2])

    await far.say("ann", "look", { file: { name: "dot.png", bytes: PNG } })
    await heard(far, "echo look")
    expect(model.requests.at(-1).messages.at(-1).content[1]).toEqual({
      type: "image",
      mimeType: "image/png",
      data: PNG.toString("base64"),
    })
    await far.say("ann", "read", { file: { name: "../my notes.txt", bytes: Buffer.from("bees") } })
    await heard(far, "echo read")
    const [, path] = /file: (.*\/channel-files\/[^/]+\/[^/]*my_notes.txt)\]/.exec(
      textOf(model.requests.at(-1).messages.at(-1)),
    )
    expect(readFileSync(path, "utf8")).toBe("bees")
  })

  test("an approval is answered by reply or by button, and an old button answers nothing", async () => {
    const far = await start()
    const { steps, launches, sent } = await running(far)
    steps.push({ call: { name: "launch" } }, "first done", { call: { name: "launch" } }, "second done")
    await far.say("ann", "go")
    const first = await heard(far, "Allow this?")
    await far.say("ann", "Yes")
    await heard(far, "first done")
    await far.say("ann", "again")
    await until(() => expect(sent("Allow this?")).toBe(2))
    if (far.press) {
      await far.press("ann", first, "Allow")
      await heard(far, "no longer open")
      await far.press("bob", await heard(far, "Allow this?"), "Allow")
      await far.press("ann", await heard(far, "Allow this?"), "Deny")
    } else await far.say("ann", "2")
    await heard(far, "second done")
    expect(launches).toHaveLength(1)
  })

  test("nothing is lost or run twice across a dropped connection and a rate limit", async () => {
    const far = await start()
    const { hold, status, said, sent } = await running(far)
    const turn = hold()
    await far.say("ann", "one")
    await turn.reached
    far.reachable(false)
    turn.release()
    await far.say("ann", "two")
    await status("not reachable")
    far.throttle()
    far.reachable(true)
    await until(() => expect(far.throttled()).toBeGreaterThan(0))
    await heard(far, "echo two")
    await far.say("ann", "three")
    await heard(far, "echo three")
    expect([await said(), sent("released"), sent("echo two")]).toEqual([[["one", "two", "three"]], 1, 1])
  })

  test("what is sent while no server runs is answered by the next, in order and once", async () => {
    const far = await start()
    const { server, serve, said, waiting } = await running(far)
    await far.say("ann", "one")
    await heard(far, "echo one")
    await waiting(0)
    await server.stop()
    await far.say("ann", "two")
    await far.say("ann", "three")
    await serve()
    await heard(far, "echo three")
    expect(await said()).toEqual([["one", "two", "three"]])
  })

  test("wrong credentials are not saved, and revoked ones are reported without being shown", async () => {
    const far = await start()
    const { command, serve, status, warnings } = await rig(far)
    const wrong = command(setUpLine(far).replace(far.secret, "1:wrong-credential"))
    await expect(wrong).rejects.toThrow(/does not accept .*Nothing was saved/)
    expect(await command("/channels")).not.toContain("not running")
    await command(setUpLine(far))
    await serve()
    await status("connected as")
    far.revoke()
    await status(`run /channels setup ${far.id}`)
    expect(warnings.at(-1)).toMatch(/is stopped: .* does not accept/)
    expect(warnings.join()).not.toContain(far.secret)
  })
}

/** What holds where several people share a room. */
export function everyChatApp(start) {
  test("in a room only a mention counts, even one made while no server ran, and only its sender approves", async () => {
    const far = await start()
    const { pair, server, serve, steps, launches, said } = await running(far)
    await pair("bob")
    await far.say("ann", "among ourselves", { group: "aside" })
    await server.stop()
    steps.push({ call: { name: "launch" } }, "done")
    await far.say("ann", "go", { group: "mention" })
    await serve()
    const question = await heard(far, "Allow this?")
    await far.press("bob", question, "Allow")
    await heard(far, "Only ann can answer")
    await far.say("bob", "yes", { group: "mention" })
    await far.press("ann", question, "Deny")
    expect((await heard(far, "done")).chat).toBe(question.chat)
    await far.say("ann", "in private")
    expect((await heard(far, "echo in private")).chat).not.toBe(question.chat)
    expect([await said(), launches]).toEqual([[["go"], ["in private"]], []])
  })

  test("a long reply arrives whole, in parts that the service takes", async () => {
    const far = await start()
    const { steps } = await running(far)
    const lines = Array.from({ length: 600 }, (_, index) => `line${index};`)
    steps.push(`\`\`\`js\n${lines.join("\n")}\n\`\`\`\n\nThe end`)
    await far.say("ann", "write")
    await heard(far, "The end")
    const parts = far.sent().filter(({ text }) => text.includes("line"))
    expect(parts.length).toBeGreaterThan(1)
    expect(parts.flatMap(({ text }) => text.match(/line\d+;/g))).toEqual(lines)
  })
}
