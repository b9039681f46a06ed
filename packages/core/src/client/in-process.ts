import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { Engine } from "../engine.ts"
import type { Records } from "../session/context.ts"
import type { SetupSource } from "../session/setup.ts"
import { recordsOf, SessionStore, type Store } from "../store/store.ts"
import type { Client } from "./client.ts"

export interface RunningEngine extends AsyncDisposable {
  readonly client: Client
  /** The store's records, for a host that needs them outside any session. */
  readonly records: Records
  /** Closes every session, then the store. */
  close(): Promise<void>
}

/** Starts an engine in this process. Its effects become Promises here. */
export async function startEngine(store: Store, setupFor: SetupSource): Promise<RunningEngine> {
  const scope = Scope.makeUnsafe()
  let closing: Promise<void> | undefined
  const close = (): Promise<void> => {
    closing ??= Effect.runPromise(Scope.close(scope, Exit.void))
    return closing
  }
  const services = await Effect.runPromise(
    Layer.buildWithScope(Layer.provideMerge(Engine.layer(setupFor), store.layer), scope).pipe(
      Effect.onError(() => Effect.promise(close)),
    ),
  )
  const methods = Object.entries(Context.get(services, Engine)).map(([name, method]) => {
    const effectOf = method as (...args: unknown[]) => Effect.Effect<unknown, Error>
    return [name, (...args: unknown[]) => Effect.runPromise(effectOf(...args))]
  })
  const records = recordsOf(Context.get(services, SessionStore))
  return { client: Object.fromEntries(methods) as Client, records, close, [Symbol.asyncDispose]: close }
}
