import type { FeatureOptions } from "@agent/config"
import { type Command, Judge, type SessionContext, shorten } from "@agent/core"
import { pluginPlaces, skillPlaces } from "../places.ts"
import type { Shelf } from "../plugins/shelf.ts"
import { findSkills, type SkillCache } from "./find.ts"
import { promptListing } from "./listing.ts"
import type { NextTurn } from "./next-turn.ts"
import type { Skill } from "./skill.ts"

const PALETTE_DESCRIPTION = 100
const IMPROVE_LINE = "use_tool skill_improve drafts skills from repeated work, and merges or archives those you wrote."

/** One session's view of the skills. It looks at the disk on each use, and reads only what has changed. */
export class Library {
  readonly session: SessionContext
  readonly options: FeatureOptions
  readonly nextTurn: NextTurn
  readonly #cache: SkillCache = new Map()
  #shelf: Shelf | undefined
  #judge: { readonly policy: object; readonly judge: Judge } | undefined

  constructor(session: SessionContext, options: FeatureOptions, nextTurn: NextTurn) {
    this.session = session
    this.options = options
    this.nextTurn = nextTurn
  }

  async skills(): Promise<readonly Skill[]> {
    const places = skillPlaces(this.options)
    if (pluginPlaces(this.options).length > 0) {
      const { Shelf } = await import("../plugins/shelf.ts")
      this.#shelf ??= new Shelf(this.options)
      places.push(...(await this.#shelf.active()).flatMap((plugin) => plugin.skillPlaces))
    }
    const { deny, ask } = this.session.policy()
    // With no rules, only a link can lead from a Markdown file to a guarded one.
    const checkReadable = (path: string, real: string): void => {
      if (real !== path || deny.length + ask.length > 0) this.checkReadable(path)
    }
    const { skills, problems } = await findSkills(places, { cache: this.#cache, checkReadable })
    for (const problem of problems) this.session.notify("warning", problem, { once: true })
    return skills
  }

  /** Throws for a file that a rule or the credential check guards, whatever the mode. */
  checkReadable(path: string): void {
    const policy = this.session.policy()
    if (this.#judge?.policy !== policy) this.#judge = { policy, judge: new Judge({ ...policy, mode: "supervise" }) }
    const verdict = this.#judge.judge.access({ kind: "read", path })
    if (verdict.action !== "allow" && verdict.guarded) throw new Error(verdict.reason)
  }

  async prompt(): Promise<string | undefined> {
    const listing = promptListing((await this.skills()).filter(({ forModel }) => forModel))
    return [listing, this.options.settings.skill_improve && IMPROVE_LINE].filter(Boolean).join("\n") || undefined
  }

  async commands(): Promise<Command[]> {
    const offered = (await this.skills()).filter(({ forUser }) => forUser)
    return offered.map((skill): Command => {
      // The long name reaches the skill even when a built-in command has the short one.
      const long = `skill:${skill.name}`
      return {
        ...(/^skill:/i.test(skill.name) ? { name: long } : { name: skill.name, aliases: [long] }),
        description: shorten(skill.description, PALETTE_DESCRIPTION),
        ...(skill.argumentHint && { usage: skill.argumentHint }),
        run: async (args, { signal }) =>
          (await import("./invoke.ts")).invoke(skill, `/${skill.name}`, args, this, signal),
      }
    })
  }
}

/** A plugin's skill also answers to its bare name, where only one has it. */
export function skillNamed(skills: readonly Skill[], name: string): Skill | undefined {
  const wanted = name.normalize().toLowerCase()
  const bare = skills.filter((skill) => skill.place.plugin && skill.name.toLowerCase().endsWith(`:${wanted}`))
  return skills.find((skill) => skill.name.toLowerCase() === wanted) ?? (bare.length === 1 ? bare[0] : undefined)
}
