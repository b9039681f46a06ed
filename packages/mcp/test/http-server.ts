import { once } from "node:events"
import { createServer } from "node:http"
import { text } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/** An MCP server that is also its own OAuth issuer, whose refresh tokens work once. */
export async function startHttpServer({ guarded = true } = {}) {
  const state = { serial: 0, valid: "", refreshes: 0, issuerIsDown: false, session: "s1", calls: [], headers: {} }
  const issue = () => {
    state.valid = `access-${++state.serial}`
    return { access_token: state.valid, refresh_token: `refresh-${state.serial}`, token_type: "Bearer" }
  }
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, origin)
    const body = await text(request)
    const json = (value, status = 200, headers = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value))
    if (pathname === "/register") return json({ ...JSON.parse(body), client_id: "client" }, 201)
    if (pathname === "/authorize")
      return json({}, 302, {
        location: `${searchParams.get("redirect_uri")}?code=c&state=${searchParams.get("state")}`,
      })
    if (pathname === "/token") {
      const refreshToken = new URLSearchParams(body).get("refresh_token")
      if (state.issuerIsDown) return response.destroy()
      if (refreshToken) state.refreshes++
      return !refreshToken || refreshToken === `refresh-${state.serial}`
        ? json(issue())
        : json({ error: "invalid_grant" }, 400)
    }
    if (pathname !== "/mcp") return json({}, 404)
    state.headers = request.headers
    if (guarded && request.headers.authorization !== `Bearer ${state.valid}`) return json({}, 401)
    if (request.method !== "POST") return json({}, 405)

    const { id, method, params } = JSON.parse(body)
    const reply = (result) => json({ jsonrpc: "2.0", id, result }, 200, { "mcp-session-id": state.session })
    if (method === "initialize")
      return reply({ ...params, capabilities: { tools: {} }, serverInfo: { name: "test", version: "1" } })
    if (request.headers["mcp-session-id"] !== state.session) return json({}, 404)
    if (id === undefined) return json({}, 202)
    if (method === "tools/list")
      return reply({ tools: ["look", "die"].map((name) => ({ name, annotations: { readOnlyHint: true } })) })
    state.calls.push(params.name)
    if (params.arguments?.silently) return response.destroy()
    if (params.name === "look") return reply({ content: [{ type: "text", text: "seen" }] })
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": working\n\n", () => response.destroy())
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const origin = `http://127.0.0.1:${server.address().port}`
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  return { state, origin, close, entry: { type: "streamable_http", uri: `${origin}/mcp` } }
}

/** Opens the address of a sign-in when it is shown. */
export function browser({ title, text }) {
  if (title?.startsWith("Sign in")) fetch(text.split("\n")[0]).catch(() => {})
}
