import { execFileSync } from "node:child_process"
import { soup } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { fillIn } from "../src/load.ts"
import { declare, HEAD, render } from "./kit.ts"

async function commandFor(command) {
  const retry = JSON.stringify({ max_retries: 1, checks: [{ type: "shell", command }] })
  const { opened } = await render(`${HEAD}prompt: a\nretry: ${retry}\nparameters:\n${declare("x")}`, { x: "a" })
  return (x) => fillIn(opened, { x }).retry.checks[0].command
}

const printed = (shell, script) =>
  execFileSync(shell, ["-c", script], { encoding: "utf8", env: { PATH: "/usr/bin:/bin", HOME: "/nowhere" } })

const values = [
  ...["plain", "$(echo ran)", "`echo ran`", "it's; echo ran", "a\necho ran", "a\\", "EOF; and more"],
  ...(await fc.sample(soup("$(x)", "`", "$a", ";", "!", ")"), { seed: 1, numRuns: 8 })).map(
    (value) => `;${value.replace(/[\0\t]/g, "").toWellFormed()};`,
  ),
]

test.each([
  ["cat <<EOF\n{{ x }}\nEOF", "@\n"],
  ['cat <<EOF\nit\'s "{{ x }}" # {{ x }}\nEOF', 'it\'s "@" # @\n'],
  ["cat <<'EOF' # a comment\n$a {{ x }}\nEOF", "$a @\n"],
  ["cat <<- \\EOF\n\t{{ x }}\n\tEOF", "@\n"],
  ['true <<A; cat <<"B C"\nB C\nA\n{{ x }}\nB C', "@\n"],
  ["cat <<EOF\na\\\nEOF\n{{ x }}\nEOF", "aEOF\n@\n"],
  ["cat <<EOF\n$(printf %s. {{ x }})\nEOF", "@.\n"],
  ["{% raw %}cat <<EOF{% endraw %}\n{{ x }}\nEOF", "@\n"],
  ["cat <<EOF\nit's\nEOF\nprintf %s {{ x }}", "it's\n@"],
  ["echo $((1 << 2)) '<<EOF'\nprintf %s {{ x }}", "4 <<EOF\n@"],
  ["sh <<'EOF'\nprintf %s {{ x }}\nEOF", "@"],
  ['sh <<EOF\nprintf %s "{{ x }}"\nEOF', "@"],
])("a value stays text in %j", async (template, expected) => {
  const command = await commandFor(template)
  const script = values.map((value) => `${command(value)}\nprintf '\\0'\n`).join("")
  for (const shell of ["sh", "bash"])
    expect(printed(shell, script).split("\0").slice(0, -1)).toEqual(
      values.map((x) => expected.replaceAll("@", () => x)),
    )
})

test.each([
  ["cat <<'EOF'\n{{ x }}\nEOF", "a\nEOF\necho ran"],
  ["cat <<-EOF\n{{ x }}\nEOF", "a\n\tEOF"],
  ["cat <<EOF\nE{{ x }}\necho text\nEOF", "OF"],
  ["cat <<EEF\n{{ x }}{{ x }}F\necho text\nEEF", "E"],
  ["echo $(cat <<'EOF'\n{{ x }}\nEOF\n)", "EOF); echo ran"],
  ["sh <<'EOF'\n{{ x }}\nEOF", "true\nEOF"],
])("%j refuses %j, which would end the here-document", async (template, value) => {
  const command = await commandFor(template)
  expect(() => command(value)).toThrow(/would end the here-document/)
})

test.each([`cat <<EOF\n\${{ x }}\nEOF`, "cat <<EOF\n\\{{ x }}\nEOF", `echo "\${{ x }}"`, "cat <<EOF\n{{ x }}"])(
  "%j takes a plain value, and refuses one that cannot be quoted there",
  async (template) => {
    const command = await commandFor(template)
    expect(command("a b")).toBe(template.replace("{{ x }}", "a b"))
    expect(() => command("(echo ran) $(echo ran)")).toThrow(/cannot be quoted/)
  },
)

test("a value cannot name the end of a here-document", async () => {
  await expect(commandFor("cat <<{{ x }}\ntext\n{{ x }}")).rejects.toThrow(/must be fixed text/)
})

test("$'…' takes only a plain value, and one after it is quoted as usual", async () => {
  const [inside, after] = [
    await commandFor("printf %s $'a\\t{{ x }}'"),
    await commandFor(": $'\\n'; printf %s {{ x }}"),
  ]
  expect(printed("bash", inside("plain"))).toBe("a\tplain")
  expect(() => inside("\\'; echo ran #")).toThrow("cannot be quoted")
  expect(printed("bash", after("\\'; echo ran #"))).toBe("\\'; echo ran #")
})
