import { objectsIn } from "@agent/config/json-in-text"
import type { JsonObject } from "@agent/core"
import { MAX_CHARACTERS, type Wait } from "./goal.ts"

export type Verdict =
  | { readonly verdict: "done" | "continue" | "needs_input"; readonly reason: string }
  | { readonly verdict: "wait"; readonly reason: string; readonly wait: Wait }

const MAX_WAIT_SECONDS = 7 * 24 * 60 * 60
const MAX_PID = 2 ** 31 - 1
/** A judge may name a server that never exits, or a sandbox's pid that is some other process out here. */
const PROCESS_PATIENCE_MS = 60 * 60 * 1000

function waitOf(answer: JsonObject, reason: string, now: number): Wait | undefined {
  const given = { pid: answer.wait_on_pid, task: answer.wait_on_task, seconds: answer.wait_for_seconds }
  const [only, ...others] = Object.entries(given).filter(([, value]) => value !== undefined && value !== null)
  if (!only || others.length > 0 || typeof only[1] === "object" || !/^[1-9]\d*$/.test(String(only[1]))) return undefined
  const [kind, number] = [only[0], Number(only[1])]
  if (kind === "seconds") return number <= MAX_WAIT_SECONDS ? { until: now + number * 1000, reason } : undefined
  return number <= MAX_PID ? { [kind]: number, until: now + PROCESS_PATIENCE_MS, reason } : undefined
}

function nameOf({ verdict, done }: JsonObject): string | undefined {
  if (typeof verdict === "string") return verdict.trim().toLowerCase()
  return typeof done === "boolean" ? (done ? "done" : "continue") : undefined
}

/** Undefined for an answer that is no verdict, that gives no reason, or that holds two different verdicts. */
export function parseVerdict(text: string, now: number): Verdict | undefined {
  const answers = objectsIn(text).filter(nameOf)
  const [answer] = answers
  if (typeof answer?.reason !== "string" || new Set(answers.map(nameOf)).size > 1) return undefined
  const verdict = nameOf(answer)
  const reason = answer.reason.trim().slice(0, MAX_CHARACTERS.reason).toWellFormed()
  if (!reason) return undefined
  if (verdict === "done" || verdict === "continue" || verdict === "needs_input") return { verdict, reason }
  const wait = verdict === "wait" ? waitOf(answer, reason, now) : undefined
  return wait && { verdict: "wait", reason, wait }
}
