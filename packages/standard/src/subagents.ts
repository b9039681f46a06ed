import { type FeatureOptions, readExtensions, reloadSettings } from "@agent/config"
import type { Feature, SubagentSource } from "@agent/core"
import { type Checkout, subagents as delegation } from "@agent/subagents"
import { webTools } from "@agent/web"
import { isInCopy } from "@agent/worktrees/folder"
import { coding } from "./coding.ts"
import { subagentExtensions } from "./extensions.ts"
import { modelFlags, modelSource } from "./model.ts"
import { activity, snapshots } from "./records.ts"
import { telemetry } from "./telemetry.ts"

/** Subagents, with worktrees handed in. */
export function subagents(options: FeatureOptions): Feature {
  async function openCheckout(cwd: string): Promise<Checkout> {
    const { leaveWorktree, newWorktreeName, openWorktree } = await import("@agent/worktrees")
    const worktree = await openWorktree({ cwd, env: options.env, name: `sub-${newWorktreeName()}` })
    return { ...worktree, leave: async () => (await leaveWorktree(worktree, { remove: true })).unsaved }
  }
  return delegation(options, { openCheckout })
}

/** A copy is thrown away, so it needs no snapshots. The name keeps the parent's checkpoints from standing in. */
const NO_SNAPSHOTS: Feature = { name: "checkpoints" }

/** The parent's audit log already has a subagent's model calls and decisions. */
function toolsOnly(feature: Feature): Feature {
  return (session) => {
    const audit = typeof feature === "function" ? feature(session) : feature
    return {
      ...audit,
      onEvent(event) {
        if (
          event.type === "tool-start" ||
          event.type === "tool-end" ||
          (event.type === "message" && event.message.role === "tool")
        )
          audit.onEvent?.(event)
      },
    }
  }
}

/** A subagent has file, shell and web tools of its own, and uses the parent's skills and MCP servers. */
export function subagentSource(options: FeatureOptions): SubagentSource {
  return async (request, parent) => {
    const elsewhere = request.cwd !== parent.cwd
    const { model: _model, ...flags } = options.flags
    const chosen = request.provider || request.model ? await modelFlags(request, parent) : undefined
    const own = request.extras?.extensions
    return {
      model: chosen && modelSource({ ...options, flags: { ...flags, ...chosen } }),
      features: [
        ...coding(options),
        ...(elsewhere
          ? [isInCopy(options.loaded.project.identity, request.cwd) ? NO_SNAPSHOTS : snapshots(options)]
          : []),
        toolsOnly(activity(options)),
        webTools(options),
        telemetry(options),
        ...(own ? [subagentExtensions(options, readExtensions(own).extensions)] : []),
      ],
      lent: ["skills", "extensions"],
      ignoreFiles: elsewhere ? (await reloadSettings(options, request.cwd)).ignoreFiles : undefined,
    }
  }
}
