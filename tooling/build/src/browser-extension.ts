import { cp, readFile, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { build, type Options } from "tsup"
import { withFolder } from "./with-folder.ts"

const source = join(import.meta.dirname, "../../../apps/browser-extension/src")

const readJson = async (path: string): Promise<{ version: string }> =>
  JSON.parse(await readFile(join(source, path), "utf8"))

async function addStaticFiles(outDir: string): Promise<void> {
  await cp(join(source, "static"), outDir, { recursive: true })
  const [manifest, { version }] = await Promise.all([readJson("static/manifest.json"), readJson("../package.json")])
  // Chrome takes only numbers as the version, so a pre-release's suffix goes in its name alone.
  const versions = { version: version.replace(/[-+].*/, ""), version_name: version }
  await writeFile(join(outDir, "manifest.json"), JSON.stringify({ ...manifest, ...versions }, undefined, 2))
}

/** The tsup settings that make `outDir` a folder which Chrome can load. It stays readable, for those who load it. */
export function browserExtension(outDir: string): Options {
  return {
    entry: Object.fromEntries(["worker", "popup", "page"].map((name) => [name, join(source, name, "index.ts")])),
    outDir,
    format: "iife",
    platform: "browser",
    target: "chrome126",
    clean: true,
    noExternal: [/^/],
    outExtension: () => ({ js: ".js" }),
    esbuildOptions(options) {
      options.conditions = ["@agent/source"]
    },
    plugins: [{ name: "static-files", buildEnd: () => addStaticFiles(outDir) }],
  }
}

export const buildBrowserExtension = (outDir: string): Promise<void> =>
  build({ ...browserExtension(outDir), config: false, silent: true })

/** Adds the extension, built from source, to a program's output, where `/browser` looks for it. */
export const withBrowserExtension = (options: Options): Options =>
  withFolder(options, "browser-extension", buildBrowserExtension)
