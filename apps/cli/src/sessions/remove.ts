import { existsSync } from "node:fs"
import { counted, type SessionInfo } from "@agent/core"
import { type SessionLibrary, sessionLine, sessionsToRemove, storedAtPath } from "@agent/sessions/library"
import type { RemoveFlags } from "../commands/session-management.ts"
import { printLine } from "../printable.ts"
import { checkOneOf } from "./choose.ts"
import { Dismissed, type Job, terminal } from "./library.ts"
import { allChoices } from "./target.ts"

async function chosen(
  library: SessionLibrary,
  { target: { id, name, path }, regex }: RemoveFlags,
  signal: AbortSignal,
): Promise<readonly SessionInfo[]> {
  checkOneOf({ "--session-id": id, "--name": name, "--path": path, "--regex": regex })
  if (path !== undefined) return [await storedAtPath(library, path, process.cwd())]
  if ((id ?? name ?? regex) !== undefined) return sessionsToRemove(library, { id, name, regex })
  const { pickMany } = await terminal("Give --session-id, --name, --regex or --path.")
  const picked = await pickMany("Which sessions should be removed?", await allChoices(library), { signal })
  if (!picked) throw new Dismissed()
  return (await Promise.all(picked.map((each) => library.list({ id: each })))).flat()
}

export const remove: Job<RemoveFlags> = async (library, flags, signal) => {
  const sessions = await chosen(library, flags, signal)
  const ids = sessions.map(({ id }) => id)
  if (ids.length === 0) return void printLine("Nothing was removed.")
  await library.checkClosed(ids)
  printLine(["The following sessions will be removed:", ...sessions.map((info) => `- ${sessionLine(info)}`)].join("\n"))
  const what = counted(ids.length, "session")
  if (!flags.yes) {
    const { askInTerminal } = await terminal("Nothing was removed. Add --yes to go ahead.")
    const sure = await askInTerminal({ kind: "confirm", message: `Remove ${what} for good?` }, { signal })
    if (sure !== true) return void printLine("Nothing was removed.")
  }
  await library.remove(ids)
  const { path } = flags.target
  return void printLine(`Removed ${what}.${path !== undefined && existsSync(path) ? ` The file ${path} stays.` : ""}`)
}
