import { editYaml, saveSettings } from "@agent/config"
import { AgentError, type Choice, type CommandResult, ifAnswered, type ModelRef } from "@agent/core"
import { catalogOf, factsOf } from "../catalog/facts.ts"
import { nameOf, splitName } from "../model-name.ts"
import { ModelNeeded, resolveModel } from "../resolve-model.ts"
import { switchModel } from "../session-model.ts"
import type { Status } from "../status.ts"
import { currentModel, type Desk, findStatus, statusNamed } from "./desk.ts"
import { choiceOf, type Offers, offersOf } from "./offers.ts"

async function modelsOf({ sources, signal }: Desk, { vendor }: Status): Promise<Offers> {
  if (vendor) return offersOf(vendor, { ...sources, signal })
  const models = (await sources.embedded?.models()) ?? []
  return { models: models.map(({ id, detail = "" }) => ({ id, detail })) }
}

async function modelChoices(desk: Desk): Promise<Choice[]> {
  const current = await currentModel(desk)
  const { starred_models: stars = [], provider, model } = desk.loaded.settings
  const usable = desk.statuses.filter(({ id, isSetUp }) => isSetUp || id === current?.provider)
  const lists = await Promise.all(usable.map(async (status) => ({ status, ...(await modelsOf(desk, status)) })))
  const details = new Map<string, string>()
  for (const { status, models, problem } of lists) {
    if (problem && !desk.flags.list)
      desk.session.notify("warning", `The list of ${status.name} is the built-in one, if any. ${problem}`)
    for (const { id, detail } of models) details.set(`${status.id}/${id}`, detail)
  }
  const inUse = current && nameOf(current)
  const names = [...stars, ...(inUse ? [inUse] : []), ...details.keys()]
  const rank = (name: string): number =>
    stars.includes(name) ? 0 : splitName(name).provider === current?.provider ? 1 : 2
  return [...new Set(names)]
    .filter((name) => usable.some(({ id }) => id === splitName(name).provider))
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => {
      const marks = [name === inUse && "current", name === `${provider}/${model}` && "default"].filter(Boolean)
      const detail = [...marks, details.get(name) ?? "window unknown, price unknown"].join(", ")
      return { value: name, label: stars.includes(name) ? `★ ${name}` : name, detail }
    })
}

/** `openai/gpt-oss-120b` is also one id at Groq, so the name of a provider that is not set up may be part of an id. */
async function modelNamed(desk: Desk, name: string): Promise<{ status: Status; id: string }> {
  const { provider, model } = splitName(name)
  const named = model ? findStatus(desk, provider) : undefined
  if (named?.isSetUp) return { status: named, id: model }
  const current = findStatus(desk, (await currentModel(desk))?.provider ?? desk.loaded.settings.provider ?? "")
  if (named) {
    const isListed = current && (await modelsOf(desk, current)).models.some(({ id }) => id === name)
    return isListed ? { status: current, id: name } : { status: named, id: model }
  }
  // A gateway that is in use may serve anyone's models. A vendor's own service does not.
  const owner = desk.statuses.find(({ isSetUp, vendor }) => isSetUp && vendor?.models?.test(name))
  const isForeign = owner && !current?.isElsewhere && current?.vendor?.models?.test(name) === false
  const status = (isForeign ? owner : current) ?? owner ?? desk.statuses.find(({ isSetUp }) => isSetUp)
  if (status) return { status, id: name }
  throw new AgentError("usage", "No provider is set up. Run /providers.")
}

async function doubtAbout(desk: Desk, status: Status, id: string): Promise<string> {
  if (status.vendor && factsOf(await catalogOf(status.vendor), id)) return ""
  const { models, problem } = await modelsOf(desk, status)
  if (problem) return ` ${problem}`
  return models.length === 0 || models.some((model) => model.id === id)
    ? ""
    : ` ${status.name} does not list that model.`
}

export async function saveDefault({ loaded }: Desk, chosen: ModelRef | undefined): Promise<string> {
  await saveSettings(loaded.userConfigFile, { provider: chosen?.provider, model: chosen?.id })
  const stronger = loaded.layers.findLast(({ settings }) => settings.provider ?? settings.model)
  const isBeaten = stronger && stronger.file !== loaded.userConfigFile && stronger.scope !== "user"
  const caveat = isBeaten
    ? ` Here, though, ${stronger.file ?? "the environment"} names a model or provider, and wins.`
    : ""
  return `${chosen ? `New conversations start on ${nameOf(chosen)}.` : "There is no default model now."}${caveat}`
}

