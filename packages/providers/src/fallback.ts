import {
  type AssistantMessage,
  type GenerateOptions,
  inOrder,
  type Model,
  ModelError,
  type ModelErrorKind,
  type ModelRequest,
  messageOf,
} from "@agent/core"
import type { ModelChoice } from "./choose-provider.ts"
import { nameOf, splitName } from "./model-name.ts"
import { resolveModel } from "./resolve-model.ts"

const handedOver: readonly ModelErrorKind[] = ["auth", "quota", "unknown-model", "rate-limit", "unavailable"]
const attemptsBeforeHandover = 2

const callsForAnother = (error: unknown): error is ModelError =>
  error instanceof ModelError && handedOver.includes(error.kind)

export interface FallbackHooks {
  warn(text: string): void
  /** The first choice is about to be replaced. It is undefined if its server could not even name a model. */
  beforeHandover(first: Model | undefined): Promise<void>
}

/**
 * The chosen model, until it fails in a way that another could mend. Then the next of `fallbacks`, each written
 * `provider/id`, takes over and stays. Once the last has failed too, the next request starts at the first again.
 */
export async function withFallbacks(
  choice: ModelChoice,
  fallbacks: readonly string[],
  hooks: FallbackHooks,
): Promise<Model> {
  const brief = { maxAttempts: attemptsBeforeHandover }
  const { env, variables, store, customFolder, embedded, effort, timeoutMs, retryDelayMs } = choice
  // A key, an address or a limit that was given for the first model says nothing of the others.
  const shared = { env, variables, store, customFolder, embedded, effort, timeoutMs, retryDelayMs }
  const used: Model[] = []
  let waiting = [...fallbacks]

  async function successor(failed: string, error: ModelError): Promise<Model> {
    for (let name = waiting.shift(); name; name = waiting.shift()) {
      try {
        const next = await resolveModel({ ...shared, ...splitName(name), ...(waiting.length > 0 && brief) })
        if (nameOf(next) === failed) continue
        hooks.warn(`${failed} failed, so ${nameOf(next)} takes over. ${error.message}`)
        used.push(next)
        return next
      } catch (problem) {
        hooks.warn(`The fallback ${name} cannot be used. ${messageOf(problem)}`)
      }
    }
    throw error
  }

  const chosen = await resolveModel({ ...choice, ...brief }).catch((error: unknown) => {
    if (callsForAnother(error)) return error
    throw error
  })
  const first = chosen instanceof ModelError ? await successor(choice.provider ?? "The first choice", chosen) : chosen
  if (first !== chosen) await hooks.beforeHandover(undefined)
  const afterFirst = [...waiting]
  let current = first
  const handOver = inOrder()

  /** Side calls run beside the turn, so two requests may see one model fail. It is replaced once. */
  function replace(failed: Model, error: ModelError): Promise<void> {
    return handOver(async () => {
      if (current !== failed) return
      try {
        const next = await successor(nameOf(failed), error)
        if (failed === chosen) await hooks.beforeHandover(failed)
        current = next
      } catch (exhausted) {
        current = first
        waiting = [...afterFirst]
        throw exhausted
      }
    })
  }

  async function generate(request: ModelRequest, { signal, emit }: GenerateOptions): Promise<AssistantMessage> {
    for (let attempt = 1; ; attempt++) {
      const model = current
      let hasStreamed = false
      try {
        return await model.generate(request, {
          signal,
          emit(event) {
            if (event.type !== "warning") hasStreamed = event.type !== "retry"
            emit(event)
          },
        })
      } catch (error) {
        if (signal.aborted || !callsForAnother(error) || attempt > fallbacks.length + 1) throw error
        await replace(model, error)
        // This event is what makes a front-end drop the failed model's half of a reply.
        const maxAttempts = fallbacks.length + 1
        if (hasStreamed) emit({ type: "retry", attempt, maxAttempts, delayMs: 0, reason: error.message })
      }
    }
  }

  return {
    get provider() {
      return current.provider
    },
    get id() {
      return current.id
    },
    get contextWindow() {
      return current.contextWindow
    },
    get vision() {
      return current.vision
    },
    get secrets() {
      return [first, ...used].flatMap(({ secrets }) => secrets ?? [])
    },
    generate,
  }
}
