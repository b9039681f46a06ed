import { shellWord } from "@agent/config/shell-word"
import { splitWords } from "@agent/core"
import { isInertInShell } from "../words.ts"
import { INLINE_COMMAND, type SkillText } from "./skill.ts"

const PLACEHOLDER = /\$(?:ARGUMENTS\[(\d+)\]|(\d+)|\{(\w+)\}|([A-Za-z_]\w*))/g
const MAX_COMMANDS = 20

export interface Filling {
  readonly args: string
  /** What `${NAME}` stands for. */
  readonly variables: Readonly<Record<string, string>>
  /** Resolves with the text that takes a command's place. */
  run(command: string): Promise<string>
}

/** The body with its placeholders filled and its commands run. What is filled in is never read again for either. */
export async function expand(skill: SkillText, { args, variables, run }: Filling): Promise<string> {
  const words = splitWords(args)
  let usesArguments = false
  function lookUp([index, position, variable, name]: readonly (string | undefined)[]): string | undefined {
    if (variable !== undefined && Object.hasOwn(variables, variable)) return variables[variable]
    const declared = skill.argumentNames.indexOf(name ?? variable ?? "")
    let value: string | undefined
    if (name === "ARGUMENTS") value = args
    else if (index !== undefined || declared >= 0) value = words[index === undefined ? declared : Number(index)] ?? ""
    // One with no argument stays, since it may be a price or part of an awk program.
    else if (position !== undefined) value = words[Number(position) - (skill.countsFromZero ? 0 : 1)]
    usesArguments ||= value !== undefined
    return value
  }
  const fill = (text: string, spell: (value: string) => string = String): string =>
    text.replace(PLACEHOLDER, (whole, ...groups: string[]) => {
      const value = lookUp(groups)
      return value === undefined ? whole : spell(value)
    })

  /** A value that a shell would act on goes through a variable, so that it stays text. */
  function command(template: string): string {
    const settings: string[] = []
    const line = fill(template, (value) => {
      if (isInertInShell(value)) return value
      settings.push(`argument${settings.length}=${shellWord(value)}; `)
      return `\${argument${settings.length - 1}}`
    })
    return settings.join("") + line
  }

  const parts = skill.body.split(INLINE_COMMAND)
  if (parts.length > 2 * MAX_COMMANDS + 1)
    throw new Error(`${skill.name} has more than ${MAX_COMMANDS} commands to run.`)
  let text = ""
  for (const [index, part] of parts.entries()) text += index % 2 === 0 ? fill(part) : await run(command(part))
  return args && !usesArguments ? `${text}\n\nARGUMENTS: ${args}` : text
}
