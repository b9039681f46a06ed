import { join } from "node:path"
import { connect, dialServer } from "@agent/acp"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder } from "@agent/testkit/folders"
import { agentServe, SERVER_SECRET } from "@agent/testkit/serve"
import { generate } from "selfsigned"
import { expect, test } from "vitest"
import { openEditor } from "./editor.ts"

test("the server needs a secret, a free port and sensible flags, and says which is missing", async () => {
  const user = await newUser([], {}, { GOOSE_SERVER__SECRET_KEY: " " })
  expect(await user.agent("serve")).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a secret") })
  const { url } = await agentServe(user)
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  const cases = [
    [["--port", new URL(url).port], "the port is in use"],
    [["--port", "70000"], "from 0 to 65535"],
    [["--tls-cert-path", "a.pem"], "go together"],
    [["--tls-cert-path", "a.pem", "--tls-key-path", "b.pem"], "a.pem"],
    [["--allowed-origin", "*"], "not an origin"],
  ]
  for (const [args, cause] of cases) await expect(agentServe(user, args)).rejects.toThrow(cause)
})

test("goose's variable is the secret, no command sees it, and SIGTERM lets the turn end", async () => {
  const signalled = Promise.withResolvers()
  const shell = { calls: [{ name: "shell", input: { command: "env" } }] }
  const user = await newUser([shell, () => signalled.promise])
  const env = { AGENT_SERVER_SECRET: undefined, GOOSE_SERVER__SECRET_KEY: "schlüssel, made up" }
  const { url, child, done } = await agentServe(
    user,
    ["--mode", "unsupervised", "--with-builtin", "developer,memory"],
    { env },
  )
  await using remote = await connect(dialServer({ url, token: env.GOOSE_SERVER__SECRET_KEY }))
  const { id } = (await remote.client.open()).info
  remote.client.prompt(id, "Go").catch(() => undefined)
  await expect.poll(() => user.server.requests.length, { timeout: 20_000 }).toBe(2)
  expect(user.server.requests[1].toolResults[0].text).toMatch(/^(?!.*SECRET).*PATH=/s)
  child.kill("SIGTERM")
  await expect.poll(async () => (await fetch(`${url}health`)).status, { timeout: 20_000 }).toBe(503)
  signalled.resolve("Finished after the signal")
  expect((await done).code).toBe(0)
  expect((await user.agent("session", "export", "--session-id", id)).stdout).toContain("Finished after the signal")
})

test.each([
  ["is given time to end", [], "completed"],
  ["is recorded as interrupted once that time is up", ["--drain-timeout", "0"], "interrupted"],
])("after SIGTERM, a schedule that a client started %s", async (_, flags, outcome) => {
  const signalled = Promise.withResolvers()
  const user = await newUser([() => signalled.promise], { "job.yaml": "title: Job\ndescription: A job\nprompt: Go\n" })
  await user.agent("schedule", "add", "--schedule-id", "job", "--cron", "@yearly", "--recipe-source", "job.yaml")
  const { url, child, done } = await agentServe(user, flags)
  await using remote = await connect(dialServer({ url, token: SERVER_SECRET }))
  const runNow = () => remote.service("schedules.run", { id: "job" })
  runNow().catch(() => undefined)
  await expect.poll(() => user.server.requests.length, { timeout: 20_000 }).toBe(1)
  child.kill("SIGTERM")
  if (outcome === "completed") {
    await expect.poll(async () => (await fetch(`${url}health`)).status, { timeout: 20_000 }).toBe(503)
    await expect(runNow()).rejects.toThrow("shutting down")
    signalled.resolve("Finished after the signal")
  }
  expect((await done).code).toBe(0)
  expect((await user.agent("schedule", "sessions", "--schedule-id", "job")).stdout).toContain(outcome)
})

test("another computer signs in over TLS, and signing out revokes it", async () => {
  const extensions = [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }]
  const pem = await generate([{ name: "commonName", value: "test" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions,
  })
  const folder = temporaryFolder({ cert: pem.cert, key: pem.private })
  const [cert, key] = [join(folder, "cert"), join(folder, "key")]
  const [owner, laptop] = [await newUser(), await newUser([], {}, { NODE_EXTRA_CA_CERTS: cert })]
  const { url } = await agentServe(owner, ["--tls-cert-path", cert, "--tls-key-path", key])
  const say = async (user, line) => Object.values(await user.agent("run", "-t", line)).join(" ")
  expect(await say(owner, `/login ${url} ${SERVER_SECRET}`)).toContain("self-signed certificate")
  expect(await say(laptop, `/login ${url} wrong`)).toContain("secret is wrong")
  const [link] = /https:\S+/.exec(await say(owner, "/pair"))
  expect(await say(laptop, `/login ${link}`)).toContain(`agent --connect ${url}`)
  expect(await say(laptop, "/whoami")).toContain(`Signed in to: ${url}`)
  expect(await say(laptop, `/logout ${url}acp`)).toContain("has revoked")
  expect(await say(owner, "/devices")).toContain("No device")
})

test.each([
  ["serve", (user) => agentServe(user, ["--enable-scheduler"])],
  ["acp", (user) => openEditor(user, { args: ["--enable-scheduler"] })],
])("%s runs schedules when asked to", async (_, start) => {
  const user = await newUser(["Ran"], { "job.yaml": "title: Job\ndescription: A job\nprompt: Scheduled work\n" })
  await user.agent("schedule", "add", "--schedule-id", "job", "--cron", "* * * * * *", "--recipe-source", "job.yaml")
  const { child, done } = await start(user)
  await expect.poll(() => user.server.requests[0]?.userTexts.join(), { timeout: 20_000 }).toContain("Scheduled work")
  child.kill("SIGTERM")
  expect((await done).code).toBe(0)
})
