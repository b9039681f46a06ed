import { registerHooks } from "node:module"
import { createTransport } from "nodemailer"
import { expect, test } from "vitest"
import { email } from "../src/services/email/index.ts"
import { everyChannel } from "./contract.ts"
import { AGENT, mailServers, signedBy } from "./mail-servers.ts"
import { heard, running } from "./rig.ts"

// The test runner gives `require` the condition `import` too, with which the DKIM library gets the wrong build of a dependency.
const hooks = registerHooks({
  resolve: (specifier, context, next) =>
    next(
      specifier,
      specifier.startsWith("nodemailer/lib/") ? { ...context, conditions: ["node", "require"] } : context,
    ),
})
await import("mailauth/lib/dkim/verify.js")
hooks.deregister()

everyChannel(mailServers)

const envelope = { from: "ann@people.test", to: AGENT }
const mail = (text, changes = {}) => ({
  ...envelope,
  envelope,
  subject: "Work",
  text,
  dkim: signedBy("people.test"),
  ...changes,
})
const rawOf = async (options) =>
  String((await createTransport({ streamTransport: true, buffer: true, newline: "windows" }).sendMail(options)).message)

test("mail that is not provably its sender's word to the agent, or is automatic, gets no answer", async () => {
  const far = await mailServers()
  const { said, warnings } = await running(far)
  const passed = { "Authentication-Results": "home.test; dkim=pass header.d=people.test; spf=pass; dmarc=pass" }
  const genuine = await rawOf(
    mail("genuine", { messageId: "<first@people.test>", dkim: signedBy("people.test", { skipFields: "message-id" }) }),
  )
  const ignored = [
    mail("unsigned", { dkim: undefined, headers: passed }),
    mail("signed by another", { dkim: signedBy("other.test") }),
    mail("meant for another", { to: "bob@people.test" }),
    mail("recipient not signed", { dkim: signedBy("people.test", { skipFields: "to" }) }),
    mail("old", { date: new Date(2020, 1) }),
    mail("away", { headers: { "Auto-Submitted": "auto-replied" } }),
    mail("newsletter", { headers: { "List-Id": "<news.people.test>" } }),
    mail("bulk", { headers: { Precedence: "bulk" } }),
    mail("bounce", { envelope: { from: "", to: AGENT } }),
    mail("stranger", { from: "bob@people.test", dkim: undefined }),
    { envelope, raw: genuine.replace("genuine", "altered") },
    { envelope, raw: `Subject: Another\r\n${genuine}` },
  ]
  for (const each of [...ignored, { envelope, raw: genuine }, { envelope, raw: genuine.replace("first@", "again@") }])
    await far.deliver(each)
  await far.say("ann", "last")
  await Promise.all([heard(far, "genuine"), heard(far, "echo last")])
  expect([await said(), far.sent().length]).toEqual([[["Subject: Work\n\ngenuine"], ["last"]], 4])
  expect(warnings[0]).toMatch(/in the name of ann@people.test was ignored: it has no valid DKIM signature/)
})

test("a thread is a session, with one mail for each turn, to the sender alone and without quotations", async () => {
  const far = await mailServers()
  const { said, steps, status } = await running(far)
  steps.push({ text: "Looking.", call: { name: "missing" } }, "Found.")
  await far.deliver(
    mail(undefined, {
      html: "<style>p{}</style><p>Grüße</p>",
      messageId: "<a@people.test>",
      replyTo: "bob@people.test",
    }),
  )
  expect(await heard(far, "Found.")).toMatchObject({ chat: "ann@people.test", text: "Looking.\n\nFound." })
  for (const header of ["In-Reply-To: <a@people.test>", "Subject: Re: Work", "Auto-Submitted: auto-replied"])
    expect(far.replies().at(-1)).toContain(header)

  far.dns.fails = true
  const quoting = "Thanks\n\nOn Monday at 9:00, Agent <agent@home.test>\nwrote:\n\n> Looking.\n>\n> Found.\n"
  await far.deliver(mail(quoting, { references: "<a@people.test> <reply@home.test>" }))
  await status("could not be looked up")
  far.dns.fails = false
  await heard(far, "echo Thanks")
  expect(await said()).toEqual([["Subject: Work\n\nGrüße", "Thanks"]])
})

test("a channel that is stopped while it signs in does not go on to listen", async () => {
  const adapter = await email.open((await mailServers()).values, {})
  const [stopping, listens] = [new AbortController(), Promise.withResolvers()]
  const listening = adapter.listen({ since: Date.now(), connected: () => listens.resolve("listens") }, stopping.signal)
  stopping.abort()
  expect(await Promise.race([listening.then(() => "ended"), listens.promise])).toBe("ended")
})
