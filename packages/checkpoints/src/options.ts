import type { Environment } from "@agent/config"

export interface CheckpointOptions {
  /** Where snapshots are kept. Projects and processes may share it, if they share their store of sessions too. */
  readonly folder: string
  /** Only used to find git and, for `/diff`, the user's git settings. Left out, it is `process.env`. */
  readonly env?: Environment | undefined
  /** Tools that a command calls to change files. Such a call outside a turn is a point of its own to rewind to. */
  readonly markedTools?: readonly string[] | undefined
  /** The cap on the whole folder, 4 GB unless given. A tree of more than half of it is declined. */
  readonly maxBytes?: number | undefined
}
