import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { text } from "node:stream/consumers"
import { expect, onTestFinished } from "vitest"
import { eventually } from "../../../packages/browser/test/fake-extension.ts"

const form = (other: string) => `<!doctype html><title>Order</title>
<h1>Order a pizza</h1>
<form action="/sent">
  <label>Name <input name="name" value="old"></label>
  <label>Email <input name="email" type="email" value="a@"></label>
  <label>Password <input id="password" type="password" value="hunter2"></label>
  <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
  <label><input type="checkbox" name="olives"> Olives</label>
  <button>Send</button>
</form>
<div id="notes" contenteditable aria-label="Notes">first</div>
<input id="forgetful" oninput="this.value = ''">
<input id="photo" type="file" hidden onchange="this.files[0].text().then((text) => say(this.files[0].type + ' ' + text))">
<button onclick="say('trusted: ' + event.isTrusted)" onmouseover="say('hovered')">Press</button>
<button disabled>Locked</button>
<button onclick="say('confirmed: ' + confirm('Sure?'))">Delete</button>
<button onclick="setTimeout(() => say('Ready at last'), 400)">Slow</button>
<button onclick="console.warn('low', {cheese: 1}); fetch('/missing'); null.x">Noisy</button>
<button onclick="document.querySelector('dialog').showModal()">Options</button>
<a href="${other}/secret" target="_blank">Elsewhere</a>
<span id="widget"></span>
<div style="position: relative"><button>Under</button><div style="position: absolute; inset: 0"></div></div>
<p id="said"></p>
<p hidden>Invisible words</p>
<iframe src="${other}/framed"></iframe>
<div id="red" style="margin-top: 2000px; width: 200px; height: 100px; background: red"></div>
<dialog><button onclick="this.parentNode.close()">Close</button></dialog>
<script>
  const say = (text) => { document.getElementById("said").textContent = text }
  widget.attachShadow({ mode: "open" }).innerHTML = "<button onclick=\\"say('from the shadow')\\">Shadowed</button>"
  onscroll = () => say("scrolled")
  // The extension's own script must not meet either of these.
  window.callPage = () => ({ value: "forged" })
  Element.prototype.checkVisibility = () => false
</script>`

const exits = (other: string) => `<!doctype html><title>Exits</title>
<button onclick="window.open(secret)">Window</button>
<button onclick="window.open().location = secret">Blank</button>
<button onclick="window.open(secret, '', 'noopener,width=300')">Unrelated</button>
<button onclick="Object.assign(document.createElement('a'), { href: secret, target: '_blank' }).click()">Link</button>
<button onclick="form.target = '_blank'; form.submit()" form="form" type="button">Post</button>
<button onclick="window.open('/away')">Bounce</button>
<button onclick="location = secret">Script</button>
<form id="form" method="post" action="${other}/secret"><input name="a" value="1"><button>Submit</button></form>
<button onclick="later(() => document.head.append(refresh))">Refresh</button>
<button onclick="later(() => window.open(secret))">Later</button>
<script>
  const secret = "${other}/secret"
  const refresh = Object.assign(document.createElement("meta"), { httpEquiv: "refresh", content: "0;url=" + secret })
  const later = (leave) => fetch("/cue").then(() => (leave(), fetch("/left")))
  onmessage = () => document.body.append("heard from the window")
</script>`

const payment = (other: string) => `<input id="code" aria-label="Code">
<button onclick="this.after('Paid: ' + event.isTrusted + ' ' + code.value)">Pay</button>
<button onclick="window.open('${other}/secret')">Help</button>`

const frames = (other: string) => `<iframe src="/payment"></iframe><iframe srcdoc="Inline words"></iframe>
<iframe src="${other}/nesting" style="display: block; margin-top: 2000px; padding: 30px; width: 500px"></iframe>
<iframe src="/payment" sandbox="allow-scripts allow-popups"></iframe>`

/** One loopback server under two host names. */
export async function site() {
  const requests: string[] = []
  const waiting: ServerResponse[] = []
  const server = createServer(async (request, response) => {
    const { url = "", headers } = request
    requests.push(request.method === "POST" ? `${url} ${await text(request)}` : url)
    if (url === "/cue") return waiting.push(response)
    if (url === "/away") return response.writeHead(302, { location: `${other}/secret` }).end()
    const pages = {
      "/": form(other),
      "/secret": "<title>Private title</title>Private words<script>opener?.postMessage('', '*')</script>",
      "/exits": exits(other),
      "/frames": frames(other),
      "/nesting": `<p>Around</p><iframe src="${other.replace("other", "third")}/payment"></iframe>`,
      "/payment": payment(other),
      "/login": "Signed in",
      "/cookie": `Cookie: ${headers.cookie}`,
    }
    response.writeHead(url === "/missing" ? 404 : 200, {
      "content-type": "text/html; charset=utf-8",
      ...(url === "/login" && { "set-cookie": "user=me" }),
    })
    return response.end(pages[url] ?? "<title>Other</title>Another page")
  }).listen(0, "127.0.0.1")
  await once(server, "listening")
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  const other = `http://other.localhost:${port}`
  /** Lets a page do what it has put off, and resolves when it has. */
  async function cue() {
    await eventually(() => expect(waiting).toHaveLength(1))
    const before = requests.length
    waiting.pop().end()
    await eventually(() => expect(requests.slice(before)).toContain("/left"))
  }
  return { url: `http://shop.localhost:${port}`, other, requests, cue }
}
