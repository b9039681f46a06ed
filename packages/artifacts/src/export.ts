import { lstatSync, statSync } from "node:fs"
import { mkdir, writeFile } from "node:fs/promises"
import { dirname, join, parse } from "node:path"
import { pathFrom, updateFile } from "@agent/config"
import type { SessionContext } from "@agent/core"
import type { ArtifactSummary } from "./store/artifact.ts"

export interface Destination {
  /** One of `PLACES`, a folder or a file. */
  readonly to?: string | undefined
  readonly overwrite?: boolean | undefined
}

const PLACES = ["Downloads", "Desktop", "Documents"]
/** At four bytes each, this still fits a file name. */
const NAME_CHARACTERS = 56

const BY_TYPE = {
  ...{ html: "html", svg: "svg", markdown: "md", csv: "csv", json: "json" },
  ...{ mermaid: "mmd", latex: "tex", form: "html", chart: "json" },
}
const BY_LANGUAGE = new Map(
  Object.entries({
    ...{ javascript: "js", typescript: "ts", python: "py", ruby: "rb", rust: "rs", kotlin: "kt", markdown: "md" },
    ...{ bash: "sh", shell: "sh", "c++": "cpp", "c#": "cs", csharp: "cs" },
  }),
)
const OWN_EXTENSION = /^(c|cpp|cs|css|go|html|java|jsx?|json|lua|php|py|rb|rs|sh|sql|swift|toml|tsx?|xml|ya?ml)$/

function extensionOf({ type, language = "" }: ArtifactSummary): string {
  if (type !== "code") return BY_TYPE[type]
  const name = language.toLowerCase()
  return BY_LANGUAGE.get(name) ?? (OWN_EXTENSION.test(name) ? name : "txt")
}

/** A title is the model's text, so only its letters and digits reach the file system. */
function fileNameOf(artifact: ArtifactSummary): string {
  const extension = `.${extensionOf(artifact)}`
  const title = artifact.title.toLowerCase().normalize()
  const words = (title.endsWith(extension) ? title.slice(0, -extension.length) : title).match(/[\p{L}\p{M}\p{N}_]+/gu)
  return [...(words?.join("-") ?? "artifact")].slice(0, NAME_CHARACTERS).join("") + extension
}

/** Where an export would go. A name that is taken gets a number, unless it is to be overwritten. */
export function targetOf(session: SessionContext, artifact: ArtifactSummary, { to, overwrite }: Destination): string {
  const { home } = session.policy()
  const wanted = to || "Downloads"
  const place = PLACES.find((each) => each.toLowerCase() === wanted.toLowerCase())
  const given = place ? join(home, place) : pathFrom(wanted, { cwd: session.cwd, home })
  const isFolder = place || wanted.endsWith("/") || statSync(given, { throwIfNoEntry: false })?.isDirectory()
  let path = isFolder ? join(given, fileNameOf(artifact)) : given
  const { dir, name, ext } = parse(path)
  for (let number = 2; !overwrite && lstatSync(path, { throwIfNoEntry: false }); number++)
    path = join(dir, `${name}-${number}${ext}`)
  return path
}

export async function save(path: string, content: string, { overwrite }: Destination): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  if (overwrite && lstatSync(path, { throwIfNoEntry: false })) await updateFile(path, async () => content)
  else await writeFile(path, content, { flag: "wx" })
}