async function toggleStar({ loaded }: Desk, name: string): Promise<string> {
  let wasStarred = false
  await editYaml(loaded.userConfigFile, (document, { starred_models: stars = [] }) => {
    wasStarred = stars.includes(name)
    document.set("starred_models", wasStarred ? stars.filter((star) => star !== name) : [...stars, name])
  })
  return wasStarred ? `Took the star off ${name}.` : `Starred ${name}.`
}

export async function model(desk: Desk): Promise<CommandResult | string> {
  const { words, flags } = desk
  if (words.length > 1) throw desk.misuse()
  let [name] = words
  if (!name) {
    const choices = await modelChoices(desk)
    if (choices.length === 0) throw new AgentError("usage", "No provider with a model is set up. Run /providers.")
    const question = "Which model? Prices are for a million tokens."
    name = flags.list ? undefined : await ifAnswered(desk.select(question, choices, { topic: "model" }))
    const rows = choices.map(({ value, label, detail = "" }) => [flags.list ? value : label, detail])
    if (!name && (flags.star || flags.default)) throw desk.misuse()
    if (!name) return { view: { kind: "table", columns: ["Model", "Details (prices are for a million tokens)"], rows } }
  }
  const { status, id } = await modelNamed(desk, name)
  const chosen = { provider: status.id, id }
  if (flags.star && !flags.default) return toggleStar(desk, nameOf(chosen))

  if (status.problem) throw new AgentError("usage", status.problem)
  await resolveModel({ ...desk.sources, provider: status.id, model: id })
  const doubt = words.length > 0 ? await doubtAbout(desk, status, id) : ""
  if (flags.default) {
    const starred = flags.star ? ` ${await toggleStar(desk, nameOf(chosen))}` : ""
    return `${await saveDefault(desk, chosen)}${starred}${doubt}`
  }
  await switchModel(desk.session, chosen)
  return `Switched to ${nameOf(chosen)}.${doubt}`
}

/** Switches to a provider's saved or default model, or to one that the user picks where it has neither. */
export async function useProvider(desk: Desk, status: Status, isDefault: boolean | undefined): Promise<string> {
  if (status.problem) throw new AgentError("usage", status.problem)
  const { settings } = desk.loaded
  const saved = findStatus(desk, settings.provider ?? "") === status ? settings.model : undefined
  const choice = { ...desk.sources, signal: desk.signal, provider: status.id, model: desk.flags.model ?? saved }
  const chosen = await resolveModel(choice).catch(async (error: unknown): Promise<ModelRef> => {
    const { models } = error instanceof ModelNeeded ? await modelsOf(desk, status) : { models: [] }
    if (models.length === 0) throw error
    const id = await ifAnswered(desk.select(`Which model of ${status.name}?`, models.map(choiceOf)))
    if (id) return { provider: status.id, id }
    throw new AgentError("usage", `${status.name} has several models. Name one: /model ${status.id}/${models[0]?.id}`)
  })
  await switchModel(desk.session, chosen)
  return `Switched to ${nameOf(chosen)}.${isDefault ? ` ${await saveDefault(desk, chosen)}` : ""}`
}

export async function provider(desk: Desk): Promise<CommandResult | string> {
  const { words, flags, statuses } = desk
  if (words.length > 1) throw desk.misuse()
  let [name] = words
  if (!name) {
    const current = (await currentModel(desk))?.provider
    const choices = statuses
      .filter(({ id, isSetUp }) => isSetUp || id === current)
      .map(({ id, name, summary }) => ({
        value: id,
        label: name,
        detail: id === current ? `current, ${summary}` : summary,
      }))
    const other = { value: "", label: "Set up another provider" }
    name = choices.length > 0 ? await ifAnswered(desk.select("Which provider?", [...choices, other])) : ""
    if (!name) return { next: "/providers" }
  }
  if (name !== "off") return useProvider(desk, statusNamed(desk, name), flags.default)
  const unsaved = flags.default ? ` ${await saveDefault(desk, undefined)}` : ""
  await switchModel(desk.session, undefined)
  const now = await currentModel(desk)
  return `This conversation follows your settings again${now ? `: ${nameOf(now)}` : ", which lead to no model"}.${unsaved}`
}
