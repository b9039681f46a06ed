export { type Container, dockerExec } from "./container.ts"
export { readLines } from "./lines.ts"
export { isExecutable } from "./programs.ts"
export { newMarker, systemPath, Watchdog } from "./watchdog.ts"
