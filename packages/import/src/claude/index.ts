import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { pathFrom } from "@agent/config"
import { realPath } from "@agent/core"
import { attempt, type Job, reportFolder } from "../job.ts"
import { fieldsOf, filesIn, readJson } from "../read.ts"
import { includeInstructions } from "./instructions.ts"
import { importMemory, memoryFolder } from "./memory.ts"
import type { Anchor } from "./rules.ts"
import { importServers } from "./servers.ts"
import { importSettings } from "./settings.ts"

async function importUserFiles(job: Job, folder: string): Promise<void> {
  const isUsual = realPath(folder) === realPath(join(job.options.paths.home, ".claude"))
  const instructions = join(folder, "CLAUDE.md")
  if (existsSync(instructions) && isUsual) job.report.add("inPlace", instructions)
  else if (existsSync(instructions)) await includeInstructions(job, instructions)
  for (const file of filesIn(join(folder, "rules"), /\.md$/, true)) await includeInstructions(job, file)
  for (const name of ["skills", "commands"]) {
    if (isUsual) reportFolder(job, join(folder, name), "inPlace")
    else reportFolder(job, join(folder, name), "left", `link it to ~/.claude/${name}, which is read`)
  }
  reportFolder(job, join(folder, "agents"), "left", "not copied")
  reportFolder(job, join(folder, "plugins"), "left", "install each with `agent plugin install`")
}

function reportProjectFiles(job: Job, folder: string): void {
  for (const name of ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".mcp.json"]) {
    const remark = name === ".mcp.json" ? "its servers start once you /trust them" : undefined
    if (existsSync(join(folder, name))) job.report.add("inPlace", join(folder, name), remark)
  }
  for (const name of ["skills", "commands"]) reportFolder(job, join(folder, ".claude", name), "inPlace")
  reportFolder(job, join(folder, ".claude", "rules"), "left", "include each file from AGENTS.md, with @")
  reportFolder(job, join(folder, ".claude", "agents"), "left", "not copied")
}

export async function importClaude(job: Job): Promise<void> {
  const { env, paths } = job.options
  const { folders, identity } = job.loaded.project
  const folder = resolve(env.CLAUDE_CONFIG_DIR || join(paths.home, ".claude"))
  // The home folder's files are the user's own, even when it is where the agent was started.
  const inProject = folders.filter((each) => each !== realPath(paths.home))
  let notes = memoryFolder(folder, identity)

  const settingsIn = (file: string, anchor: Anchor): Promise<void> =>
    attempt(job, "settings and rules", async () => {
      const settings = fieldsOf(await readJson(file), file)
      const { autoMemoryDirectory } = settings
      if (!anchor.ofProject && typeof autoMemoryDirectory === "string")
        notes = pathFrom(autoMemoryDirectory, { cwd: folder, home: paths.home })
      await importSettings(job, file, settings, anchor)
    })
  await settingsIn(join(folder, "settings.json"), { folder, ofProject: false })
  for (const each of inProject) {
    // The local file first: it is the stronger, and what is taken first stays.
    for (const name of ["settings.local.json", "settings.json"])
      await settingsIn(join(each, ".claude", name), { folder: each, ofProject: true })
  }

  const state = join(env.CLAUDE_CONFIG_DIR ? folder : paths.home, ".claude.json")
  await attempt(job, "MCP servers", async () => importServers(job, fieldsOf(await readJson(state), state)))
  await attempt(job, "memory", () => importMemory(job, notes))
  await attempt(job, "instructions and skills", () => importUserFiles(job, folder))
  for (const each of inProject) await attempt(job, "the project's files", () => reportProjectFiles(job, each))
}
