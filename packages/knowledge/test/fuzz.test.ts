import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { matches, readHooks } from "../src/hooks/definition.ts"
import { replyOf } from "../src/hooks/run-hook.ts"
import { readServers } from "../src/plugins/servers.ts"
import { fillVariables } from "../src/plugins/variables.ts"
import { expand } from "../src/skills/expand.ts"
import { fieldOf, splitDocument } from "../src/skills/front-matter.ts"
import { parseSkill } from "../src/skills/skill.ts"

test("any front matter is refused, or leaves the body whole", () =>
  forAny(soup("\nname:", "\n  - ", "\n  ", ">", "|", "[", "{", "#", "&a ", "*a", ": "), async (head) => {
    const document = splitDocument(`---\nname:${head.replaceAll("--", "")}\n---\nThe body.`)
    expect(document.body).toBe("The body.")
    await unlessRefused(() => fieldOf(document, "name"))
  }))

test("arguments go into a skill as they are, and are not expanded again", () =>
  forAny(soup("$1", "$ARGUMENTS", "$", "{", "}", "!`date`"), async (args) => {
    const skill = { name: "a", body: "<$ARGUMENTS>", argumentNames: [] }
    const run = () => Promise.reject(new Error("An argument was run."))
    expect(await expand(skill, { args, variables: {}, run })).toBe(`<${args}>`)
  }))

test("a skill with any fields is refused, or has a name that a command and a folder can have", () =>
  forAny(
    soup("\nname: ", "\nallowed-tools: ", "\nmetadata:\n  arguments: ", "../", "[", "{", "(", "*a"),
    async (head) => {
      const skill = await unlessRefused(() => parseSkill(splitDocument(`---\n${head}\n---\nThe body.`), "folder"))
      expect(skill?.name ?? "refused").toMatch(/^[\p{L}\p{N}_][^\s/]*$/u)
    },
  ))

const orAnything = (usual) => fc.oneof({ arbitrary: usual, weight: 4 }, fc.jsonValue({ maxDepth: 1 }))

test("any hooks are left out with a reason, or have a command, a time limit and a matcher that works", () => {
  const timeout = orAnything(fc.constantFrom(0, -1, 1e-9, 1e9, "5", "soon"))
  const hook = fc.record({ command: orAnything(soup("CLAUDE_")), timeout })
  const rule = fc.record({ matcher: orAnything(soup("*", "(", "[", "|", "Bash")), hooks: orAnything(fc.array(hook)) })
  const events = fc.dictionary(fc.constantFrom("Stop", "BeforeTool", "constructor"), orAnything(rule))
  return forAny(orAnything(events), async (content) => {
    const reading = { claude: false, problems: [], unused: [] }
    for (const each of (await unlessRefused(() => readHooks(content, "hooks.json", reading))) ?? []) {
      expect([each.command.trim() !== "", each.seconds > 0, each.seconds <= 600]).not.toContain(false)
      expect(matches(each, ["shell"])).toBeTypeOf("boolean")
    }
    for (const problem of reading.problems) expect(problem).toMatch(/^hooks\.json, /)
  })
})

test("any output of a hook is a reply in bounded text, and only exit code 2 or JSON can object", () => {
  const stdout = soup(
    "{",
    "}",
    "[",
    ":",
    ",",
    "null",
    '"decision"',
    '"block"',
    '"hookSpecificOutput"',
    "x".repeat(9000),
  )
  const ran = fc.record({ code: fc.constantFrom(0, 0, 1, 2, null), stdout, stderr: stdout })
  return forAny(ran, async (output) => {
    const reply = await unlessRefused(() => replyOf({ dialect: "claude", event: "SessionStart" }, output))
    expect(reply === undefined).toBe(output.code !== 0 && output.code !== 2)
    if (!output.stdout.includes("decision")) expect(Boolean(reply?.block)).toBe(output.code === 2)
    for (const text of [reply?.block, reply?.context]) expect(text?.length ?? 0).toBeLessThan(10_200)
  })
})

test("a hook's objection holds and keeps its reason, whatever else its reply has", () => {
  const anything = (...keys) =>
    fc.dictionary(fc.constantFrom(...keys), fc.oneof(fc.constantFrom("allow", ""), fc.jsonValue({ maxDepth: 1 })))
  const others = fc.tuple(
    anything("decision", "continue", "additionalContext", "systemMessage", "__proto__"),
    anything("permissionDecision", "additionalContext"),
    fc.constantFrom(undefined, null, "", " ", 0),
    fc.constantFrom("", "\n", "\ufeff", " \r\n"),
  )
  return forAny(others, ([top, specific, blank, space]) => {
    const objections = [
      {
        ...top,
        decision: "block",
        reason: "No.",
        hookSpecificOutput: { ...specific, permissionDecisionReason: blank },
      },
      { ...top, continue: false, stopReason: "No.", reason: blank, hookSpecificOutput: specific },
      { ...top, hookSpecificOutput: { ...specific, permissionDecision: "deny", permissionDecisionReason: "No." } },
    ]
    for (const said of objections) {
      const ran = { code: 0, stdout: space + JSON.stringify(said) + space, stderr: "" }
      expect(replyOf({ dialect: "claude", event: "PreToolUse" }, ran).block).toBe("No.")
    }
  })
})

test("each server is left out with a reason, or has something to start or to reach", () => {
  const server = fc.record({ command: orAnything(soup("x")), url: orAnything(soup("x")) }, { requiredKeys: [] })
  return forAny(fc.dictionary(soup("x"), orAnything(server)), (mcpServers) => {
    const problems = []
    const servers = Object.values(readServers({ mcpServers }, ".mcp.json", problems))
    expect(servers.length + problems.length).toBe(Object.keys(mcpServers).length)
    for (const { command, url } of servers) expect(command || url).toBeTruthy()
  })
})

test("a variable's value is filled in as it is, and a name with none stays", () =>
  forAny(soup("$", "{A}", "{", "}", ":-"), (value) => {
    expect(fillVariables(`\${A} \${constructor}`, { A: value })).toBe(`${value} \${constructor}`)
  }))

test("a hook's broken JSON is a failure, and not silence", () => {
  const ran = { code: 0, stdout: '{"decision": "block", "rea', stderr: "" }
  expect(() => replyOf({ dialect: "goose", event: "PreToolUse" }, ran)).toThrow("not whole JSON")
})
