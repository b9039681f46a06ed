import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib"
import * as fc from "fast-check"
import { expect, test } from "vitest"
import { toMarkdown } from "../src/fetch/markdown.ts"
import { partOf } from "../src/fetch/pages.ts"
import { browser, site, typed } from "./site.ts"

const prose = "The tide comes in twice a day, and the harbour master writes its height in a book. ".repeat(12)
const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
)

async function fetched(route, more) {
  const { url } = await site({ "/docs/page": route })
  return { ...(await (await browser()).fetch(`${url}/docs/page`, more)), url }
}

const article = `<!doctype html><title>Tides</title><script>track()</script>
  <nav><a href="/pricing">Pricing</a></nav>
  <article><h2>Heights<a href="#heights">¶</a></h2><p>${prose} See <a href="../tables">the tables</a>.</p>
  <pre><code class="language-js">if (a_b < 2) run("\`\`\`")</code></pre>
  <table><tr><th>Day<th>Metres<tr><td>Monday<td>4.2</table><p>${prose}</article><footer>All rights reserved</footer>`

test("a page comes as Markdown, cut down to its main content", async () => {
  const { text, url } = await fetched(typed("text/html", article))
  expect(text).toMatch(/^# Tides\n\n## Heights\n/)
  expect(text).toContain(`[the tables](${url}/tables)`)
  expect(text).toContain('````js\nif (a_b < 2) run("```")\n````')
  expect(text).toMatch(/\| Day +\| Metres +\|\n\| -+ \| -+ \|\n\| Monday +\| 4.2 +\|/)
  expect(text).not.toMatch(/Pricing|rights|track/)
})

test("whole keeps the navigation, and still no script", async () => {
  const { text, url } = await fetched(typed("text/html", article), { whole: true })
  expect(text).toContain(`[Pricing](${url}/pricing)`)
  expect(text).not.toContain("track")
})

test.each([
  ["a fragment", "<p>Just <b>this</b>", "Just **this**"],
  [
    "a marked list of links",
    '<base href="http://a.test/x/"><nav>Menu</nav><main><a href=y>Y</a></main>',
    "[Y](http://a.test/x/y)",
  ],
  ["an inline image", '<main>Logo<img src="data:image/png;base64,AAAA"></main>', "Logo"],
  [
    "an app's shell",
    "<div id=app></div><script>go()</script>",
    "[The page has no text. It may need JavaScript, which is not run.]",
  ],
  ["nothing", "", "[The page has no text. It may need JavaScript, which is not run.]"],
])("converts %s", async (_name, html, expected) => {
  expect((await fetched(typed("text/html", html))).text).toBe(expected)
})

test("a conversion that outlasts its limit is stopped, and the next one works", () => {
  const url = new URL("http://a.test")
  expect(() => toMarkdown("<div>x".repeat(500_000), url, false, 20)).toThrow("too large or intricate to convert")
  expect(toMarkdown("<p>Fine", url, false)).toBe("Fine")
})

test.each([
  ["the header", 'text/html; charset="windows-1251"', Buffer.from([0xcc, 0xe8, 0xf0]), "Мир"],
  ["a meta tag", "text/html", Buffer.from('<meta charset="shift_jis"><p>\x93\xfa\x96\x7b', "latin1"), "日本"],
  ["a byte order mark", "text/plain", Buffer.from("\ufeffé", "utf16le"), "é"],
  ["nowhere", "text/html", Buffer.from("<p>é"), "é"],
  ["no tag that plain text quotes", "text/plain", Buffer.from("<meta charset=koi8-r>é"), "<meta charset=koi8-r>é"],
])("takes the charset from %s", async (_name, type, bytes, expected) => {
  expect((await fetched(typed(type, bytes))).text).toBe(expected)
})

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
  ["zstd", zstdCompressSync],
])("JSON in %s comes as it is", async (encoding, compress) => {
  const json = '{ "tag": "<b>_x_</b>" }'
  expect((await fetched(typed("application/ld+json", compress(json), { "content-encoding": encoding }))).text).toBe(
    json,
  )
})

