import { editYaml } from "@agent/config"
import { AgentError, ifAnswered, type Model, ModelError, type ModelRef, messageOf } from "@agent/core"
import type { ModelChoice } from "../choose-provider.ts"
import { nameOf } from "../model-name.ts"
import { ModelNeeded, modelOf } from "../resolve-model.ts"
import { switchModel } from "../session-model.ts"
import { setting, variablesFor } from "../variables.ts"
import { keyNames, secretGroups, settingGroups, type Vendor } from "../vendors/vendor.ts"
import { type Desk, findStatus } from "./desk.ts"
import { choiceOf, offersOf } from "./offers.ts"
import { saveDefault } from "./switch.ts"

/** Values by variable name. */
export type Answers = Record<string, string>

const groupsOf = (vendor: Vendor): (readonly string[])[] => [...secretGroups(vendor), ...settingGroups(vendor)]

/** Reads `NAME=value` for the vendor's variables. One other word is its key, which may hold `=` too. */
export function answersIn(desk: Desk, vendor: Vendor, words: readonly string[]): Answers {
  const names = groupsOf(vendor).flat()
  const answers: Answers = {}
  for (const word of words) {
    const [, name = vendor.variables.key[0], value = word] = /^([A-Z]+_[A-Z\d_]+)=(.+)$/.exec(word) ?? []
    if (name && name in answers) throw desk.misuse()
    if (!name || !names.includes(name)) {
      throw new AgentError("usage", `${vendor.name} takes these, each as NAME=value: ${names.join(", ") || "none"}.`)
    }
    answers[name] = value
  }
  return answers
}

/** Asks for what `given` lacks. Once anything is given, only what is required is asked for. */
async function complete(desk: Desk, vendor: Vendor, given: Answers): Promise<Answers> {
  const answers = { ...given }
  const known = await variablesFor(vendor, desk.sources)
  const isBrief = desk.words.length > 1

  async function ask(
    label: string,
    names: readonly string[],
    usual: string | undefined,
    secret = false,
  ): Promise<void> {
    const [first] = names
    if (!first || setting(given, names)) return
    const present = setting(known, names)
    const kept = present?.value ?? usual
    const hint = kept && `Enter for ${secret || kept.includes("@") ? "the present one" : kept}`
    const question = (): Promise<string> =>
      desk.input(`${label}${kept === undefined ? "" : ` (${hint || "Enter for none"})`}:`, { secret })
    const typed = (kept === undefined ? await question() : isBrief ? "" : await ifAnswered(question()))?.trim()
    if (!typed && kept === undefined) throw new AgentError("usage", `${first} is needed. Nothing was saved.`)
    if (typed) answers[first] = typed
    // A setting that is saved marks the provider as set up, even one with the usual value.
    else if (kept && !secret && !kept.includes("@")) answers[present?.name ?? first] = kept
  }

  const { name, baseUrl, variables, isKeyless, signing, keyPage, fields = [] } = vendor
  if (!baseUrl || isKeyless)
    await ask(`Address of ${name}`, variables.baseUrl, typeof baseUrl === "string" ? baseUrl : undefined)
  for (const field of fields) await ask(field.label, field.names, field.default, field.isSecret)
  const isOptional = isKeyless || signing || (baseUrl && setting(given, variables.baseUrl))
  await ask(
    `API key for ${name}${keyPage ? `, from ${keyPage}` : ""}`,
    keyNames(vendor),
    isOptional ? "" : undefined,
    true,
  )
  return answers
}

async function tryOut(model: Model, { signal, session }: Desk): Promise<ModelRef> {
  session.notify("info", `Trying ${nameOf(model)}...`)
  const messages = [{ role: "user", content: [{ type: "text", text: "Say OK." }] }] as const
  await model.generate({ system: "", messages, tools: [] }, { signal, emit() {} })
  return { provider: model.provider, id: model.id }
}

