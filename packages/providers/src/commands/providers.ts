import { AgentError, type Choice, type CommandResult, ifAnswered } from "@agent/core"
import type { Status } from "../status.ts"
import { remove } from "./accounts.ts"
import { addServer } from "./add-server.ts"
import { type Desk, statusNamed } from "./desk.ts"
import { answersIn, setUp } from "./set-up.ts"
import { useProvider } from "./switch.ts"

type Outcome = Promise<CommandResult | string>

const choiceOf = ({ id, name, summary }: Status): Choice => ({ value: id, label: name, detail: summary })
const setUpFirst = (statuses: readonly Status[]): Status[] =>
  statuses.toSorted((a, b) => Number(b.isSetUp) - Number(a.isSetUp))

async function configure(desk: Desk, status: Status): Outcome {
  const { vendor } = status
  if (!vendor) return status.isSetUp ? useProvider(desk, status, desk.flags.default) : { next: "/setup local" }
  if (vendor.signing?.storedAs) return (await import("./chatgpt.ts")).signInToChatGpt(desk)
  return setUp(desk, vendor, answersIn(desk, vendor, desk.words.slice(1)))
}

async function manage(desk: Desk, status: Status): Outcome {
  const change = [
    { value: "change", label: "Set it up again" },
    { value: "remove", label: "Remove it" },
  ]
  const action = await desk.select(`${status.name}: ${status.summary}`, [
    { value: "default", label: "Use it, and make it the default" },
    { value: "use", label: "Use it in this conversation" },
    ...(status.vendor ? change : []),
  ])
  if (action === "change") return configure(desk, status)
  return action === "remove" ? remove(desk, status) : useProvider(desk, status, action === "default")
}

export async function providers(desk: Desk): Outcome {
  const [first, second, third] = desk.words
  if (first === "add") return addServer(desk)
  if (first === "remove") {
    if (!second || third) throw desk.misuse()
    return remove(desk, statusNamed(desk, second))
  }
  if (first && first !== "list") return configure(desk, statusNamed(desk, first))

  for (const problem of desk.problems) desk.session.notify("warning", problem)
  const statuses = setUpFirst(desk.statuses)
  const other = { value: "add", label: "Another server", detail: "OpenAI-compatible, such as llama.cpp or vLLM" }
  const picked = first
    ? undefined
    : await ifAnswered(desk.select("Which provider?", [...statuses.map(choiceOf), other]))
  if (picked === other.value) return addServer(desk)
  if (picked) {
    const status = statusNamed(desk, picked)
    return status.isSetUp ? manage(desk, status) : configure(desk, status)
  }
  const rows = statuses.map(({ id, name, summary }) => [id, name, summary])
  return { view: { kind: "table", columns: ["Id", "Provider", "Status"], rows } }
}

export async function login(desk: Desk): Outcome {
  const [first] = desk.words
  if (first === "email")
    throw new AgentError("usage", "There is no account to sign in to by email. Use /login api_key or /login chatgpt.")
  if (first && first !== "api_key") return configure(desk, statusNamed(desk, first))
  const offered = desk.statuses.filter(({ vendor }) => (first ? vendor?.variables.key.length : vendor))
  return configure(desk, statusNamed(desk, await desk.select("Sign in to which provider?", offered.map(choiceOf))))
}
