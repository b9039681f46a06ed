import { join } from "node:path"
import { checkpoints } from "@agent/checkpoints"
import type { FeatureOptions } from "@agent/config"
import type { Feature } from "@agent/core"
import { auditLog } from "@agent/permissions"
import { APPLY_TOOL } from "./copies.ts"

// A session and its subagents keep their records in the same folders.

/** A run that stores no session cannot see what the stored ones need, so it makes room in a folder of its own. */
export const snapshots = ({ env, paths, stored }: FeatureOptions): Feature =>
  checkpoints({ folder: join(paths.data, "checkpoints", stored ? "" : "unstored"), env, markedTools: [APPLY_TOOL] })

export const activity = ({ paths }: FeatureOptions): Feature => auditLog(join(paths.state, "audit"))
