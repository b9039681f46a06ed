import { shellWord } from "@agent/config/shell-word"

export type Shell = "bash" | "elvish" | "fish" | "nu" | "powershell" | "zsh"

/** What a user may type for each shell. */
export const shellNames: readonly (readonly [string, Shell])[] = [
  ["bash", "bash"],
  ["elvish", "elvish"],
  ["fish", "fish"],
  ["nu", "nu"],
  ["nushell", "nu"],
  ["powershell", "powershell"],
  ["pwsh", "powershell"],
  ["zsh", "zsh"],
]

/** Makes a literal of any text. */
export const quote: Readonly<Record<Shell, (text: string) => string>> = {
  bash: shellWord,
  zsh: shellWord,
  elvish: (text) => `'${text.replaceAll("'", "''")}'`,
  fish: (text) => `'${text.replace(/['\\]/g, "\\$&")}'`,
  nu: (text) => `"${text.replace(/["\\]/g, "\\$&")}"`,
  // PowerShell decodes a program's output by the console's code page, and takes typographic quotes for quotes.
  powershell: (text) =>
    /^[ -~]*$/.test(text)
      ? `'${text.replaceAll("'", "''")}'`
      : `([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${Buffer.from(text).toString("base64")}')))`,
}
