import { type AgentHello, Channel, failure, type Order, type Outcome, type Reply } from "@agent/browser/protocol"
import { readChoices, type SessionStatus } from "../stored.ts"
import { perform } from "./actions.ts"
import { Group } from "./group.ts"
import { type Running, Tab } from "./tab.ts"

/** One session of the agent: its connection, its tab group, and the tabs that the debugger is attached to. */
export class Session {
  readonly channel: Channel
  readonly attached = new Map<number, Tab>()
  /** Undefined until the agent has proved that it has the token. */
  status: SessionStatus | undefined
  readonly #hello: Promise<AgentHello | undefined>
  readonly #onChange: () => void
  #running = new AbortController()

  constructor(socket: WebSocket, token: string, onChange: () => void) {
    this.#onChange = onChange
    const hello = { browser: /Chrome\/\d+/.exec(navigator.userAgent)?.[0].replace("/", " ") ?? "the browser" }
    const answer = (order: unknown): Promise<Reply> => this.#answer(order as Order)
    this.channel = new Channel(socket, { side: "extension", token, hello, answer })
    this.#hello = this.channel.opened as Promise<AgentHello | undefined>
    void this.#report("Connected")
  }

  /** Stops the running order and lets go of the tabs. They stay open, since they may hold the user's work. */
  release(): void {
    this.#running.abort(failure("PERMISSION_DENIED", "The user has paused the extension"))
    for (const tab of this.attached.values()) void tab.detach()
  }

  async #report(activity: string): Promise<void> {
    const hello = await this.#hello
    this.status = hello && { label: hello.label, folder: hello.folder, activity }
    this.#onChange()
  }

  async #answer(order: Order): Promise<Reply> {
    this.#running.abort()
    this.#running = new AbortController()
    const { signal } = this.#running
    if ((await readChoices()).paused) throw failure("PERMISSION_DENIED", "The user has paused the extension")
    const group = await Group.of((await this.#hello) as AgentHello)
    if (order.action === "status") return { tabs: await group.list() }

    void this.#report(order.host ? `${order.action} on ${order.host}` : order.action)
    try {
      const outcome = await this.#carryOut(order, group, signal)
      return { ...outcome, tabs: await group.list() }
    } finally {
      await group.save()
    }
  }

  async #carryOut(order: Order, group: Group, signal: AbortSignal): Promise<Outcome> {
    const { action } = order
    if (action === "tabs_list") return {}
    const isNew = action === "tabs_create" || (action === "navigate" && (await group.list()).length === 0)
    const { id, groupId } = isNew ? await group.create() : await group.member(order.tab)
    if (action === "tabs_close") return chrome.tabs.remove(id).then(() => ({}))
    group.state.current = id
    if (action === "tabs_context") return {}

    signal.throwIfAborted()
    const tab = this.attached.get(id) ?? new Tab(id, groupId, this.attached)
    const mayDepart: Running["mayDepart"] = async (url, into) => (await this.channel.request({ url, into })) === true
    return tab.during({ order, signal, mayDepart, refs: group.state }, () => perform(tab, order, signal))
  }
}
