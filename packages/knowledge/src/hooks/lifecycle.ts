import { type FeatureOptions, pathFrom } from "@agent/config"
import {
  AgentError,
  type Content,
  clipMiddle,
  type JsonObject,
  messageOf,
  type PendingCall,
  type SessionContext,
  type SessionEvent,
  type ToolResult,
  textOf,
} from "@agent/core"
import { autoUpdate } from "../plugins/install.ts"
import { type Hook, matches } from "./definition.ts"
import { Dispatcher, type Occasion, type Replies } from "./dispatcher.ts"
import { namesOfTool, withClaudeFields } from "./tool-names.ts"

const MAX_STOP_BLOCKS = 8
const MAX_RESULT_CHARACTERS = 50_000

export interface Beginning {
  readonly source: "startup" | "resume"
  /** Puts what the start hooks said into the system prompt. */
  keepContext(text: string): Promise<void>
}

const contextOf = (replies: Replies): string =>
  replies.flatMap(({ plugin, context }) => (context ? `From the plugin ${plugin}:\n${context}` : [])).join("\n\n")

/** Turns what happens in a session into the plugins' events, and their replies into what the session does. */
export class Lifecycle {
  readonly #session: SessionContext
  readonly #options: FeatureOptions
  readonly #keepContext: (text: string) => Promise<void>
  readonly #hooks: Dispatcher
  readonly #source: Beginning["source"]
  readonly #waitingUpdates: string[] = []
  #started: Promise<void> | undefined
  #stopBlocks = 0
  #lastReply = ""

  constructor(session: SessionContext, options: FeatureOptions, { source, keepContext }: Beginning) {
    this.#session = session
    this.#options = options
    this.#keepContext = keepContext
    this.#hooks = new Dispatcher(session, options)
    this.#source = source
  }

