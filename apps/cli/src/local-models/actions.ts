import { pathsOf } from "@agent/config"
import * as models from "@agent/local-models/manage"
import { printView, progressBar } from "@agent/terminal"
import { exitCodes } from "../exit-codes.ts"
import { printError, printLine, printWarning } from "../printable.ts"

export async function search(query: string, limit: number, signal: AbortSignal): Promise<undefined> {
  await printView(await models.searchModels(query, limit, { env: process.env, signal }))
}

export async function list(): Promise<undefined> {
  await printView(models.libraryView(pathsOf(process.env)))
}

export async function remove(id: string, signal: AbortSignal): Promise<undefined> {
  printLine(`Deleted ${await models.deleteModel(id, { paths: pathsOf(process.env), signal })}.`)
}

export async function download(spec: string, signal: AbortSignal): Promise<number | undefined> {
  const bar = progressBar()
  const job: models.Job = {
    env: process.env,
    paths: pathsOf(process.env),
    signal,
    notify: printError,
    progress: (label, done, total) => bar({ label, done, total }),
  }
  try {
    const plan = await models.planDownload(spec, job)
    if (!models.fitsMemory(plan.size)) printWarning(`${plan.id} may not fit this machine's memory.`)
    const { id, size } = await models.download(plan, job)
    printLine(`${id} (${models.formatSize(size)}) is ready. Use it with --provider local --model ${id}`)
    return undefined
  } catch (error) {
    bar.clear()
    if (!signal.aborted) throw error
    printError("Stopped. The same command goes on from here.")
    return exitCodes.interrupted
  }
}
