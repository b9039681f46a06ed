import type { JsonObject, Tool } from "@agent/core"
import { Server } from "@modelcontextprotocol/sdk/server/index.js"
import * as mcp from "@modelcontextprotocol/sdk/types.js"
import type { ConnectedExtension } from "../connect.ts"
import { offers, timeoutMsOf, toolNameOf } from "../entries/terms.ts"
import { type Call, callRunner, type OpenSession, sendProgress } from "./calls.ts"

/** Hands requests to another server, and its answers back unchanged. A tool call passes the gate first. */
export async function passThroughServer(
  info: mcp.Implementation,
  { client, entry }: ConnectedExtension,
  open: OpenSession,
): Promise<Server> {
  const isAvailable = (name: unknown): boolean => offers(entry, String(name))
  const ruleName = (name: unknown): string => toolNameOf(info.name, String(name))
  const readOnly = new Set<string>()
  // Only the gate's answer waits its turn. The calls themselves run side by side.
  const standIn = (name: string): Tool => ({
    name,
    description: "",
    readOnly: readOnly.has(name),
    preview: (input) => ({ kind: "code", language: "json", text: JSON.stringify(input, null, 2) }),
    run: () => "Passed on to the server.",
  })
  const session = await open({ name: "served", findTool: standIn })
  const server = new Server(info, {
    capabilities: client.getServerCapabilities(),
    instructions: client.getInstructions(),
  })
  const admit = callRunner(server, session)

  function forward({ method, params }: mcp.Request, call: Call): Promise<mcp.Result> {
    const options = { signal: call.signal, timeout: timeoutMsOf(entry), resetTimeoutOnProgress: true }
    return client
      .request({ method, params }, mcp.ResultSchema, { ...options, onprogress: (made) => sendProgress(call, made) })
      .catch((error: Error) => {
        // The SDK on each side would put the code in front of the message.
        throw Object.assign(error, { message: error.message.replace(/^MCP error -?\d+: /, "") })
      })
  }

  server.removeRequestHandler("logging/setLevel")
  server.fallbackRequestHandler = async (request, call) => {
    if (request.method === "tools/call") {
      const { name, arguments: input = {} } = request.params ?? {}
      if (!isAvailable(name)) throw new mcp.McpError(mcp.ErrorCode.InvalidParams, `There is no tool "${name}".`)
      const { content, isError } = await admit(ruleName(name), input as JsonObject, call)
      if (isError) return { content, isError }
    }
    const result = await forward(request, call)
    if (request.method !== "tools/list") return result
    const tools = (result as mcp.ListToolsResult).tools.filter(({ name }) => isAvailable(name))
    for (const { name, annotations } of tools)
      readOnly[annotations?.readOnlyHint === true ? "add" : "delete"](ruleName(name))
    return { ...result, tools }
  }

  for (const method of ["notifications/message", "notifications/tools/list_changed"])
    client.removeNotificationHandler(method)
  client.fallbackNotificationHandler = async (notification) => {
    // A client that has not introduced itself yet expects none.
    if (server.getClientVersion()) await server.notification(notification)
  }
  return server
}
