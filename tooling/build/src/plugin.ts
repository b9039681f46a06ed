import type { Options } from "tsup"

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number]
export type TsupPlugin = NonNullable<Options["plugins"]>[number]
