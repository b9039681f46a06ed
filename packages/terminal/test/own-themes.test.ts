import { themeOf, themeWarnings, withOwnThemes } from "@agent/terminal"
import { temporaryFolder } from "@agent/testkit/folders"
import { build } from "plist"
import { expect, onTestFinished, test, vi } from "vitest"

const theme = (...rules) =>
  build({
    name: "Thème",
    settings: [{ settings: { foreground: "#ffffff" } }, ...rules.map(([scope, settings]) => ({ scope, settings }))],
  })

const red = theme(["keyword", { foreground: "#ff0000" }])

async function drawnWith(name, files, variables = (home) => ({ HOME: home })) {
  const env = { ...variables(temporaryFolder(files)), COLORTERM: "truecolor" }
  const settings = await withOwnThemes({ cli_dark_theme: name }, env)
  return { syntax: themeOf(settings, env).syntax, warnings: themeWarnings(settings) }
}

test("the closest rule styles each kind of token, and rules for one language or place do not", async () => {
  const mine = theme(
    ["keyword.control", { foreground: "#010203" }],
    ["keyword, storage", { foreground: "#090909", fontStyle: "bold" }],
    ["source.python keyword.control, keyword.con", { foreground: "#999999" }],
    ["source string - string.regexp", { foreground: "#0f0" }],
    ["string - string.quoted", { foreground: "#999999" }],
    [["markup", "constant | variable"], { foreground: "#0B000000" }],
    ["comment", { foreground: "#999999" }],
    ["punctuation,\n comment", { foreground: "#00000001", fontStyle: " italic underline" }],
  )
  expect(await drawnWith("my theme", { ".config/bat/themes/repo/My Theme.tmTheme": mine })).toEqual({
    syntax: {
      keyword: "1;38;2;1;2;3",
      string: "38;2;0;255;0",
      number: "38;5;11",
      comment: "3;4",
      function: "",
      type: "1;38;2;9;9;9",
    },
    warnings: [],
  })
})

test.each([
  ["BAT_CONFIG_DIR", "themes/Nord.tmTheme"],
  ["XDG_CONFIG_HOME", "bat/themes/Nord.tmTheme"],
])("a file under %s takes the place of a bundled theme", async (variable, file) => {
  const { syntax } = await drawnWith("Nord", { [file]: red }, (folder) => ({ [variable]: folder }))
  expect(syntax.keyword).toBe("38;2;255;0;0")
})

test.each([
  ["CRLF and a BOM", `\uFEFF${red.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${red}`, "utf16le")],
  ["Latin-1 and a blank first line", Buffer.from(`\n${red}`, "latin1")],
])("a theme saved with %s is the same theme", async (_how, content) => {
  const { syntax } = await drawnWith("red", { ".config/bat/themes/red.tmTheme": content })
  expect(syntax.keyword).toBe("38;2;255;0;0")
})

test.each([
  ["other", red, /no code theme "other".*red, 1337/],
  ["red", red.slice(0, 300), /red\.tmTheme is not a theme.*line \d+/],
  ["red", build({ name: "x" }), /no "settings" list/],
  ["red", theme(["string", { foreground: "rose" }]), /"rose" is not a colour/],
])("a theme that cannot be used gives way to the usual one, with the cause %#", async (name, content, cause) => {
  const printed = vi.spyOn(console, "error")
  onTestFinished(() => printed.mockRestore())
  expect(await drawnWith(name, { ".config/bat/themes/red.tmTheme": content })).toEqual({
    syntax: themeOf({}, { COLORTERM: "truecolor" }).syntax,
    warnings: [expect.stringMatching(cause)],
  })
  expect(printed).not.toHaveBeenCalled()
})
