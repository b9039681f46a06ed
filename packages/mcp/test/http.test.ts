import { once } from "node:events"
import { createServer, request } from "node:http"
import { expect, onTestFinished, test } from "vitest"
import { start } from "./harness.ts"
import { browser, startHttpServer } from "./http-server.ts"

async function signedIn() {
  const server = await startHttpServer()
  const session = await start({ remote: server.entry }, { onView: browser })
  expect(await session.command("/mcp login remote")).toBe("Signed in. remote is ready, with 2 tools.")
  return { ...server, ...session }
}

test("a server that wants a sign-in says how, and nothing waits for one", async () => {
  const { entry } = await startHttpServer()
  const { call, notices, views } = await start({ remote: entry })
  expect(await call("remote__look")).toContain("Run /mcp login remote")
  expect(notices).toEqual([expect.stringContaining("/mcp login remote")])
  expect(views).toEqual([])
})

test("sessions that find the token expired refresh it once between them", async () => {
  const first = await signedIn()
  const others = await Promise.all([1, 2].map(() => start(undefined, { home: first.home })))
  const lookAll = () => Promise.all([first, ...others].map(({ call }) => call("remote__look")))
  await lookAll()
  first.state.valid = "expired"
  expect(await lookAll()).toEqual(["seen", "seen", "seen"])
  expect(first.state.refreshes).toBe(1)
})

test("a network failure keeps the sign-in, and a revoked one or a logout asks for another", async () => {
  const { call, command, state } = await signedIn()
  Object.assign(state, { valid: "expired", issuerIsDown: true })
  expect(await call("remote__look")).toMatch(/127\.0\.0\.1:\d+ could not be reached/)
  state.issuerIsDown = false
  expect(await call("remote__look")).toBe("seen")

  Object.assign(state, { valid: "expired", serial: 50 })
  expect(await call("remote__look")).toContain("/mcp login remote")
  await command("/mcp login remote")
  expect(await command("/mcp logout remote")).toBe("Signed out of remote.")
  expect(await call("remote__look")).toContain("/mcp login remote")
})

test("a reply that breaks off fails its call without a replay, and a forgotten session is renewed", async () => {
  const { entry, state, close } = await startHttpServer({ guarded: false })
  const { call } = await start({ remote: entry })
  expect(await call("remote__die")).toBe("remote: the connection was lost")
  expect(await call("remote__look")).toBe("seen")
  state.session = "s2"
  expect(await call("remote__look")).toBe("seen")
  expect(state.calls).toEqual(["die", "look", "look"])
  close()
  expect(await call("remote__look")).toMatch(/127\.0\.0\.1:\d+ could not be reached: .*ECONNREFUSED/)
})

test("a call whose connection closes before any answer is not sent again", async () => {
  const { entry, state } = await startHttpServer({ guarded: false })
  const { call } = await start({ remote: entry })
  expect(await call("remote__look")).toBe("seen")
  expect(await call("remote__die", { silently: true })).toContain("could not be reached")
  expect(state.calls).toEqual(["look", "die"])
})

test("headers take their secrets from env_keys, and requests go through the proxy", async () => {
  const { entry, state } = await startHttpServer({ guarded: false })
  const proxy = createServer((incoming, response) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, via: "the proxy" } }
    incoming.pipe(
      request(entry.uri, options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))),
    )
  })
  await once(proxy.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => proxy.close().closeAllConnections())
  const env = { SERVICE_TOKEN: "t0ken", HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` }
  const headers = { Authorization: "Bearer $SERVICE_TOKEN" }
  const { call } = await start({ remote: { ...entry, headers, env_keys: ["SERVICE_TOKEN"] } }, { env })
  expect(await call("remote__look")).toBe("seen")
  expect(state.headers).toMatchObject({ authorization: "Bearer t0ken", via: "the proxy" })
})
