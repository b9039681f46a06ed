import { once } from "node:events"
import { createServer } from "node:http"
import { Channel } from "@agent/browser/protocol"
import { launchChromium } from "@agent/testkit/chromium"
import { newUser } from "@agent/testkit/cli"
import { temporaryFolder } from "@agent/testkit/folders"
import { expect, onTestFinished, test } from "vitest"
import { WebSocketServer } from "ws"
import { codeIn, eventually, freePort } from "../../../packages/browser/test/fake-extension.ts"
import { Devices } from "../../../packages/devices/src/store.ts"
import { product } from "../../../packages/standard/test/product.ts"
import packageJson from "../package.json" with { type: "json" }
import { pair, sharedChromium, showsState } from "./paired.ts"
import { site } from "./site.ts"

const chromium = sharedChromium()
const allow = ["browser_tab", "WebFetch(domain:shop.localhost)"]

async function session(options) {
  const made = await product({ ...options, flags: { permissions: { allow }, ...options.flags } })
  const call = async (action, input = {}) =>
    (await made.attempt({ name: "browser_tab", input: { action, ...input } })).result
  return { ...made, call, said: () => call("get_page_text", { selector: "#said" }) }
}

async function paired(options = {}) {
  // Before the free port is found, which the site could otherwise be given.
  const served = await site()
  const flags = { browser_port: await freePort() }
  const made = await session({ ...options, flags })
  const popup = await pair(chromium(), codeIn(await made.command("/browser")))
  return { ...made, ...served, popup, flags }
}

const refOf = (page: string, name: string) => new RegExp(`(ref_\\d+) \\S+ "${name}"`).exec(page)?.[1]

test("reads a page, fills in its form and sends it", async () => {
  const { call, url, requests, popup, command } = await paired()
  await showsState(popup, "Connected")
  expect(await popup.evaluate(() => chrome.runtime.getManifest().version_name)).toBe(packageJson.version)
  expect(await command("/browser status")).toMatch(/is on. Connected to Chrome \d+/)
  expect(await call("read_page")).toContain("NO_PAGE")
  expect(await call("navigate", { url })).toContain(`"Order" ${url}/`)

  const page = await call("read_page")
  expect(page).toMatch(/ref_\d+ textbox "Name" value="old"\n/)
  expect(page).toContain('select "Size" value="Small" options="Small","Large"')
  expect(page).toContain('button "Locked" disabled')
  expect(page).toContain('password "Password" filled')
  expect(page).not.toContain("hunter2")
  const text = await call("get_page_text")
  expect(text).toContain("Order a pizza")
  expect(text).not.toContain("Invisible")
  expect(await call("find", { query: "OLIVES" })).toContain(`${refOf(page, "Olives")} checkbox "Olives"`)
  await eventually(async () => expect(await popup.textContent("li")).toContain("find on shop.localhost"))

  const steps = [
    { action: "type", ref: refOf(page, "Name"), text: "Zoë 李" },
    { action: "type", ref: refOf(page, "Email"), text: "example.com", clear: false },
    { action: "type", selector: "#notes", text: " second", clear: false },
    { action: "find", query: "notes" },
    { action: "form_input", ref: refOf(page, "Size"), value: "large" },
    { action: "click", text: "Olives" },
    { action: "key", key: "Enter" },
  ]
  expect(await call("batch", { steps })).toMatch(/value="first second".*"Other" \S+\/sent/s)
  expect(requests).toContain(`/sent?name=${encodeURI("Zoë+李")}&email=a%40example.com&size=l&olives=on`)
  await call("navigate", { url })
  await call("read_page")
  expect(await call("click", { ref: refOf(page, "Send") })).toContain("URL_DRIFT")
})

test("clicks, hovers, waits, uploads, answers dialogs and keeps logs", async () => {
  const { call, said, url } = await paired({ cwd: temporaryFolder({ "a.txt": "héllo" }) })
  await call("navigate", { url })
  const after = async (...args) => call(...args).then(said)
  expect(await after("hover", { text: "Press" })).toContain("hovered")
  expect(await after("click", { text: "press" })).toContain("trusted: true")
  expect(await after("click", { text: "Shadowed" })).toContain("from the shadow")
  expect(await call("click", { text: "Delete" })).toContain('Dismissed confirm "Sure?"')
  await call("dialog", { accept: true })
  expect(await after("click", { text: "Delete" })).toContain("confirmed: true")
  await call("click", { text: "Slow" })
  expect(await after("wait", { text: "ready at last" })).toContain("Ready at last")
  await call("upload_file", { selector: "#photo", path: "a.txt" })
  expect(await after("wait", { text: "héllo" })).toContain("text/plain héllo")

  await call("click", { text: "Noisy" })
  await call("wait")
  expect(await call("console_log")).toMatch(/warning: low \{cheese: 1\}\nuncaught: TypeError/)
  expect(await call("read_network_requests")).toContain(`404 GET ${url}/missing`)
  await call("scroll", { direction: "down" })
  expect(await after("wait", { text: "scrolled" })).toContain("scrolled")
  await call("click", { text: "Options" })
  expect(await call("read_page")).toMatch(/A modal is open.*\nref_\d+ button "Close"\n</)
})

