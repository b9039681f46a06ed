import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gooseBuiltins } from "@agent/builtins"
import { createAgent, textOf, tool } from "@agent/core"
import { scriptedModel } from "@agent/core/testing"
import { temporaryFolder } from "@agent/testkit/folders"
import { fileTools, searchTool, shellTool, todoList } from "@agent/tools"
import * as fc from "fast-check"
import { expect, onTestFinished, test } from "vitest"

const builtins = gooseBuiltins({ memory: { description: "" } })
const echoFetch = { name: "web", tools: [tool({ name: "web_fetch", description: "", run: (input) => input })] }

/** An agent with the product's tools and every built-in. */
async function user(files = {}, { editor, ...options } = {}) {
  const builtins = gooseBuiltins({ memory: { description: "" }, editorOf: () => editor })
  const [cwd, model, asked] = [temporaryFolder(files), scriptedModel([]), []]
  const tools = (await Promise.all(Object.values(builtins).map((builtin) => builtin.tools?.() ?? []))).flat()
  const shell = shellTool({ env: { PATH: process.env.PATH }, sandbox: false, logFolder: temporaryFolder() })
  const agent = await createAgent({
    model,
    cwd,
    features: [
      fileTools({ editorOf: () => editor }),
      searchTool(),
      shell,
      todoList(),
      echoFetch,
      { name: "builtins", tools },
    ],
    approve(approval) {
      asked.push(approval.tool)
      return "once"
    },
    ...options,
  })
  onTestFinished(() => agent.close())
  async function results(...steps) {
    model.steps.push(...steps, "done")
    return (await agent.run("go")).messages.filter(({ role }) => role === "tool")
  }
  const call = async (name, input) => textOf((await results({ call: { name, input } })).at(-1))
  return { cwd, call, results, asked, model, content: (name) => readFileSync(join(cwd, name), "utf8") }
}

const EDITOR = "developer__text_editor"