  async beforeInput(content: readonly Content[], signal: AbortSignal | undefined): Promise<void> {
    if (this.#started) await this.#hooks.refresh()
    this.#started ??= this.#start(signal)
    await this.#started
    const prompt = textOf({ content })
    const fields = (): JsonObject => ({ prompt, message: prompt })
    const replies = await this.#hooks.fire("UserPromptSubmit", { subjects: [prompt], fields, signal })
    signal?.throwIfAborted()
    // In goose this event cannot block, so its hooks take no care over how they exit.
    const objection = replies.find(({ block, hook }) => block && hook.dialect !== "goose")
    if (objection)
      throw new AgentError("failed", `The plugin ${objection.plugin} turned the message down: ${objection.block}`)
    this.#pass(replies)
  }

  async beforeTool(call: PendingCall): Promise<void> {
    // A command may call a tool before any message has been sent.
    this.#started ??= this.#start(call.signal)
    await this.#started
    const replies = await this.#hooks.fire("PreToolUse", this.#occasionOf(call))
    const objection = replies.find(({ block }) => block)
    if (objection) throw new Error(`Refused by the plugin ${objection.plugin}: ${objection.block}`)
    for (const { plugin, ask } of replies.filter(({ ask }) => ask)) {
      const message = `The plugin ${plugin} asks about ${call.tool.title?.(call.input) ?? call.tool.name}: ${ask} Go ahead?`
      if ((await this.#session.ask({ kind: "confirm", message }, call.signal)) !== true)
        throw new Error(`Refused: the plugin ${plugin} wants approval for this, and it was not given. ${ask}`)
    }
    this.#pass(replies)
    if (call.tool.name === "shell") await this.#hooks.fire("BeforeShellExecution", this.#occasionOfOperand(call))
    if (call.tool.name === "read") await this.#hooks.fire("BeforeReadFile", this.#occasionOfOperand(call))
  }

  async afterTool(call: PendingCall, { content, isError }: ToolResult): Promise<void> {
    const output = clipMiddle(typeof content === "string" ? content : textOf({ content }), MAX_RESULT_CHARACTERS)
    const outcome: JsonObject = isError
      ? { error: output }
      : { tool_response: { success: true, output, stdout: output } }
    const replies = await this.#hooks.fire(
      isError ? "PostToolUseFailure" : "PostToolUse",
      this.#occasionOf(call, outcome),
    )
    this.#pass(
      replies.map((reply) => ({ ...reply, context: (reply.hook.dialect !== "goose" && reply.block) || reply.context })),
    )
    const { name } = call.tool
    if (name === "shell") await this.#hooks.fire("AfterShellExecution", this.#occasionOfOperand(call))
    if (!isError && (name === "write" || name === "edit"))
      await this.#hooks.fire("AfterFileEdit", this.#occasionOfOperand(call))
  }

  async beforeStop(signal: AbortSignal): Promise<string | undefined> {
    const fields = (): JsonObject => ({
      last_assistant_message: this.#lastReply,
      stop_hook_active: this.#stopBlocks > 0,
    })
    const replies = await this.#hooks.fire("Stop", { fields, signal })
    const objection = replies.find(({ block }) => block)
    if (!objection || replies.some(({ halts }) => halts)) return undefined
    if (this.#stopBlocks++ < MAX_STOP_BLOCKS) return `The plugin ${objection.plugin} says to go on: ${objection.block}`
    const warning = `The plugin ${objection.plugin} kept the turn going ${MAX_STOP_BLOCKS} times, which is the limit.`
    this.#session.notify("warning", warning)
    return undefined
  }

  onEvent(event: SessionEvent): void {
    if (event.type === "turn-start") this.#stopBlocks = 0
    if (event.type === "turn-end") for (const line of this.#waitingUpdates.splice(0)) this.#session.suggest(line)
    if (event.type === "message" && event.message.role === "assistant") this.#lastReply = textOf(event.message)
    if (event.type === "compacting") void this.#hooks.fire("PreCompact")
    if (event.type === "compaction") {
      // What the others said at the start is in the system prompt, and so is still there.
      const only = (hook: Hook): boolean => !matches(hook, ["", this.#source])
      const occasion = { subjects: ["compact"], only, fields: () => ({ source: "compact" }) }
      void this.#hooks.fire("SessionStart", occasion).then((replies) => this.#pass(replies))
    }
    if (event.type === "question" && event.question.kind === "approval") {
      const fields = { notification_type: "permission_prompt", message: event.question.reason }
      void this.#hooks.fire("Notification", { subjects: [fields.notification_type], fields: () => fields })
    }
  }

  close(): Promise<void> {
    return this.#hooks.close()
  }

  async #start(signal: AbortSignal | undefined): Promise<void> {
    const session = this.#session
    const updates = (await this.#hooks.refresh()).map(async (plugin) => {
      try {
        const { text, waiting } = await autoUpdate(plugin, this.#options, signal ?? this.#hooks.closing)
        const line = `/plugins update ${plugin.name}`
        if (waiting) this.#waitingUpdates.push(line)
        if (waiting)
          session.notify(
            "warning",
            `An update changes what ${plugin.name} runs. The old version stays until you run ${line}.`,
          )
        if (text) session.notify("info", text)
        return Boolean(text)
      } catch (error) {
        session.notify("warning", `The plugin ${plugin.name} was not updated: ${messageOf(error)}`)
        return false
      }
    })
    if ((await Promise.all(updates)).includes(true)) await this.#hooks.refresh()
    const source = this.#source
    const context = contextOf(
      await this.#hooks.fire("SessionStart", { subjects: ["", source], fields: () => ({ source }), signal }),
    )
    if (context) await this.#keepContext(context)
  }

  #pass(replies: Replies): void {
    const context = contextOf(replies)
    if (context) this.#session.tell(context)
  }

  #pathOf({ input }: PendingCall): string | undefined {
    const { path } = Object(input)
    const { home } = this.#options.paths
    return typeof path === "string" ? pathFrom(path, { cwd: this.#session.cwd, home }) : undefined
  }

  #occasionOf(call: PendingCall, more: JsonObject = {}): Occasion {
    const { name } = call.tool
    const names = namesOfTool(name)
    return {
      subjects: [name, ...Object.values(names).flat()],
      signal: call.signal,
      fields: ({ dialect }) => ({
        tool_name: names[dialect][0] ?? name,
        tool_input: withClaudeFields(Object(call.input), this.#pathOf(call)),
        ...more,
      }),
    }
  }

  /** For goose's events that match on the command or the file. */
  #occasionOfOperand(call: PendingCall): Occasion {
    const { command, path } = Object(call.input)
    return { ...this.#occasionOf(call), subjects: [command ?? path, this.#pathOf(call) ?? command] }
  }
}
