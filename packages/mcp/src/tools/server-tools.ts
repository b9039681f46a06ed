import {
  type InputSchema,
  type Json,
  type JsonObject,
  shorten,
  type Tool,
  type ToolContext,
  ToolResult,
} from "@agent/core"
import { toolNameOf } from "../entries/terms.ts"
import { freeName } from "../entries/typed.ts"
import type { LiveServer } from "../live-server.ts"
import { blocksOf, type Overflow, toContent } from "./results.ts"

export interface ToolSettings {
  /** The user named the server in this session, so `auto` mode runs its tools unasked. */
  readonly isRequested: boolean
  overflow(): Overflow
}

const RESOURCE_TOOL = "read_resource"

const objectOr = (value: Json | undefined, otherwise: JsonObject = {}): JsonObject =>
  value?.constructor === Object ? (value as JsonObject) : otherwise

/** The server is the judge of its arguments: a schema that our validator cannot read must not cost the tool. */
function requiring({ required }: JsonObject): InputSchema<JsonObject> {
  return {
    "~standard": {
      version: 1,
      vendor: "agent",
      validate(input: unknown) {
        const value = input as JsonObject
        const missing = Array.isArray(required) ? required.filter((name) => !Object.hasOwn(value, name)) : []
        return missing.length > 0 ? { issues: missing.map((name) => ({ message: `${name} is missing` })) } : { value }
      },
    },
  }
}

function titleOf(name: string, input: JsonObject): string {
  const values = Object.entries(input).map(([key, value]) => `${key}=${JSON.stringify(value)}`)
  return shorten([name, ...values].join(" "), 120)
}

function serverTool(server: LiveServer, name: string, listed: JsonObject, settings: ToolSettings): Tool<JsonObject> {
  const parameters = objectOr(listed.inputSchema, { type: "object" })
  const readOnly = objectOr(listed.annotations).readOnlyHint === true
  const task = objectOr(listed.execution).taskSupport === "required" && { task: {} }
  return {
    name,
    description: String(listed.description ?? listed.title ?? ""),
    input: requiring(parameters),
    parameters,
    onDemand: true,
    readOnly,
    needsApproval: !readOnly && !settings.isRequested,
    title: (input) => titleOf(name, input),
    preview: (input) => ({ kind: "code", language: "json", text: JSON.stringify(input, null, 2) }),
    async run(input, { signal, progress }) {
      const explain = (text: string): string =>
        text.includes("-32602") ? `Its input schema: ${JSON.stringify(parameters)}` : ""
      const result = await server
        .use((connection) =>
          connection.request(
            "tools/call",
            { name: String(listed.name), arguments: input },
            {
              signal,
              ...task,
              onprogress: ({ progress: done, total, message }) =>
                progress(`${[total ? `${done}/${total}` : done, message].join(" ").trim()}\n`),
            },
          ),
        )
        .catch(({ message }: Error): JsonObject => ({ isError: true, content: [{ type: "text", text: message }] }))
      const isError = result.isError === true
      const advice = isError ? explain(JSON.stringify(result.content ?? "")) : ""
      const blocks = [...blocksOf(result), ...(advice ? [{ type: "text", text: advice }] : [])]
      return new ToolResult(toContent(blocks, settings.overflow()), { isError })
    },
  }
}

function resourceTool(server: LiveServer, name: string, settings: ToolSettings): Tool<JsonObject> {
  const blocks = ({ uri }: JsonObject, { signal }: ToolContext): Promise<Json[]> =>
    server.use(async (connection) => {
      if (uri) {
        const { contents } = await connection.request("resources/read", { uri }, { signal })
        return [contents ?? []].flat().map((resource) => ({ type: "resource", resource }))
      }
      const resources = await connection.list("resources/list", "resources", { signal })
      // Many servers have no templates, and say so with an error.
      const templates = await connection
        .list("resources/templates/list", "resourceTemplates", { signal })
        .catch(() => [])
      return [...resources, ...templates].map((item) => ({
        ...item,
        type: "resource_link",
        uri: item.uri ?? item.uriTemplate ?? "",
      }))
    })
  return {
    name,
    description: "Read a resource by its uri, or list them with {}.",
    input: { type: "object", properties: { uri: { type: "string" } } },
    onDemand: true,
    readOnly: true,
    kind: "read",
    title: (input) => titleOf(name, input),
    run: async (input, context) => new ToolResult(toContent(await blocks(input, context), settings.overflow())),
  }
}

export function serverTools(
  server: LiveServer,
  isAvailable: (name: string) => boolean,
  settings: ToolSettings,
): Tool[] {
  const taken = new Set<string>()
  function nameFor(own: string): string {
    // Rules take no notice of case.
    const name = freeName(toolNameOf(server.key, own), (candidate) => taken.has(candidate.toLowerCase()))
    taken.add(name.toLowerCase())
    return name
  }
  const listed = new Map(server.tools.map((tool) => [tool.name, tool]))
  const tools = [...listed].flatMap(([own, tool]) =>
    typeof own === "string" && isAvailable(own) ? [serverTool(server, nameFor(own), tool, settings)] : [],
  )
  const hasResources = server.connection?.client.getServerCapabilities()?.resources && isAvailable(RESOURCE_TOOL)
  return hasResources ? [...tools, resourceTool(server, nameFor(RESOURCE_TOOL), settings)] : tools
}