test("text_editor writes, replaces and views", async () => {
  const { call, content } = await user()
  await call(EDITOR, { command: "write", path: "a.txt", file_text: "one\ntwo\nthree\n" })
  await call(EDITOR, { command: "str_replace", path: "a.txt", old_str: "two", new_str: "2" })
  expect(content("a.txt")).toBe("one\n2\nthree\n")
  expect(await call(EDITOR, { command: "view", path: "a.txt", view_range: [2, -1] })).toBe("2\nthree\n")
  expect(await call(EDITOR, { command: "view", path: "a.txt", view_range: [2, 2] })).toMatch(/^2\n\[Lines 2-2/)
})

test.each([
  [EDITOR, { command: "write" }, "write needs file_text"],
  [EDITOR, { command: "str_replace", old_str: "kept" }, "str_replace needs new_str"],
  [EDITOR, { command: "view", view_range: [3, 1] }, "ends before it starts"],
  [EDITOR, { command: "undo_edit" }, "no change to a.txt to undo"],
  [EDITOR, { command: "insert", new_str: "x" }, "insert needs insert_line"],
  [EDITOR, { command: "insert", insert_line: 2, new_str: "x" }, "from 0 to 1"],
  ["computercontroller__computer_control", { action: "screenshot" }, "/computer on"],
  ["computercontroller__xlsx_tool", { operation: "update_cell" }, "Invalid arguments"],
  ["computercontroller__automation_script", { language: "ruby", script: ": > a.txt" }, "Invalid arguments"],
])("%s turns down %j and changes nothing", async (name, input, problem) => {
  const { call, content } = await user({ "a.txt": "kept" })
  expect(await call(name, { path: "a.txt", ...input })).toContain(problem)
  expect(content("a.txt")).toBe("kept")
})

test("insert adds whole lines in the file's own line endings, and undo_edit takes changes back one by one", async () => {
  const original = "\uFEFFsame\r\nsame\r\nsame"
  const { call, content } = await user({ "a.txt": original })
  const edit = async (input) => (await call(EDITOR, { path: "a.txt", ...input })) && content("a.txt")
  const states = [
    original,
    await edit({ command: "insert", insert_line: 1, new_str: "a\nb" }),
    await edit({ command: "insert", insert_line: 0, new_str: "top\n" }),
    await edit({ command: "insert", insert_line: -1, new_str: "end" }),
    await edit({ command: "str_replace", old_str: "top", new_str: "same" }),
  ]
  expect(states.at(-2)).toBe("\uFEFFtop\r\nsame\r\na\r\nb\r\nsame\r\nsame\r\nend")
  await edit({ command: "write", file_text: "other\n" })
  for (const state of states.reverse()) expect(await edit({ command: "undo_edit" })).toBe(state)
})

test("insert and undo_edit are exact for any lines", async () => {
  const { call, content } = await user()
  const lines = fc.array(fc.constantFrom("", "a", "a a", " ", "😀", "😁", "$&"), { maxLength: 8 })
  const textOfLines = (each) => each.map((line) => `${line}\n`).join("")
  const property = fc.asyncProperty(lines, lines, fc.constantFrom("", "a", "😀\na"), async (above, below, added) => {
    const edit = async (input) => (await call(EDITOR, { path: "a.txt", ...input })) && content("a.txt")
    const before = await edit({ command: "write", file_text: textOfLines([...above, ...below]) })
    const after = await edit({ command: "insert", insert_line: above.length, new_str: added })
    expect([after, await edit({ command: "undo_edit" })]).toEqual([textOfLines([...above, added, ...below]), before])
  })
  await fc.assert(property, { seed: 1, numRuns: 40 })
})

test("undo_edit never costs somebody else's change, or bytes that it could not keep", async () => {
  const { call, cwd, content } = await user({ "a.txt": "one\n" })
  await call(EDITOR, { command: "insert", path: "a.txt", insert_line: 1, new_str: "two" })
  writeFileSync(join(cwd, "a.txt"), "one\ntwo\nmine\n")
  expect(await call(EDITOR, { command: "undo_edit", path: "a.txt" })).toContain("has changed since that edit")
  expect(content("a.txt")).toBe("one\ntwo\nmine\n")
  writeFileSync(join(cwd, "old.txt"), "caf\xe9", "latin1")
  await call(EDITOR, { command: "write", path: "old.txt", file_text: "tea" })
  expect(await call(EDITOR, { command: "undo_edit", path: "old.txt" })).toContain("UTF-8")
})

test("insert counts an editor's unsaved lines, and undo_edit keeps them", async () => {
  let buffer = "unsaved\none\n"
  const editor = {
    read: async () => buffer,
    async write() {
      buffer = undefined
    },
  }
  const { call, content } = await user({ "a.txt": "one\n" }, { editor })
  await call(EDITOR, { command: "insert", path: "a.txt", insert_line: 1, new_str: "new" })
  expect(content("a.txt")).toBe("unsaved\nnew\none\n")
  await call(EDITOR, { command: "undo_edit", path: "a.txt" })
  expect(content("a.txt")).toBe("unsaved\none\n")
})

test("insert and undo_edit are asked about as edits, and a denied file is not looked at", async () => {
  const { call, asked } = await user(
    { "a.txt": "1\n", "b.txt": "" },
    { mode: "supervise", permissions: { deny: ["Read(b.txt)"] } },
  )
  await call(EDITOR, { command: "insert", path: "a.txt", insert_line: 1, new_str: "2" })
  await call(EDITOR, { command: "undo_edit", path: "a.txt" })
  expect(asked).toEqual(["edit", "edit"])
  expect(await call(EDITOR, { command: "insert", path: "b.txt", insert_line: 9, new_str: "" })).toContain("Refused")
})

test("computer_control hands its arguments to the computer tool, which asks", async () => {
  const computer = tool({ name: "computer", description: "", needsApproval: true, run: (input) => input })
  const { call, asked } = await user({}, { tools: [computer] })
  const click = { action: "click", x: 1, y: 2 }
  expect(JSON.parse(await call("computercontroller__computer_control", click))).toEqual(click)
  expect(asked).toEqual(["computer"])
})

test("edits in one reply run in order", async () => {
  const { results, content } = await user({ "a.txt": "0" })
  const step = (from) => ({
    name: EDITOR,
    input: { command: "str_replace", path: "a.txt", old_str: `${from}`, new_str: `${from + 1}` },
  })
  await results({ calls: [0, 1, 2, 3].map(step) })
  expect(content("a.txt")).toBe("4")
})

test.each(["supervise", "approve"])("%s mode asks once, about the real access", async (mode) => {
  const { call, asked } = await user({}, { mode })
  expect(await call("developer__shell", { command: "echo hello" })).toContain("hello")
  expect(asked).toEqual(["shell"])
})

test.each([
  ["developer__shell", { command: "rm a.txt" }],
  ["computercontroller__automation_script", { script: "true\nrm a.txt" }],
  [EDITOR, { command: "view", path: "a.txt" }],
  ["read_image", { source: "a.txt" }],
  ["computercontroller__pdf_tool", { path: "a.txt" }],
  ["summarize__summarize", { paths: ["a.txt"], question: "What?" }],
])("deny rules hold through %s", async (name, input) => {
  const permissions = { deny: ["Bash(rm *)", "Read(a.txt)"] }
  const { call } = await user({ "a.txt": "secret" }, { mode: "unsupervised", permissions })
  expect(await call(name, input)).toContain("Refused: the deny rule")
})

test("plan mode refuses a write through an adapter, and a rule can deny the adapter itself", async () => {
  const { call } = await user({}, { mode: "plan", permissions: { deny: ["tree"] } })
  expect(await call(EDITOR, { command: "write", path: "a.txt", file_text: "" })).toContain("plan mode does not let")
  expect(await call("tree", { path: "." })).toContain("the deny rule tree")
})

test("tree stops at its depth, counted from its path", async () => {
  const { call } = await user({ "top.txt": "", "a/one.txt": "", "a/b/two.txt": "", "a/b/c/three.txt": "" })
  const names = async (input) =>
    (await call("tree", input))
      .match(/\w+(?=\.txt)/g)
      .sort()
      .join(" ")
  expect(await names({ path: ".", depth: 1 })).toBe("top")
  expect(await names({ path: "." })).toBe("one top")
  expect(await names({ path: "a" })).toBe("one two")
  expect(await names({ path: ".", depth: 0 })).toBe("one three top two")
})

test("analyze lists definitions, or the uses of a name", async () => {
  const { call } = await user({
    "a.py": "class Cart:\n    def total(self):\n        return subtotal\n",
    "b.ts": "export async function pay() {\n  return cart.total()\n}\n",
  })
  const outline = await call("analyze", { path: "." })
  expect(outline.match(/class Cart|def total|function pay|return/g)).toEqual([
    "class Cart",
    "def total",
    "function pay",
  ])
  const uses = await call("developer__analyze", { path: ".", focus: "total" })
  expect(uses.match(/\w*total\(?/g)).toEqual(["total(", "total("])
})

test("todo_write turns a checklist into the to-do list", async () => {
  const { results } = await user()
  const content = "- [x] Read\r\n  * [~] Fix\r\n\r\n1. [ ] Test\r\nAsk about ß\r\n- [ ]"
  const [{ view }] = await results({ call: { name: "todo__todo_write", input: { content } } })
  expect(view.items).toEqual([
    { text: "Read", status: "done" },
    { text: "Fix", status: "active" },
    { text: "Test", status: "pending" },
    { text: "Ask about ß", status: "pending" },
  ])
})

test("a URL goes to web_fetch", async () => {
  const { call } = await user()
  const url = "https://a.test/x.png"
  expect(await call("read_image", { source: url })).toBe(JSON.stringify({ url }))
  expect(await call("computercontroller__web_scrape", { url, save_as: "text" })).toBe(JSON.stringify({ url }))
})

test("summarize shows the files to a side call, and the conversation only its answer", async () => {
  const { results, model } = await user({ "a.txt": "long story" })
  const call = { name: "summarize__summarize", input: { paths: ["a.txt"], question: "How long?" } }
  expect((await results({ call }, "Quite.")).map(textOf)).toEqual(["Quite."])
  expect(model.requests.map((request) => JSON.stringify(request).includes("long story"))).toEqual([false, true, false])
})

test("a built-in says so exactly when it has no tools", () => {
  for (const [name, { description, provides, tools }] of Object.entries(builtins)) {
    if (name !== "memory") expect([name, description.startsWith("Adds no tools")]).toEqual([name, !provides && !tools])
  }
})
