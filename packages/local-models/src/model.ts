import { basename, dirname } from "node:path"
import type { FeatureOptions } from "@agent/config"
import {
  type AssistantMessage,
  type GenerateOptions,
  inOrder,
  type Model,
  ModelError,
  type ModelRequest,
  messageOf,
  NoModelError,
} from "@agent/core"
import { reply } from "./chat/reply.ts"
import { type DownloadedModel, downloadedModels } from "./library.ts"
import { fitsMemory } from "./memory.ts"
import { type LoadedModel, loadModel } from "./runtime/load.ts"
import { isNamedBy } from "./spec.ts"

/** A model has no `close`, so a process with many sessions gets its memory back this way. */
const UNLOAD_AFTER_MS = 15 * 60_000

/** With no id, the largest that fits the memory. */
function choose(id: string | undefined, models: readonly DownloadedModel[]): DownloadedModel {
  const named = models.filter(({ path }) => id === undefined || isNamedBy(id, basename(dirname(path))))
  const chosen = named.find(({ size }) => fitsMemory(size)) ?? named.at(-1)
  if (chosen) return chosen
  if (id === undefined) {
    throw new NoModelError("No local model has been downloaded. `agent run -t '/setup local --yes'` gets one.")
  }
  const others = models.length > 0 ? ` These have: ${models.map((model) => model.id).join(", ")}.` : ""
  throw new ModelError("setup", `${id} has not been downloaded. \`agent local-models download\` gets it.${others}`)
}

export function localModel(id: string | undefined, { env, paths, settings }: FeatureOptions): Model {
  const downloaded = choose(id, downloadedModels(paths))
  const model = { provider: "local", id: downloaded.id }
  let loaded: LoadedModel | undefined
  let contextWindow = settings.context_limit
  let idle: NodeJS.Timeout | undefined
  // There is one context, so requests take turns.
  const inTurn = inOrder()

  async function unload(): Promise<void> {
    const unloading = loaded
    loaded = undefined
    await unloading?.dispose()
  }

  async function generate(request: ModelRequest, options: GenerateOptions): Promise<AssistantMessage> {
    const { signal, emit } = options
    signal.throwIfAborted()
    clearTimeout(idle)
    try {
      const notify = (text: string): void => emit({ type: "warning", text })
      loaded ??= await loadModel(downloaded, settings, { env, paths, signal, notify })
      contextWindow = loaded.sequence.contextSize
      return { ...(await reply(request, loaded, settings, options)), model }
    } catch (cause) {
      signal.throwIfAborted()
      throw cause instanceof ModelError
        ? cause
        : new ModelError("rejected", `${model.id} failed: ${messageOf(cause)}`, { cause })
    } finally {
      idle = setTimeout(() => void inTurn(unload), UNLOAD_AFTER_MS).unref()
    }
  }

  return {
    ...model,
    vision: false,
    /** It depends on the free memory, so it is known once the model has been loaded. */
    get contextWindow() {
      return contextWindow
    },
    generate: (request, options) => inTurn(() => generate(request, options)),
  }
}
