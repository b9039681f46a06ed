import { resolve } from "node:path"
import {
  type Access,
  type Content,
  inOrder,
  messageOf,
  type SessionContext,
  ToolResult,
  text,
  type View,
} from "@agent/core"
import { barredPorts } from "./barred.ts"
import { checkStep, opensPage } from "./check-step.ts"
import type { Connection } from "./connection.ts"
import { actingVerdict, acts, describeStep, type Input, stepsOf, TOOL } from "./input.ts"
import type { BrowserOptions } from "./options.ts"
import { present } from "./present.ts"
import { failure, hostOf, type Order, portOf, type Step } from "./protocol/index.ts"

const SIGNED_IN: View = { kind: "text", text: "In your own browser, where you may be signed in." }

/** Runs a session's calls one at a time, and puts each host and file that they touch through the gate. */
export class Driver {
  readonly connection: Connection
  /** What the refs that the model last read stand for. */
  readonly labels = new Map<string, string>()
  readonly #session: SessionContext
  readonly #options: BrowserOptions
  readonly #inOrder = inOrder()

  constructor(session: SessionContext, connection: Connection, options: BrowserOptions) {
    this.#options = options
    this.#session = session
    this.connection = connection
  }

  run(input: Input, signal: AbortSignal): Promise<ToolResult> {
    return this.#inOrder(() => this.#runSteps(stepsOf(input), signal))
  }

  async #runSteps(steps: readonly Step[], signal: AbortSignal): Promise<ToolResult> {
    if (steps.length === 0) throw failure("BAD_INPUT", "batch needs steps")
    steps.forEach(checkStep)
    const content: Content[] = []
    // A host that is allowed once is allowed for the whole call.
    const hosts = new Set<string>()
    for (const [index, step] of steps.entries()) {
      if (steps.length > 1) content.push(text(`Step ${index + 1} of ${steps.length}, ${step.action}:\n`))
      try {
        content.push(...(await this.#runStep(step, hosts, signal)))
      } catch (error) {
        return new ToolResult([...content, text(messageOf(error))], { isError: true })
      }
    }
    return new ToolResult(content)
  }

  async #runStep(step: Step, hosts: Set<string>, signal: AbortSignal): Promise<Content[]> {
    const session = this.#session
    // A rule that allows the tool spares a call the review, and the mode may have changed since.
    const verdict = actingVerdict(session.policy())
    if (acts(step) && verdict.action === "deny") throw failure("PERMISSION_DENIED", verdict.reason)

    const title = `Browser: ${describeStep(step, this.labels)}`
    const refusals: Error[] = []
    async function allows(access: Access, about = title): Promise<boolean> {
      const allowed = await session.authorize(access, { tool: TOOL, title: about, view: SIGNED_IN, signal })
      if (!allowed) refusals.push(failure("PERMISSION_DENIED", `Refused: ${session.judge(access).reason}`))
      return allowed
    }
    const servers = (await this.#options.ownServers?.(session)) ?? []
    const isOwn = (url: string): boolean => barredPorts(hostOf(url), servers).includes(portOf(url))
    async function reaches(url: string, about?: string): Promise<boolean> {
      if (isOwn(url)) {
        refusals.push(failure("PERMISSION_DENIED", "That is the agent's own server, which only the user may use"))
        return false
      }
      const host = hostOf(url)
      if (host && !hosts.has(host) && (await allows({ kind: "network", host }, about))) hosts.add(host)
      return host !== undefined && hosts.has(host)
    }

    const { tabs } = await this.connection.send({ action: "status" }, signal)
    let order: Order = step
    if (opensPage(step) || !step.action.startsWith("tabs_")) {
      const url = (opensPage(step) ? step.url : tabs.find(({ current }) => current)?.url) ?? ""
      const host = hostOf(url)
      if (!host) throw failure("NO_PAGE", "This session has no web page open")
      if (!(await reaches(url))) throw refusals[0]
      order = { ...order, host, barredPorts: barredPorts(host, servers) }
    }
    if (step.action === "upload_file") {
      const path = resolve(session.cwd, step.path ?? "")
      if (!(await allows({ kind: "read", path }))) throw refusals[0]
      order = { ...order, file: await (await import("./upload.ts")).readUpload(path) }
    }

    let readOn = order.host
    const reply = await this.connection
      .send(order, signal, ({ url, into }) => {
        if (into) readOn = hostOf(url)
        return reaches(url, into ? `${title}, a frame of ${url}` : `Browser: go on to ${url.slice(0, 500)}`)
      })
      .catch((error: unknown) => Promise.reject(refusals[0] ?? error))
    if (refusals[0]) throw new Error(`The page was stopped from going on to another host. ${refusals[0].message}`)

    if (step.action === "read_page" && step.frame === undefined) this.labels.clear()
    if (step.action === "read_page" || step.action === "find") {
      for (const [, ref = "", label] of reply.text?.matchAll(/^(ref_\d+) (\S+ "(?:[^"\\]|\\.)*")/gm) ?? []) {
        this.labels.set(ref, `${label} on ${readOn}`)
      }
    }
    const mayRead = (url: string): boolean => {
      const host = hostOf(url)
      if (isOwn(url)) return false
      return host !== undefined && (hosts.has(host) || session.judge({ kind: "network", host }).action === "allow")
    }
    const image: Content[] = reply.image ? [{ type: "image", mimeType: "image/jpeg", data: reply.image }] : []
    return [text(`${present(step, reply, mayRead)}\n`), ...image]
  }
}
