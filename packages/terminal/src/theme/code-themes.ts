import type { Style } from "../text/wrap.ts"

export const scopes = ["keyword", "string", "number", "comment", "function", "type"] as const
export type Scope = (typeof scopes)[number]

export type Palette = Partial<
  Record<Scope, { readonly colour?: string | undefined; readonly font?: readonly string[] }>
>

/** What bat's themes folder has under a name. */
export interface OwnTheme {
  readonly palette?: Palette
  readonly problem?: string
}

/** bat's bundled themes, with a colour for each scope in the order above: RGB, or an index of the terminal's palette. */
const palettes: Readonly<Record<string, string>> = {
  "1337": "ff5e5e fbe3bf fdb082 6d6d6d 8cdaff 8cdaff",
  ansi: "5 2 3 8 4 6",
  base16: "5 2 9 8 4 3",
  "base16-256": "5 2 16 8 4 3",
  "Catppuccin Frappe": "ca9ee6 a6d189 ef9f76 949cbb 8caaee e5c890",
  "Catppuccin Latte": "8839ef 40a02b fe640b 7c7f93 1e66f5 df8e1d",
  "Catppuccin Macchiato": "c6a0f6 a6da95 f5a97f 939ab7 8aadf4 eed49f",
  "Catppuccin Mocha": "cba6f7 a6e3a1 fab387 9399b2 89b4fa f9e2af",
  "Coldark-Cold": "a04900 116b00 755f00 3c526d 7c00aa 005a8e",
  "Coldark-Dark": "e9ae7e 91d076 e6d37a 8da1b9 c699e3 6cb8e6",
  DarkNeon: "66ccff ccff66 ff73fd 7c7c7c fff1d0 ffffb6",
  Dracula: "ff79c6 f1fa8c bd93f9 6272a4 50fa7b 8be9fd",
  GitHub: "a71d5d 183691 0086b3 969896 795da3 0086b3",
  "gruvbox-dark": "fb4934 b8bb26 d3869b 928374 8ec07c fabd2f",
  "gruvbox-light": "9d0006 79740e 8f3f71 928374 427b58 b57614",
  "Monokai Extended": "f92672 e6db74 be84ff 75715e a6e22e 66d9ef",
  "Monokai Extended Bright": "f92672 e6db74 ae81ff 7c7865 a6e22e 66d9ef",
  "Monokai Extended Light": "f9005a 998f2f 684d99 75715e 679c00 0089b3",
  "Monokai Extended Origin": "f92672 e6db74 ae81ff 75715e a6e22e 66d9ef",
  Nord: "81a1c1 a3be8c b48ead 616e88 88c0d0 8fbcbb",
  OneHalfDark: "c678dd 98c379 e5c07b 5c6370 61afef e5c07b",
  OneHalfLight: "a626a4 50a14f c18401 a0a1a7 0184bc c18401",
  "Solarized (dark)": "859900 2aa198 6c71c4 586e75 b58900 268bd2",
  "Solarized (light)": "859900 2aa198 6c71c4 93a1a1 b58900 268bd2",
  "Sublime Snazzy": "ff5c57 f3f99d ff6ac1 686868 57c7ff 9aedfe",
  TwoDark: "c678dd 98c379 d19a66 5c6370 61afef e5c07b",
  "Visual Studio Dark+": "569cd6 ce9178 b5cea8 608b4e dcdcaa 4ec9b0",
  zenburn: "f0dfaf cc9393 8cd0d3 7f9f7f efef8f dfdfbf",
}

export const codeThemeNames: readonly string[] = Object.keys(palettes)

export const findCodeTheme = (name: string): string | undefined =>
  codeThemeNames.find((each) => each.toLowerCase() === name.toLowerCase())

const cubeLevel = (channel: number): number => (channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40)))

function foreground(colour: string, trueColour: boolean): Style {
  if (colour.length < 6) return `38;5;${colour}`
  const channels = [...Buffer.from(colour, "hex")]
  if (trueColour) return `38;2;${channels.join(";")}`
  return `38;5;${16 + channels.reduce((index, channel) => index * 6 + cubeLevel(channel), 0)}`
}

export function bundledPalette(name: string): Palette {
  const colours = palettes[name]?.split(" ") ?? []
  return Object.fromEntries(colours.map((colour, index) => [scopes[index], { colour }]))
}

const FONTS = { bold: "1", italic: "3", underline: "4" }

export function syntaxStyles(palette: Palette, trueColour: boolean): Partial<Record<Scope, Style>> {
  const styles = Object.entries(palette).map(([scope, { colour, font = [] }]) => {
    const codes = Object.entries(FONTS).flatMap(([name, code]) => (font.includes(name) ? code : []))
    return [scope, [...codes, ...(colour ? [foreground(colour, trueColour)] : [])].join(";")]
  })
  return Object.fromEntries(styles)
}