/** Makes one short request. The user picks the model where the vendor has no default, or the account lacks it. */
export async function verify(desk: Desk, vendor: Vendor, answers: Answers): Promise<ModelRef> {
  const replaced = groupsOf(vendor)
    .filter((names) => setting(answers, names))
    .flat()
  const env = { ...desk.sources.env, ...Object.fromEntries(replaced.map((name) => [name, answers[name]])) }
  const choice: ModelChoice = { ...desk.sources, env, signal: desk.signal, maxOutputTokens: 64, maxAttempts: 2 }
  const { provider = "", model: saved } = desk.loaded.settings
  const named = desk.flags.model ?? (findStatus(desk, provider)?.id === vendor.id ? saved : undefined)
  try {
    return await tryOut(await modelOf(vendor, { ...choice, model: named }), desk)
  } catch (error) {
    const needsPick = error instanceof ModelNeeded || (error instanceof ModelError && error.kind === "unknown-model")
    const { models } = needsPick && !desk.flags.model ? await offersOf(vendor, choice) : { models: [] }
    const model =
      models.length > 0 && (await ifAnswered(desk.select(`Which model of ${vendor.name}?`, models.map(choiceOf))))
    if (!model) throw error
    return tryOut(await modelOf(vendor, { ...choice, model }), desk)
  }
}

async function save({ sources: { store, env }, loaded }: Desk, vendor: Vendor, answers: Answers): Promise<string[]> {
  const notes: string[] = []
  const answered = (groups: (readonly string[])[]): { names: readonly string[]; name: string; value: string }[] =>
    groups.flatMap((names) => [setting(answers, names) ?? []].flat().map((answer) => ({ names, ...answer })))
  // The file goes first: if it is broken, no key is left behind without its address.
  const settings = answered(settingGroups(vendor))
  if (settings.length > 0) {
    await editYaml(loaded.userConfigFile, (document) => {
      for (const { names, name, value } of settings) {
        for (const other of names) if (other !== name) document.delete(other)
        document.set(name, value)
      }
    })
  }
  for (const { names, name, value } of answered(secretGroups(vendor))) {
    await store.set(name, value)
    for (const other of names) if (other !== name) await store.delete(other)
    notes.push(`${name} is stored in ${await store.where(name)}.`)
  }
  for (const { names, value } of answered(groupsOf(vendor))) {
    const stronger = setting(env, names)
    if (stronger && stronger.value !== value)
      notes.push(`While ${stronger.name} is set in the environment, it is used instead.`)
  }
  return notes
}

/** Switches to a model that was just set up. It becomes the default unless a working one is saved. */
export async function adopt(desk: Desk, chosen: ModelRef, notes: readonly string[]): Promise<string> {
  const saved = findStatus(desk, desk.loaded.settings.provider ?? "")
  const isDefault = desk.flags.default || !saved || saved.problem || saved.id === chosen.provider
  await switchModel(desk.session, chosen)
  const later = isDefault
    ? await saveDefault(desk, chosen)
    : `To start new ones on it too: /model ${nameOf(chosen)} --default`
  return [...notes, `This conversation now uses ${nameOf(chosen)}.`, later].join("\n")
}

/** `beforeSaving` runs once the answers are known to work. */
export async function setUp(
  desk: Desk,
  vendor: Vendor,
  given: Answers,
  beforeSaving?: (chosen: ModelRef) => Promise<string>,
): Promise<string> {
  const answers = await complete(desk, vendor, given)
  const chosen = await verify(desk, vendor, answers).catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error
    throw new AgentError("failed", `${messageOf(error).replace(/ Check \w+\.$/, "")} Nothing was saved.`)
  })
  const notes = [`${vendor.name} works.`, ...(beforeSaving ? [await beforeSaving(chosen)] : [])]
  return adopt(desk, chosen, [...notes, ...(await save(desk, vendor, answers))])
}
