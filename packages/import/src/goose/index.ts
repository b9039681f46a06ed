import { existsSync } from "node:fs"
import { basename, isAbsolute, join } from "node:path"
import { setImmediate as nextTurn } from "node:timers/promises"
import { type Environment, pathsOf, readTextFile } from "@agent/config"
import { counted } from "@agent/core"
import type { FoundNote } from "../importers.ts"
import { attempt, type Job, queueNotes, reportFolder } from "../job.ts"
import { type Fields, filesIn, readYaml } from "../read.ts"
import { importConfig } from "./config.ts"
import { importPermissions } from "./permissions.ts"
import { importProviders } from "./providers.ts"
import { importSchedules } from "./schedules.ts"

const MAX_MEMORY_BYTES = 190_000

function gooseFolders(env: Environment): { config: string; data: string } {
  const root = env.GOOSE_PATH_ROOT
  if (root && isAbsolute(root)) return { config: join(root, "config"), data: join(root, "data") }
  return pathsOf(env).goose
}

/** A file for each category, in which blank lines part the entries and `# a b` gives one its tags. */
async function importMemory(job: Job, folder: string, scope: "user" | "project"): Promise<void> {
  const notes: FoundNote[] = []
  for (const file of filesIn(folder, /\.txt$/)) {
    for (const entry of ((await readTextFile(file, MAX_MEMORY_BYTES)) ?? "").split(/\n\s*\n/)) {
      const [, tags = "", text = ""] = /^(?:#([^\n]*)\n)?(.*)$/s.exec(entry.trim()) ?? []
      if (text) notes.push({ text, category: basename(file, ".txt"), tags: tags.split(/\s+/).filter(Boolean) })
    }
  }
  await queueNotes(job, folder, { from: "goose", scope, notes })
}

async function importSessions(job: Job, folder: string): Promise<void> {
  const { report, context } = job
  const files = filesIn(folder, /\.(db|jsonl)$/)
  if (files.length === 0) return
  if (job.dryRun) return report.add("taken", `the sessions in ${folder}`, "those that are not here yet")
  const count = { added: 0, known: 0, skipped: 0 }
  for await (const outcome of job.importers.sessions(folder, context.session.cwd)) {
    if ("error" in outcome) report.add("failed", "sessions", outcome.error)
    else {
      count[outcome.added ? "added" : "known"]++
      count.skipped += outcome.skipped.length
    }
    // Gives a cancellation its chance to arrive.
    await nextTurn(undefined, { signal: context.signal })
  }
  if (count.added > 0) report.add("taken", `${counted(count.added, "session")} of ${folder}`)
  if (count.known > 0) report.add("present", `${counted(count.known, "session")} of ${folder}`)
  if (count.skipped > 0)
    report.add("left", `${counted(count.skipped, "item")} in those sessions`, "no part of a conversation here")
}

export async function importGoose(job: Job): Promise<void> {
  const { config, data } = gooseFolders(job.options.env)
  const { root } = job.loaded.project
  let settings: Fields = {}
  await attempt(job, "permissions", () => importPermissions(job, join(config, "permission.yaml")))
  await attempt(job, "config", async () => {
    settings = await readYaml(join(config, "config.yaml"))
  })
  await attempt(job, "providers", async () => {
    settings = await importProviders(job, config, settings)
  })
  await attempt(job, "config", () => importConfig(job, join(config, "config.yaml"), settings))
  await attempt(job, "schedules", () => importSchedules(job, data))
  await attempt(job, "memory", () => importMemory(job, join(config, "memory"), "user"))
  await attempt(job, "memory", () => importMemory(job, join(root, ".goose", "memory"), "project"))
  await attempt(job, "sessions", () => importSessions(job, join(data, "sessions")))
  await attempt(job, "other files", () => {
    const isUsual = config === job.options.paths.goose.config
    const elsewhere = "goose's folder is not in its usual place, so it is not read"
    for (const name of ["skills", ".goosehints", ".gooseignore"]) {
      const [ofUser, ofProject] = [join(config, name), join(root, name === "skills" ? ".goose/skills" : name)]
      if (existsSync(ofUser)) job.report.add(isUsual ? "inPlace" : "left", ofUser, isUsual ? undefined : elsewhere)
      if (existsSync(ofProject)) job.report.add("inPlace", ofProject)
    }
    for (const name of ["recipes", "agents", "prompts"]) reportFolder(job, join(config, name), "left", "not copied")
  })
}
