import { gitEnvironment } from "./child-environment.ts"
import type { Environment } from "./provider-keys.ts"

/** Takes the name and password out of every URL in the text. */
export const withoutUrlCredentials = (text: string): string => text.replace(/(:\/\/)[^/\n]*@/g, "$1")

/** How to have git fetch the latest commit of somebody else's repository, byte for byte and running nothing. */
export function shallowClone(source: string, target: string, env: Environment): { args: string[]; env: Environment } {
  const settings = ["-c", "core.hooksPath=/dev/null", "-c", "core.autocrlf=false"]
  return {
    args: [...settings, "clone", "--quiet", "--no-local", "--depth=1", "--", source, target],
    env: { ...gitEnvironment(env), GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file" },
  }
}
