import { execFileSync, spawn } from "node:child_process"
import { generateKeyPairSync } from "node:crypto"
import { createSocket } from "node:dgram"
import { once } from "node:events"
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { connect, createServer } from "node:net"
import { userInfo } from "node:os"
import { join } from "node:path"
import { temporaryFolder, writeFiles } from "@agent/testkit/folders"
import { startRelay } from "@agent/testkit/relay"
import { createTransport } from "nodemailer"
import { onTestFinished, vi } from "vitest"

export const AGENT = "agent@home.test"
const PASSWORD = "made-up mail password"
const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 1024 })
const KEY_RECORD = `v=DKIM1; p=${publicKey.export({ type: "spki", format: "der" }).toString("base64")}`

export const signedBy = (domainName, extra = {}) => ({
  ...{ domainName, keySelector: "mail", privateKey: privateKey.export({ type: "pkcs8", format: "pem" }) },
  ...extra,
})

async function freePort() {
  const server = createServer()
  await once(server.listen(0, "127.0.0.1"), "listening")
  const { port } = server.address()
  await once(server.close(), "close")
  return port
}

/** Answers every question with the one public key, or with a server failure. */
async function startDns() {
  const socket = createSocket("udp4").on("message", (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5)
    const head = [query[0], query[1], 0x81, dns.fails ? 0x82 : 0x80, 0, 1, 0, dns.fails ? 0 : 1, 0, 0, 0, 0]
    const answer = [0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, KEY_RECORD.length + 1, KEY_RECORD.length]
    const rest = dns.fails ? [] : [Buffer.from(answer), Buffer.from(KEY_RECORD)]
    socket.send(Buffer.concat([Buffer.from(head), question, ...rest]), port, address)
  })
  await once(socket.bind(0, "127.0.0.1"), "listening")
  onTestFinished(() => void socket.close())
  const dns = { address: `127.0.0.1:${socket.address().port}`, fails: false }
  return dns
}

const dovecotConfig = (root, port, { username, group, uid, gid }) => `
base_dir = ${root}/run
state_dir = ${root}/state
log_path = ${root}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = no
auth_failure_delay = 0
mailbox_idle_check_interval = 1s
default_internal_user = ${username}
default_internal_group = ${group}
default_login_user = ${username}
first_valid_uid = 1
mail_location = maildir:${root}/mail/%n
passdb {
  driver = passwd-file
  args = ${root}/passwords
}
userdb {
  driver = static
  args = uid=${uid} gid=${gid} home=${root}/mail
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`

/** Delivers everything into local folders. It has no route to any other host. */
const eximConfig = (root, { uid, gid }) => `
primary_hostname = home.test
exim_user = ${uid}
exim_group = ${gid}
spool_directory = ${root}/spool
log_file_path = ${root}/exim-%s.log
keep_environment =
tls_advertise_hosts =
acl_smtp_rcpt = recipient
begin acl
recipient:
  defer authenticated = *
        condition = \${if exists{${root}/busy}}
        continue = \${run{/usr/bin/touch ${root}/deferred}}
        message = Too many messages
  accept control = dkim_disable_verify
begin routers
everyone:
  driver = accept
  transport = folder
begin transports
folder:
  driver = appendfile
  directory = ${root}/mail/\${if eq{$local_part}{agent}{agent}{people}}
  maildir_format
  return_path_add
begin authenticators
plain:
  driver = plaintext
  public_name = PLAIN
  server_prompts = :
  server_condition = \${if eq{$auth3}{${PASSWORD}}}
`

