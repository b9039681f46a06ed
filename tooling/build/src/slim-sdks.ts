import { readFile } from "node:fs/promises"
import { join } from "node:path"
import type { Plugin } from "./plugin.ts"

/**
 * The first mention of these globals loads undici, which is a fifth of a whole run. The SDKs get our own `fetch` and
 * send only JSON, so they need working headers, and the other two only for `instanceof`.
 */
const standIns = {
  Headers: `import { Headers } from ${JSON.stringify(join(import.meta.dirname, "sdk-headers.ts"))};`,
  Response: "class Response {}",
  FormData: "class FormData {}",
}

/** `@agent/providers` calls a client's own `get` and `post`. The resources, two thirds of each SDK, are never used. */
function withoutResources(client: string): string {
  return client
    .replace(/^import \* as (\w+) from "\.\/resources\/.*$/gm, "const $1 = new Proxy({}, { get: () => class {} });")
    .replace(/^import \{(.*)\} from "\.\/resources\/.*$/gm, (_line, names: string) =>
      (names.match(/\w+(?=\s*(,|$))/g) ?? []).map((name) => `class ${name} {}`).join(" "),
    )
}

/** Leaves out of the model SDKs what our programs do not use. The CLI's tests run all three wire formats through it. */
export const slimSdks: Plugin = {
  name: "slim-sdks",
  setup(build) {
    build.onLoad({ filter: /node_modules[\\/](openai|@anthropic-ai[\\/]sdk)[\\/].*\.mjs$/ }, async ({ path }) => {
      const original = await readFile(path, "utf8")
      const isClient = /(openai|sdk)[\\/]client\.mjs$/.test(path)
      // A body is never a stream, and asking whether it is would load web streams.
      const source = isClient
        ? withoutResources(original).replaceAll("globalThis.ReadableStream", "undefined")
        : original
      const needed = Object.entries(standIns).filter(([name]) => new RegExp(`\\b${name}\\b`).test(source))
      return { contents: needed.map(([, declaration]) => declaration).join("") + source }
    })
  },
}
