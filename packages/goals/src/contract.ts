import { objectsIn } from "@agent/config/json-in-text"
import { type Contract, checkedText, MAX_CHARACTERS } from "./goal.ts"
import type { Surroundings } from "./options.ts"
import { DRAFT_SYSTEM } from "./prompts.ts"
import { askAside } from "./side-call.ts"

type Field = keyof Contract

const LABELS: Readonly<Record<Field, readonly string[]>> = {
  outcome: ["outcome", "goal", "done", "done when"],
  verification: ["verify", "verification", "verified by", "evidence", "proof"],
  constraints: ["constraints", "must not", "preserve"],
  boundaries: ["boundaries", "scope", "files"],
  stop_when: ["stop when", "blocked", "give up when"],
}
const FIELDS = Object.keys(LABELS) as Field[]
/** Without these words, "must not: touch vendor/" would say the opposite. */
const MEANINGFUL_LABELS = ["must not", "preserve"]

/** Labelled lines fill the contract, and the others are the goal itself. */
export function parseGoalText(given: string): { text: string; contract: Contract } {
  const headline: string[] = []
  const found: Partial<Record<Field, string[]>> = {}
  for (const line of given.split(/\r\n?|\n/)) {
    const [, written = "", rest = ""] = /^(?:[-*] )?([a-z_ ]{1,16}):(.*)$/is.exec(line.trim()) ?? []
    const label = written.trim().toLowerCase().replaceAll("_", " ")
    const field = FIELDS.find((each) => LABELS[each].includes(label))
    if (!field || !rest.trim()) headline.push(line)
    else {
      found[field] ??= []
      found[field].push(MEANINGFUL_LABELS.includes(label) ? `${label} ${rest.trim()}` : rest.trim())
    }
  }
  const contract: Contract = Object.fromEntries(
    Object.entries(found).map(([field, lines]) => [field, checkedText("contract field", lines.join("\n"))]),
  )
  return { text: checkedText("goal", headline.join("\n").trim() || (contract.outcome ?? "")), contract }
}

/** Rejects when the model's answer is no contract for this goal. */
export async function draftContract(around: Surroundings, goal: string, signal: AbortSignal): Promise<Contract> {
  const [draft = {}] = objectsIn(await askAside(around, "goal_draft", DRAFT_SYSTEM, `The goal:\n${goal}`, signal))
  const fields = FIELDS.flatMap((field): [Field, string][] => {
    const value = [draft[field]].flat().filter((each) => typeof each === "string")
    const text = value.join("\n").trim().slice(0, MAX_CHARACTERS["contract field"])
    return text ? [[field, text]] : []
  })
  const contract: Contract = Object.fromEntries(fields)
  const isAboutItsOwnFormat = /\bjson\b/i.test(contract.outcome ?? "") && !/json/i.test(goal)
  if (fields.length === 0 || isAboutItsOwnFormat)
    throw new Error("The model's answer was not a contract for this goal.")
  return contract
}