test("says what went wrong and what to do", async () => {
  const { call, url } = await paired()
  await call("navigate", { url })
  for (const [action, input, expected] of [
    ["click", { text: "Locked" }, "ELEMENT_DISABLED"],
    ["click", { text: "Under" }, "ELEMENT_COVERED"],
    ["click", { text: "No such thing" }, "NOT_FOUND"],
    ["click", { selector: "a[" }, "BAD_INPUT: The selector"],
    ["click", { selector: "iframe" }, "in a frame"],
    ["type", { selector: "h1", text: "x" }, "NOT_EDITABLE"],
    ["type", { selector: "#forgetful", text: "x" }, "TYPE_NOT_PERSISTED"],
    ["form_input", { selector: "select", value: "Huge" }, "no such option"],
    ["key", { key: "Hyper+Q" }, "BAD_INPUT: A key is"],
    ["key", { key: "Control+v" }, "clipboard"],
    ["wait", { text: "never", seconds: 0.1 }, "TIMEOUT"],
    ["navigate", { url: "http://shop.localhost:1/" }, "NAVIGATION_FAILED: net::ERR_UNSAFE_PORT"],
    ["read_page", {}, "NO_PAGE"],
    ["navigate", { url }, '"Order"'],
  ]) {
    expect(await call(action, input)).toContain(expected)
  }
})

test("gives the model a picture of the window, or of one element", async () => {
  const { call, url, model, popup } = await paired()
  async function picture(input) {
    await call("screenshot", input)
    const { data, mimeType } = model.requests.at(-1).messages.at(-1).content.at(-1)
    expect(mimeType).toBe("image/jpeg")
    return popup.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]))
      const canvas = new OffscreenCanvas(1, 1).getContext("2d")
      canvas.drawImage(image, 0, 0, 1, 1)
      const [red, green] = canvas.getImageData(0, 0, 1, 1).data
      return { width: image.width, height: image.height, isRed: red > 240 && green < 20 }
    }, data)
  }
  await call("navigate", { url })
  expect(await picture({})).toEqual({ width: 1280, height: 720, isRed: false })
  expect(await picture({ selector: "#red" })).toEqual({ width: 200, height: 100, isRed: true })
})

test("a link or a redirect to another host is asked about before that host hears of it", async () => {
  const { call, url, requests, asked, flags, home } = await paired()
  await call("navigate", { url })
  expect(await call("click", { text: "Elsewhere" })).toContain("stopped from going on to another host")
  expect(await call("navigate", { url: `${url}/away` })).toContain("approval to reach other.localhost")
  expect(asked.map(({ rules }) => rules)).toEqual(Array(2).fill(["WebFetch(domain:other.localhost)"]))
  expect(requests).not.toContain("/secret")
  expect(await call("get_page_text")).toContain("Order a pizza")

  const willing = await session({ home, flags, answer: "once" })
  expect(await willing.call("navigate", { url: `${url}/away` })).toContain("Private title")
})

test("a window, a script or a form that leaves for another host is asked about before that host hears of it", async () => {
  const { call, url, requests, asked } = await paired()
  await call("navigate", { url: `${url}/exits` })
  for (const text of ["Window", "Blank", "Unrelated", "Link", "Post", "Bounce", "Script", "Submit"]) {
    expect(await call("click", { text }), text).toContain("approval to reach other.localhost")
    expect(requests.join(), text).not.toContain("/secret")
    await eventually(async () => expect((await call("tabs_list")).match(/^Tab.*/gm)).toHaveLength(1))
  }
  expect(asked.map(({ rules }) => rules)).toEqual(Array(8).fill(["WebFetch(domain:other.localhost)"]))
})