test("a damaged compressed body names the host and the cause", async () => {
  const { text } = await fetched(typed("text/plain", "not gzip", { "content-encoding": "gzip" }))
  expect(text).toBe("The request to 127.0.0.1 failed: incorrect header check.")
})

test("a body is cut at the limit after decompression, even one that never ends", async () => {
  const bomb = gzipSync(Buffer.alloc(20_000_000, "a"))
  const route = (response) =>
    response.writeHead(200, { "content-type": "text/plain", "content-encoding": "gzip" }).write(bomb)
  expect((await fetched(route, { offset: 4_999_998 })).text).toBe("aa\n[Only the first 5 MB were downloaded.]")
})

test("an image comes as an image, of the type that its bytes say", async () => {
  const { content } = await fetched(typed("image/jpeg", PIXEL))
  expect(content[1]).toEqual({ type: "image", mimeType: "image/png", data: PIXEL.toString("base64") })
  expect((await fetched(typed("image/png", "<html>"))).text).toContain("the image is damaged")
  expect((await fetched(typed("image/png", PIXEL.subarray(0, -20)))).text).toContain("damaged or incomplete")
})

test("another binary is described without being downloaded", async () => {
  const route = (response) =>
    response.writeHead(200, { "content-type": "application/zip", "content-length": 9e9 }).write("PK")
  expect((await fetched(route)).text).toContain("(application/zip, 9000000000 bytes) is not shown")
})

test("with no usable type, the bytes decide", async () => {
  expect((await fetched([{ "content-type": "nonsense" }, "plain words"])).text).toBe("plain words")
  expect((await fetched([{}, PIXEL])).text).toContain("it is not text")
})

test("a failed status is an error, with what the server said", async () => {
  const { text, isError, url } = await fetched([{ "content-type": "text/html" }, "<p>Gone fishing", 503])
  expect({ text, isError }).toEqual({
    text: `${url}/docs/page answered HTTP 503 Service Unavailable.\nGone fishing`,
    isError: true,
  })
})

test("later parts come from the same copy, and a new start fetches again", async () => {
  const { url, requests } = await site({ "/": typed("text/plain", `${"line\n".repeat(5000)}end`) })
  const { fetch } = await browser()
  expect((await fetch(url)).text).toMatch(/\[Characters 0-20000 of 25003\. Continue with offset=20000\]$/)
  expect((await fetch(url, { offset: 20_000 })).text).toBe(`${"line\n".repeat(1000)}end`)
  expect((await fetch(url, { offset: 30_000 })).text).toContain("past the end")
  expect(requests).toHaveLength(1)
  await fetch(url)
  expect(requests).toHaveLength(2)
})

test("the parts of any text add up to it", async () => {
  const run = fc.tuple(fc.constantFrom("a", "😀", "\n", "é "), fc.integer({ min: 1, max: 12_000 }))
  const property = fc.property(fc.array(run, { minLength: 1, maxLength: 8 }), (runs) => {
    const page = runs.map(([unit, count]) => unit.repeat(count)).join("")
    let joined = ""
    while (joined.length < page.length) {
      joined += partOf(page, joined.length).replace(/\n\[Characters \d+-\d+ of \d+\. Continue with offset=\d+\]$/, "")
    }
    return joined === page
  })
  await fc.assert(property, { seed: 7, numRuns: 50 })
})

test("cancelling closes the connection", async () => {
  const [cancel, closed] = [new AbortController(), Promise.withResolvers()]
  const stall = (response) => {
    response.on("close", () => closed.resolve("closed"))
    response.writeHead(200, { "content-type": "text/plain" }).write("a", () => cancel.abort())
  }
  const { url } = await site({ "/": stall })
  await (await browser()).fetch(url, {}, { signal: cancel.signal }).catch(() => undefined)
  expect(await closed.promise).toBe("closed")
})
