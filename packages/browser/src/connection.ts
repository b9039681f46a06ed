import { basename } from "node:path"
import type { FeatureOptions } from "@agent/config"
import type { SessionContext } from "@agent/core"
import * as Schema from "effect/Schema"
import { Link } from "./link.ts"
import {
  type AgentHello,
  type Departure,
  failure,
  hostOf,
  type Order,
  type Reply,
  type TabInfo,
} from "./protocol/index.ts"
import { readToken } from "./token.ts"

const DEFAULT_PORT = 18_795
const CONNECT_MS = 10_000
const ANSWER_MS = 60_000

type MayDepart = (departure: Departure) => Promise<boolean>

const isDeparture = Schema.is(Schema.Struct({ url: Schema.String, into: Schema.optionalKey(Schema.Literal("frame")) }))
const isReply = Schema.is(
  Schema.Struct({
    text: Schema.optionalKey(Schema.String),
    image: Schema.optionalKey(Schema.String),
    tabs: Schema.Array(
      Schema.Struct({ id: Schema.Int, url: Schema.String, title: Schema.String, current: Schema.Boolean }),
    ),
  }),
)

/** A session's orders to the extension, and its place in the sidebar. */
export class Connection {
  readonly link: Link
  readonly port: number
  /** As of the last reply. */
  tabs: readonly TabInfo[] = []
  readonly #session: SessionContext
  readonly #options: FeatureOptions
  /** Set while an order runs. */
  #mayDepart: MayDepart | undefined

  constructor(session: SessionContext, options: FeatureOptions) {
    this.#session = session
    this.#options = options
    this.port = options.settings.browser_port ?? DEFAULT_PORT
    const { id, cwd } = session
    const hello: AgentHello = { key: `${id} ${session.info().createdAt}`, label: id, folder: basename(cwd) }
    this.link = new Link({
      port: this.port,
      hello,
      token: () => readToken(options.paths),
      answer: async (request) => (isDeparture(request) && (await this.#mayDepart?.(request))) === true,
      onChange: () => this.#draw(),
    })
    this.#draw()
  }

  /** `mayDepart` is asked before the page goes on to another host. */
  async send(order: Order, signal: AbortSignal, mayDepart?: MayDepart): Promise<Reply> {
    if (!(await readToken(this.#options.paths))) {
      throw failure("BROWSER_PROVIDER_UNAVAILABLE", "No browser has been paired yet")
    }
    const channel = await this.link.connected(CONNECT_MS, signal)
    signal.throwIfAborted()
    if (!channel) throw failure("BROWSER_PROVIDER_UNAVAILABLE", this.link.status)

    const ended = Promise.withResolvers<never>()
    const end = (error: unknown): void => {
      ended.reject(error)
      channel.request({ action: "status" }).catch(() => undefined)
    }
    const onAbort = (): void => end(new Error("Cancelled. The browser may have acted already."))
    let questions = 0
    // The time that the user takes over a question is not the browser's.
    const deadline = setInterval(() => questions || end(failure("TIMEOUT", "The page does not respond")), ANSWER_MS)
    this.#mayDepart = async (departure) => {
      questions += 1
      const allowed = await mayDepart?.(departure).catch(() => false)
      questions -= 1
      deadline.refresh()
      return allowed === true
    }
    signal.addEventListener("abort", onAbort)
    try {
      const reply = await Promise.race([channel.request(order), ended.promise])
      if (!isReply(reply)) {
        channel.close("malformed")
        throw failure("BROWSER_PROVIDER_UNAVAILABLE", "The connection was lost, and the browser may have acted already")
      }
      this.tabs = reply.tabs
      this.#draw()
      return reply
    } finally {
      clearInterval(deadline)
      signal.removeEventListener("abort", onAbort)
      this.#mayDepart = undefined
    }
  }

  async close(): Promise<void> {
    await this.link.close()
    this.#session.sidebar("browser", undefined)
  }

  #draw(): void {
    const { status, channel } = this.link
    const tabs = (channel ? this.tabs : []).map(({ url, current }) => ({
      text: hostOf(url) ?? "Empty tab",
      status: current ? ("active" as const) : ("pending" as const),
    }))
    const items = [{ text: status, status: channel ? ("done" as const) : ("pending" as const) }, ...tabs]
    this.#session.sidebar("browser", { kind: "list", title: "Browser", items })
  }
}