test("a window that is allowed loads once, with its form's data and its opener", async () => {
  const { call, url, requests } = await paired({ answer: "once" })
  await call("navigate", { url: `${url}/exits` })
  expect(await call("click", { text: "Post" })).toContain("opened a new window")
  await call("click", { text: "Window" })
  expect(await call("wait", { text: "heard from the window" })).not.toContain("TIMEOUT")
  expect(requests.filter((line) => line.includes("/secret"))).toEqual(["/secret a=1", "/secret"])
})

test("a refresh or a window that comes after the call waits for the next call's question", async () => {
  const { call, url, requests, asked, cue } = await paired()
  for (const [index, text] of ["Refresh", "Later"].entries()) {
    await call("navigate", { url: `${url}/exits` })
    await call("click", { text })
    await cue()
    expect(asked).toHaveLength(index)
    await eventually(async () => {
      if (asked.length === index) await call("get_page_text")
      expect(asked).toHaveLength(index + 1)
    })
  }
  expect(requests).not.toContain("/secret")
})

test("the user's own windows load, and so does what they do in the agent's tab between calls", async () => {
  const { call, url, asked, popup, requests } = await paired()
  const own = await chromium().context.newPage()
  await own.goto(`${url}/exits`)
  await call("navigate", { url })
  await own.getByText("Window").click()
  await own.getByText("heard from the window").waitFor()

  const address = `${url}/exits#agent`
  const tab = Number(/Tab (\d+)/.exec(await call("navigate", { url: address }))[1])
  await popup.evaluate((id) => chrome.tabs.update(id, { active: true }), tab)
  const page = () =>
    chromium()
      .context.pages()
      .find((each) => each.url() === address)
  await eventually(() => expect(page()).toBeDefined())
  await page().getByText("Submit").click()
  await eventually(() => expect(requests).toContain("/secret a=1"))
  expect(asked).toEqual([])
})

test("reads and acts in frames, and asks about a frame of another host", async () => {
  const { call, url, asked, home, flags, requests } = await paired()
  const framesIn = (page) => [...page.matchAll(/(ref_\d+) iframe/g)].map(([, ref]) => ref)
  await call("navigate", { url: `${url}/frames` })
  const [own, inline, foreign, sandboxed] = framesIn(await call("read_page"))
  await call("click", { frame: own, text: "Pay" })
  expect(await call("get_page_text", { frame: own })).toContain("Paid: true")
  expect(await call("get_page_text", { frame: inline })).toContain("Inline words")
  expect(asked).toEqual([])
  expect(await call("read_page", { frame: foreign })).toContain("approval to reach other.localhost")
  for (const frame of [own, sandboxed]) {
    expect(await call("click", { frame, text: "Help" })).toContain("approval to reach other.localhost")
  }
  expect(requests).not.toContain("/secret")

  const willing = await session({ home, flags, answer: "once" })
  await willing.call("navigate", { url: `${url}/frames` })
  const [frame] = framesIn(await willing.call("read_page", { frame: framesIn(await willing.call("read_page"))[2] }))
  const page = await willing.call("read_page", { frame })
  await willing.call("type", { ref: refOf(page, "Code"), text: "12" })
  expect(await willing.call("key", { key: "3" })).toContain("IN_FRAME")
  await willing.call("key", { key: "3", frame })
  await willing.call("click", { ref: refOf(page, "Pay") })
  expect(await willing.call("get_page_text", { frame })).toContain("Paid: true 123")
  expect(await willing.call("screenshot", { frame })).not.toMatch(/[A-Z_]{6}:/)
})

test("a page cannot go on to the agent's own server at another port of its host", async () => {
  const own = await site()
  const announces = ({ records }) => ({
    name: "server",
    beforeInput: () => new Devices(records).announce(own.url, true),
  })
  const { call } = await paired({ features: [announces] })
  const redirecting = createServer((_request, response) => response.writeHead(302, { location: own.url }).end())
  onTestFinished(() => void redirecting.close().closeAllConnections())
  await once(redirecting.listen(0, "127.0.0.1"), "listening")
  const url = `http://shop.localhost:${redirecting.address().port}/`
  expect(await call("navigate", { url })).toContain("the agent's own server")
  expect(own.requests).toEqual([])
})

