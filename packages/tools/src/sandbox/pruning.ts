import { spawn } from "node:child_process"
import { once } from "node:events"
import { stat, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { systemPath } from "@agent/config/process"

export interface CacheLimits {
  readonly unusedDays: number
  readonly totalKilobytes: number
}

const defaultLimits: CacheLimits = { unusedDays: 30, totalKilobytes: 10 * 1024 * 1024 }
const dayMinutes = 24 * 60
/** Starting a process blocks for milliseconds. By then the agent is waiting for the model. */
const pauseMs = 200

/**
 * POSIX sh, apart from `-mmin`. It goes from the latest project to the oldest, and drops those that are too old or do
 * not fit. One that was used in the last day stays, since a command may be running from it. A folder is renamed
 * first, so that no command finds half a cache. Only names of our making are touched, and no link is followed.
 */
const script = `
cd "$1" || exit
oldest=$2 room=$3 ours=-${"[0-9a-f]".repeat(16)}
unused() { [ -n "$(find "./$1" -prune -mmin "+$2")" ]; }
remove() { rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }; }
for left in .dropped.*; do [ -L "$left" ] || [ ! -d "$left" ] || remove "$left"; done
ls -At | while IFS= read -r name; do
  case $name in *$ours) [ -d "./$name" ] && [ ! -L "./$name" ] || continue ;; *) continue ;; esac
  if ! unused "$name" "$oldest"; then
    size=$(du -sk "./$name" | cut -f1)
    if [ "\${size:=0}" -le "$room" ] || ! unused "$name" ${dayMinutes}; then room=$((room - size)); continue; fi
  fi
  mv "./$name" ".dropped.$$" && remove ".dropped.$$"
done`

/** At most once a day for all sessions. It does not keep the agent alive, and once begun it finishes without it. */
export async function pruneIfDue(parent: string, limits: CacheLimits = defaultLimits): Promise<void> {
  await setTimeout(pauseMs, undefined, { ref: false })
  const marker = join(parent, ".pruned")
  const last = await stat(marker).catch(() => undefined)
  if (last && Math.abs(Date.now() - last.mtimeMs) < dayMinutes * 60_000) return
  await writeFile(marker, "")
  const words = [parent, String(limits.unusedDays * dayMinutes), String(limits.totalKilobytes)]
  const child = spawn("nice", ["/bin/sh", "-c", script, "agent-prune", ...words], {
    cwd: "/",
    env: { PATH: systemPath },
    detached: true,
    stdio: "ignore",
  })
  child.unref()
  await once(child, "exit")
}
