import { join } from "node:path"
import type { FeatureOptions } from "@agent/config"
import type { Feature } from "@agent/core"
import { codingTools } from "@agent/tools"

/** The file, search and shell tools, for a session and for its subagents alike. */
export function coding({ env, paths, loaded, settings, editorOf }: FeatureOptions): Feature[] {
  return codingTools({
    env,
    home: paths.home,
    configFolder: paths.config,
    gooseFolder: paths.goose.config,
    logFolder: join(paths.logs, "shell"),
    variables: loaded.variables,
    container: settings.container,
    editorOf,
  })
}
