import { hideSecrets } from "@agent/core"

const MASK = "[redacted]"
const SECRET_WORD =
  "(?:password|passwd|secret|token|credentials?|authorization|cookie|(?:api|access|private|secret)[_-]?key)"
const SECRET_NAME = new RegExp(`(?:${SECRET_WORD}|^key|_key)$`, "i")

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name)

/** Each keeps its first group and masks the rest of the match. */
const SECRET_FORMS: readonly RegExp[] = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /()\b(?:sk-|gsk_|xai-|hf_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|xapp-|npm_|AKIA|ASIA|AIza|eyJ)[\w.-]{16,}/g,
  /(\b(?:Bearer|Basic) +)[\w.~+/=-]{8,}/g,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  new RegExp(
    `((?:${SECRET_WORD}|_KEY)\\\\?["']?[ \\t]*[=:][ \\t]*|--${SECRET_WORD} +)(?!\\[)(?:"[^"\\n]*(?:"|$)|'[^'\\n]*(?:'|$)|[^\\s"',;&]+)`,
    "gi",
  ),
]

/** Masks the given secrets, and whatever has the look of one. For logs and reports, where too much is the safe side. */
export function redactText(text: string, secrets: readonly string[]): string {
  return SECRET_FORMS.reduce((masked, form) => masked.replace(form, `$1${MASK}`), hideSecrets(text, secrets))
}

/** The same for plain data, where a telling key masks its whole value. */
export function redact<Data>(data: Data, secrets: readonly string[]): Data {
  // Records repeat their keys and many of their values, so each text is judged once.
  const [texts, names] = [new Map<string, string>(), new Map<string, boolean>()]
  function masked(value: unknown): unknown {
    if (typeof value === "string") {
      if (!texts.has(value)) texts.set(value, redactText(value, secrets))
      return texts.get(value)
    }
    if (Array.isArray(value)) return value.map(masked)
    if (typeof value !== "object" || value === null) return value
    const copy: Record<string, unknown> = { ...value }
    for (const key of Object.keys(copy)) {
      if (!names.has(key)) names.set(key, isSecretName(key))
      copy[key] = names.get(key) && copy[key] ? MASK : masked(copy[key])
    }
    return copy
  }
  return masked(data) as Data
}
