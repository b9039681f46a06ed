import { statSync } from "node:fs"
import { pathFrom } from "@agent/config"
import { AgentError, type Command, realPath, type SessionContext } from "@agent/core"

const SETTING = "directories"

const addedTo = (session: SessionContext): readonly string[] => (session.setting(SETTING) ?? []) as readonly string[]

function widen(session: SessionContext, folders: readonly string[]): void {
  if (folders.length > 0)
    session.updatePolicy({ directories: [...new Set([...session.policy().directories, ...folders])] })
}

export const restoreDirectories = (session: SessionContext): void => widen(session, addedTo(session))

export function directoriesPrompt(session: SessionContext): string | undefined {
  const { directories } = session.policy()
  return directories.length > 0 ? `Also in the workspace: ${directories.join(", ")}` : undefined
}

export const addDirCommand: Command = {
  name: "add-dir",
  usage: "<path>",
  description: "Add a folder to this session's workspace",
  duringTurn: true,
  async run(args, { session, input }) {
    const typed = (args || (await input("Which folder?"))).trim().replace(/^(["'])(.*)\1$/, "$2")
    const folder = realPath(pathFrom(typed, session.policy()))
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new AgentError("usage", `${folder} is not a folder.`)
    await session.setSetting(SETTING, [...new Set([...addedTo(session), folder])])
    widen(session, [folder])
    return `${folder} is part of the workspace for this session.`
  },
}