test("each session is signed in as the user, and reaches only its own tab group", async () => {
  const { call, url, popup, flags, home } = await paired()
  const own = await chromium().context.newPage()
  await own.goto(`${url}/login`)
  const second = await session({ home, flags })
  expect(await second.call("navigate", { url: `${url}/second` })).toContain("/second")
  await call("navigate", { url: `${url}/cookie` })
  expect(await call("get_page_text")).toContain("Cookie: user=me")
  await eventually(async () => expect(await popup.getByRole("listitem").count()).toBe(2))

  const tabAt = async (path) => (await popup.evaluate((at) => chrome.tabs.query({ url: at }), `${url}${path}`))[0]
  for (const path of ["/login", "/second"]) {
    const { id: tab } = await tabAt(path)
    expect(await call("tabs_context", { tab })).toContain("NO_SUCH_TAB")
    expect(await call("tabs_close", { tab })).toContain("NO_SUCH_TAB")
  }
  const created = await call("tabs_create", { url: `${url}/more` })
  expect(created.match(/^Tab.*/gm)).toEqual([expect.stringMatching(/cookie$/), expect.stringMatching(/current.*more$/)])
  expect(await call("tabs_close")).not.toContain("/more")

  await second.agent.close()
  const resumed = await session({ home, flags, cwd: second.cwd, store: second.store, resume: second.agent.id })
  expect(await resumed.call("tabs_list")).toContain("/second")

  await popup.getByRole("button", { name: "Pause" }).click()
  await showsState(popup, "Paused")
  expect(await call("tabs_list")).toContain("The user has paused the extension")
  await popup.getByRole("button", { name: "Resume" }).click()
  await showsState(popup, "Connected")
  expect(await call("get_page_text")).toContain("Cookie")

  await popup.evaluate((id) => chrome.tabs.ungroup(id), (await tabAt("/cookie")).id)
  expect(await call("get_page_text")).toContain("NO_PAGE")
})

test("a program without the token learns nothing from the extension, and cannot give it orders", async () => {
  const { url, requests } = await site()
  const token = "ab".repeat(32)
  const order = { id: 1, request: { action: "navigate", url, host: "shop.localhost" } }
  const heard: string[] = []
  const closes: Promise<number>[] = []
  const tricks = [
    (socket) => socket.send(JSON.stringify(order)),
    (socket) => {
      socket.send(`agent-browser/1 ${crypto.randomUUID()}`)
      socket.send(Buffer.from(JSON.stringify({ hello: {}, ...order })))
    },
    (socket) => new Channel(socket, { side: "agent", token: "cd".repeat(32), hello: {}, answer: async () => true }),
  ]
  const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1")
  await once(server, "listening")
  onTestFinished(() => server.close().closeAllConnections())
  new WebSocketServer({ server }).on("connection", (socket, request) => {
    heard.push(JSON.stringify([request.url, request.headers]))
    socket.on("message", (data) => heard.push(Buffer.from(data).toString("latin1")))
    tricks[Math.min(closes.length, 2)](socket)
    closes.push(once(socket, "close").then(([code]) => code))
  })
  const popup = await pair(chromium(), `${server.address().port}-${token}`)
  await eventually(() => expect(closes.length).toBeGreaterThan(2))
  expect(await Promise.all(closes.slice(0, 3))).toEqual([4000, 4001, 4001])
  await showsState(popup, "Refused")
  expect(await popup.textContent("#advice")).toContain("has another pairing code")
  expect(heard.join()).toContain("agent-browser/1")
  expect(heard.join()).not.toMatch(/abababab|\xab{4}|Chrome \d/)
  expect(requests).toEqual([])
})

test("the folder that the built CLI names loads, and serves two of its processes at once", async () => {
  const { url } = await site()
  const env = { AGENT_BROWSER_PORT: String(await freePort()), AGENT_PERMISSIONS: JSON.stringify({ allow }) }
  function steps(path) {
    const batch = [{ action: "navigate", url: url + path }, { action: "screenshot" }]
    return [{ calls: [{ name: "browser_tab", input: { action: "batch", steps: batch } }] }, "done"]
  }
  const first = await newUser(steps("/one"), {}, env)
  const second = await newUser(steps("/two"), {}, { ...env, HOME: first.home })
  const { stdout } = await first.agent("run", "-t", "/browser")
  const installed = await launchChromium({
    extension: /^ +(\/.*browser-extension)$/m.exec(stdout)[1],
  })
  onTestFinished(() => installed.close())
  await pair(installed, codeIn(stdout))

  const runs = await Promise.all([first, second].map((user) => user.agent("run", "-t", "go")))
  expect(runs.map(({ code }) => code)).toEqual([0, 0])
  expect(JSON.stringify(first.server.requests.at(-1))).toMatch(/Other[^<]*\/one.*data:image\/jpeg/)
  expect(JSON.stringify(second.server.requests.at(-1))).toMatch(/Other[^<]*\/two.*data:image\/jpeg/)
})
