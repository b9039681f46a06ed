import { type Feature, inOrder, tool } from "@agent/core"
import type { Targets } from "./actions.ts"
import { type ArtifactInput, artifactInput } from "./input.ts"

const actions = (): Promise<typeof import("./actions.ts")> => import("./actions.ts")

/** The `artifact` tool and `/artifacts`. */
export function artifacts(): Feature {
  const targets: Targets = new WeakMap()
  /** The engine orders only calls that touch files, and a reply may update an artifact and then read it. */
  const inTurn = inOrder()
  const artifact = tool<ArtifactInput>({
    name: "artifact",
    description:
      "Versioned outputs for the user's gallery. They outlast the session: reports, pages, diagrams, data. The project's own files do not belong here.",
    input: artifactInput,
    onDemand: true,
    title: ({ action, title, id, search }) =>
      `Artifact: ${action} ${(title ?? id ?? search ?? "").slice(0, 80)}`.trim(),
    footprint: async (input, context) => (await actions()).footprintOf(input, context, targets),
    preview: async (input, { session }) => ({ kind: "text", text: await (await actions()).describe(input, session) }),
    run: (input, context) => inTurn(async () => (await actions()).act(input, context, targets)),
  })
  return {
    name: "artifacts",
    tools: [artifact],
    commands: [
      {
        name: "artifacts",
        usage:
          "[list | search <words> | show|versions|pin|unpin|promote <id> | export <id> <place> | delete <id>] [--yes]",
        description: "Browse, search and export what the agent has saved",
        duringTurn: true,
        run: async (args, context) => (await import("./command.ts")).artifactsCommand(args, context),
      },
    ],
  }
}
