import { setImmediate as nextTurn } from "node:timers/promises"
import { loadSettings, pathsOf } from "@agent/config"
import { counted } from "@agent/core"
import {
  diagnostics,
  formatOf,
  importSessions,
  keysToHide,
  renderExport,
  savePrivately,
  sessionLine,
  toJson,
} from "@agent/sessions/library"
import { printable } from "@agent/terminal/plain"
import type { DiagnosticsFlags, ExportFlags, ImportFlags } from "../commands/session-management.ts"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine, printWarning } from "../printable.ts"
import { version } from "../version.ts"
import { type Job, printSkipped } from "./library.ts"
import { readTarget } from "./target.ts"

export const exportSession: Job<ExportFlags> = async (library, { target, output, format }, signal) => {
  const text = await renderExport(
    await readTarget(library, target, signal),
    format ?? formatOf(output),
    await keysToHide(process.env),
  )
  if (output === undefined) return void process.stdout.write(process.stdout.isTTY ? printable(text) : text)
  savePrivately(output, text)
  return void printLine(`Session exported to ${output}`)
}

export const diagnose: Job<DiagnosticsFlags> = async (library, { target, output }, signal) => {
  const whole = await readTarget(library, target, signal)
  const file = output ?? `diagnostics_${encodeURIComponent(whole.info.id)}.json`
  // A broken config is a reason to want a report, so it does not stand in the way of one.
  const loaded = await loadSettings({ env: process.env, cwd: process.cwd() }).catch(() => undefined)
  const declared = Object.entries(loaded?.settings.extensions ?? {})
  const report = await diagnostics(whole, {
    paths: pathsOf(process.env),
    version,
    keys: await keysToHide(process.env),
    configFiles: loaded?.layers.flatMap(({ file }) => file ?? []) ?? [],
    extensions: declared.flatMap(([name, { enabled }]) => (enabled === false ? [] : name)),
    jobs: async () =>
      (await import("@agent/standard/schedules")).withSchedules({ warn: printWarning }, (schedules) =>
        schedules.list(),
      ),
  })
  savePrivately(file, toJson(report))
  return void printLine(`Diagnostics saved to ${file}\nIt holds the conversation, so read it before you share it.`)
}

export const importPaths: Job<ImportFlags> = async (library, { paths }, stopped) => {
  const count = { added: 0, known: 0, refused: 0 }
  for (const path of paths) {
    for await (const outcome of importSessions(library, path, process.cwd())) {
      if ("error" in outcome) {
        count.refused++
        printError(`error: ${outcome.error}`)
      } else {
        const { file, info, added, skipped } = outcome
        count[added ? "added" : "known"]++
        printLine(`${added ? "Imported" : "Already imported"}: ${sessionLine(info)}`)
        printSkipped(`${file} (${info.id})`, skipped)
      }
      // Gives a signal its chance to arrive.
      await nextTurn(undefined, { signal: stopped })
    }
  }
  const { added, known, refused } = count
  if (added + known + refused !== 1)
    printLine(`${counted(added, "session")} imported, ${known} already here, ${counted(refused, "file")} refused.`)
  return refused > 0 ? exitCodes.failed : undefined
}
