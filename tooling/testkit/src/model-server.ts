import { onTestFinished } from "vitest"
import { type ModelServer, serveModel } from "./model-server/server.ts"

export type { Frame, ScriptedCall } from "./model-server/frames.ts"
export type { Format, ReceivedRequest } from "./model-server/request.ts"
export {
  type Answer,
  encodeFrame,
  type ModelServer,
  type ModelServerOptions,
  type Step,
} from "./model-server/server.ts"

/** A scripted model that closes when the current test ends. */
export async function startModelServer(...script: Parameters<typeof serveModel>): Promise<ModelServer> {
  const server = await serveModel(...script)
  onTestFinished(server.close)
  return server
}
