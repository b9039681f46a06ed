import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs"
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path"

const MAX_LINKS = 40

/** Where an absolute path leads, also when its last parts do not exist yet or it ends in a dangling link. */
export function realPath(path: string, linksLeft: number = MAX_LINKS): string {
  const existing = existingPath(path)
  if (existing !== undefined) return existing
  const parent = dirname(path)
  if (parent === path) return path
  const folder = realPath(parent, linksLeft)
  const candidate = join(folder, basename(path))
  const target = linksLeft > 0 ? linkTarget(candidate) : undefined
  if (target === undefined) return candidate
  return realPath(isAbsolute(target) ? target : `${folder}${sep}${target}`, linksLeft - 1)
}

// Most paths that are asked about do not exist, and an error costs far more than looking first.

function existingPath(path: string): string | undefined {
  try {
    return existsSync(path) ? realpathSync.native(path) : undefined
  } catch {
    return undefined
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined
  } catch {
    return undefined
  }
}

const isPlain = (path: string): boolean => path[0] === "/" && sep === "/" && !/\/\.{0,2}(\/|$)/.test(path)

/** Whether `path` is `folder` or lies below it. Compares names only: resolve links first. */
export function isInside(folder: string, path: string): boolean {
  if (isPlain(folder) && isPlain(path)) return path.startsWith(folder) && (path[folder.length] ?? "/") === "/"
  const route = relative(folder, path)
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route)
}