/** Dovecot and Exim as private processes of an unprivileged user, each behind a relay that can fail. */
export async function mailServers() {
  const root = temporaryFolder()
  const { username, uid, gid } = userInfo().uid === 0 ? { username: "nobody", uid: 65534, gid: 65534 } : userInfo()
  const owner = { username, uid, gid, group: execFileSync("id", ["-gn", username], { encoding: "utf8" }).trim() }
  const [imapPort, smtpPort, dns] = [await freePort(), await freePort(), await startDns()]
  writeFiles(root, {
    "dovecot.conf": dovecotConfig(root, imapPort, owner),
    "exim.conf": eximConfig(root, owner),
    passwords: `${AGENT}:{PLAIN}${PASSWORD}\n`,
    "mail/.keep": "",
  })
  execFileSync("chown", ["-R", `${uid}:${gid}`, root])
  async function start(port, program, ...args) {
    const child = spawn(program, args, { uid, gid, cwd: root, env: { PATH: "/usr/bin:/bin" }, detached: true })
    let said = ""
    child.stderr.on("data", (text) => {
      said += text
    })
    onTestFinished(() => void (child.exitCode === null && process.kill(-child.pid, "SIGKILL")))
    const greets = async () => {
      const socket = connect(port, "127.0.0.1")
      await once(socket, "data").catch(() => Promise.reject(new Error(`${program} did not start: ${said}`)))
      socket.destroy()
    }
    await vi.waitFor(greets, { timeout: 20_000, interval: 30 })
    const relay = await startRelay(`http://127.0.0.1:${port}`)
    onTestFinished(() => relay.close())
    return { relay, target: relay.target, host: new URL(relay.url).host }
  }
  const [imap, smtp] = await Promise.all([
    start(imapPort, "/usr/sbin/dovecot", "-F", "-c", join(root, "dovecot.conf")),
    start(smtpPort, "/usr/sbin/exim4", "-C", join(root, "exim.conf"), "-bdf", "-oX", `127.0.0.1.${smtpPort}`),
  ])

  const mailIn = (box) =>
    ["new", "cur"]
      .map((name) => join(root, "mail", box, name))
      .flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []))
  const outside = createTransport({ host: "127.0.0.1", port: smtpPort })
  /** Resolves once it is in the agent's mailbox. */
  async function deliver(mail) {
    const before = mailIn("agent").length
    await outside.sendMail(mail)
    await vi.waitUntil(() => mailIn("agent").length > before, { timeout: 20_000, interval: 10 })
  }
  /** In the order in which the agent wrote them, which their ids give. */
  const replies = () =>
    mailIn("people")
      .map((file) => readFileSync(file, "utf8"))
      .sort((one, other) => /^Message-ID: .*/m.exec(one)[0].localeCompare(/^Message-ID: .*/m.exec(other)[0]))
  const deferrals = () => Number(existsSync(join(root, "deferred")))
  let serial = 0

  return {
    ...{ id: "email", secret: PASSWORD, dns, deliver, replies, root },
    ids: { ann: "ann@people.test", bob: "bob@people.test" },
    values: {
      address: AGENT,
      password: PASSWORD,
      imap: `imap://${imap.host}`,
      smtp: `smtp://${smtp.host}`,
      dns: dns.address,
    },
    sent: () =>
      replies().map((raw) => ({
        chat: /^To: (.*)/m.exec(raw)[1],
        text: raw.slice(raw.indexOf("\n\n")).replaceAll("=\n", "").trim(),
        buttons: [],
      })),
    say: (who, text, { file } = {}) =>
      deliver({
        ...{ from: `${who}@people.test`, to: AGENT, subject: "Re: Work", text, references: `<${who}@people.test>` },
        // Two mails that are the same to the second are one.
        date: new Date(Date.now() + ++serial * 1000),
        attachments: file && [{ filename: file.name, content: file.bytes }],
        dkim: signedBy("people.test"),
      }),
    reachable(isReachable) {
      for (const { relay, target } of [imap, smtp]) {
        relay.target = isReachable ? target : undefined
        if (!isReachable) relay.cut()
      }
    },
    throttle: () => writeFileSync(join(root, "busy"), ""),
    throttled() {
      if (deferrals() > 0) rmSync(join(root, "busy"), { force: true })
      return deferrals()
    },
    revoke() {
      writeFileSync(join(root, "passwords"), `${AGENT}:{PLAIN}another\n`)
      // Dovecot looks at the file once a second at most, and holds back a refusal, which a quick second cut would lose.
      const timers = [setTimeout(imap.relay.cut, 1100), setInterval(imap.relay.cut, 8000)]
      onTestFinished(() => timers.forEach(clearTimeout))
    },
  }
}
