import { existsSync } from "node:fs"
import { join } from "node:path"
import type { FeatureOptions } from "@agent/config"
import type { Feature } from "@agent/core"
import type { Connections } from "./connections.ts"

const USAGE = "[list | SERVICE [ANSWER…] [--env] [--paste] | disconnect SERVICE]"

/** `/integrations`, and the tools of each service that is connected. */
export function integrations(options: FeatureOptions): Feature {
  // An empty folder, made when a service is first connected. Until then, a turn costs one `stat` and loads nothing.
  const marker = join(options.paths.data, "integrations")
  return () => {
    let opening: Promise<Connections> | undefined
    function open(): Promise<Connections> {
      opening ??= import("./connections.ts").then(({ Connections }) => new Connections(options, marker))
      return opening
    }
    const inUse = (): boolean => existsSync(marker)
    return {
      name: "integrations",
      commands: [
        {
          name: "integrations",
          description: "Connect a service, such as Linear or Google Workspace",
          usage: USAGE,
          secret: true,
          run: async (args, context) =>
            (await import("./command/index.ts")).integrationsCommand(args, USAGE, await open(), context),
        },
      ],
      prompt: async () => (inUse() ? (await open()).listing() : undefined),
      findTool: async (name) => (inUse() ? (await open()).findTool(name) : undefined),
    }
  }
}
