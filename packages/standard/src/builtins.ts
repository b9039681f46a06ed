import { gooseBuiltins } from "@agent/builtins"
import type { Builtin, FeatureOptions } from "@agent/config"
import { gooseMemory } from "@agent/memory"
import { storePlaceOf } from "@agent/sessions"

/** goose's built-in extensions, by goose's names. */
export function builtins(options: FeatureOptions): Readonly<Record<string, Builtin>> {
  return gooseBuiltins({
    memory: gooseMemory(options),
    editorOf: options.editorOf,
    openSessions: async () => (await import("@agent/sessions/library")).SessionLibrary.open(storePlaceOf(options.env)),
  })
}
