import { execFile } from "node:child_process"
import type { Environment } from "@agent/config"
import { systemPath } from "@agent/config/process"
import type { Reach } from "./files/reach.ts"
import type { GitSetting } from "./git/settings.ts"
import type { Refusals } from "./hints.ts"
import type { Network } from "./network.ts"

/** A program that runs the words after its own. */
export type Wrapper = readonly [string, ...string[]]

/** The walls around one command. */
export interface Enclosure {
  readonly wrapper: Wrapper
  readonly hidden: readonly string[]
  readonly gitSettings: readonly GitSetting[]
  /** Where the command finds its temporary folder, and its cache if it has one. */
  readonly temporary: string
  readonly cache: string | undefined
  /** Call it once the command has ended. */
  release?(): void
}

/** Runs helpers of ours that handle files which commands control. */
export interface Helpers {
  /** No command can change it. */
  readonly folder: string
  readonly isOpen: boolean
  run(argv: readonly string[], writable?: readonly string[]): Promise<string>
}

/** One way of making the system enforce a command's reach. It lasts for a session. */
export interface Backend {
  readonly helpers: Helpers
  readonly network: Network
  readonly refusals: Refusals
  enclose(reach: Reach, cache: string | undefined): Promise<Enclosure>
  close(): Promise<void>
}

export type OpenBackend = (env: Environment, workspace: readonly string[]) => Promise<Backend>

export function runHelper([file, ...words]: Wrapper, argv: readonly string[]): Promise<string> {
  const options = { cwd: "/", env: { PATH: systemPath }, maxBuffer: 256_000_000, timeout: 60_000 }
  return new Promise((resolve, reject) => {
    execFile(file, [...words, ...argv], options, (error, output, complaint) =>
      error ? reject(new Error(complaint.trim() || `${argv[0]} failed in the sandbox`)) : resolve(output),
    ).stdin?.end()
  })
}
