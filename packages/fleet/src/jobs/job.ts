import { isAbsolute } from "node:path"
import type { Refusal, TurnStatus, View } from "@agent/core"
import * as Schema from "effect/Schema"

const [Text, maybe, Struct, Literal] = [Schema.String, Schema.optionalKey, Schema.Struct, Schema.Literal]
const Values = Schema.Record(Text, Text)

export const MAX_JOBS = 10_000

const rule = (holds: (text: string) => boolean, otherwise: string): Schema.Codec<string> =>
  Text.check(Schema.makeFilter((text: string) => holds(text) || otherwise))

/** A token often stands alone in the place of an HTTP user's name. */
function hasCredentials(url: string): boolean {
  const parsed = URL.parse(url)
  return Boolean(parsed?.password || (parsed?.username && parsed.protocol.startsWith("http")))
}

const Task = Schema.Union([
  /** A prompt, or a slash command such as `/review`. */
  Struct({ kind: Literal("prompt"), text: Schema.NonEmptyString }),
  /** `line` is the `/goal` command that sets the goal, or carries it on. */
  Struct({ kind: Literal("goal"), line: Schema.NonEmptyString }),
  /** `files` holds the recipe and all that it needs in base64, by relative path. `main` is one of them. */
  Struct({ kind: Literal("recipe"), files: Values, main: Text, text: maybe(Text) }),
])

const Workspace = Schema.Union([
  Struct({ kind: Literal("folder"), path: rule(isAbsolute, "the folder has to be an absolute path") }),
  Struct({
    kind: Literal("git"),
    url: rule(
      (url) => /^[^-]/.test(url) && !hasCredentials(url),
      "the repository's URL would be stored, so it may hold no credentials: give the workers their own",
    ),
    ref: maybe(rule((ref) => /^[^-+\s:][^\s:]*$/.test(ref), "that is not a branch, a tag or a commit")),
    result: Schema.Literals(["patch", "branch"]),
  }),
])
export type Workspace = typeof Workspace.Type

/** What the jobs of one batch have in common. */
export const JobSpec = Struct({
  task: Task,
  workspace: Workspace,
  /** They count as flags. */
  settings: Schema.JsonObject,
  instructions: maybe(Text),
  /** A job whose files are lost after it has called tools begins again, where otherwise it would fail. */
  startOver: Schema.Boolean,
})
export type JobSpec = typeof JobSpec.Type

export const Submission = Struct({
  /** Chosen by the sender, so that sending it again adds nothing. */
  id: rule((id) => /^[a-z0-9]{8,24}$/.test(id), "an id is 8 to 24 small letters and digits"),
  title: Text,
  spec: JobSpec,
  /** One job for each. */
  params: Schema.Array(Values).check(Schema.isMinLength(1), Schema.isMaxLength(MAX_JOBS)),
})
export type Submission = typeof Submission.Type

/** How a job's work in its session ended. */
export interface Ending {
  readonly status: TurnStatus
  readonly error?: string | undefined
  readonly text?: string | undefined
  /** The answer that fits a recipe's response schema. */
  readonly output?: unknown
  /** What a slash command returned. */
  readonly view?: View | undefined
  readonly refusals?: readonly Refusal[] | undefined
  readonly costUsd?: number | undefined
}

export interface JobOutcome extends Ending {
  readonly branch?: string | undefined
  /** What happened to the job on its way, such as a takeover. */
  readonly notes: readonly string[]
}

/** The files that a job works on. */
export interface Tree {
  readonly path: string
  /** A file that tells this tree from any other at its path. */
  readonly marker: string
  /** The commit that a clone began at. */
  readonly base?: string
}

/** What the next attempt has to know. */
export interface Progress {
  readonly tree?: Tree | undefined
  readonly sessionId?: string | undefined
  readonly ending?: Ending | undefined
  /** How often it has started over. */
  readonly restarts?: number
  readonly notes?: readonly string[]
}

export interface JobReport {
  readonly id: string
  readonly params: Readonly<Record<string, string>>
  readonly sessionId?: string | undefined
  readonly hasPatch: boolean
  /** Absent until the job has ended. */
  readonly outcome?: JobOutcome | undefined
}
