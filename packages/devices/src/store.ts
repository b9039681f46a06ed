import { createHash, randomBytes, timingSafeEqual } from "node:crypto"
import { type Records, recordAt } from "@agent/core"

export type Device = { readonly id: string; readonly name: string; readonly pairedAt: number }
type StoredDevice = Device & { readonly digest: string }

const [DEVICES, CODES, SERVERS] = ["devices", "pairing-codes", "servers"]
export const codeMinutes = 5
/** A server says that it is there this often, and is taken to be gone after three silences. */
export const announceEveryMs = 30_000
const NAME_CHARACTERS = 80

const digestOf = (secret: string): string => createHash("sha256").update(secret).digest("hex")

/** Takes the same time wherever the two differ. */
export const isSameSecret = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(digestOf(a)), Buffer.from(digestOf(b)))

/** Paired devices, the codes that pair them, and the servers that they can reach. Only digests of secrets are stored. */
export class Devices {
  readonly #records: Records

  constructor(records: Records) {
    this.#records = records
  }

  /** An address that pairs the first device to open it. The code is in the fragment, which no server or proxy logs. */
  async pairingLink(server: string): Promise<string> {
    const now = Date.now()
    for (const { key, value } of await this.#records.list(CODES))
      if (Number(value) < now) await this.#records.update(CODES, key, () => undefined)
    const code = randomBytes(16).toString("base64url")
    await this.#records.update(CODES, digestOf(code), () => now + codeMinutes * 60_000)
    return new URL(`#pair=${code}`, server).href
  }

  /** Whether the code was good. It no longer is. */
  async spend(code: string): Promise<boolean> {
    let expiry = 0
    await this.#records.update(CODES, digestOf(code), (stored) => {
      expiry = Number(stored ?? 0)
      return undefined
    })
    return expiry > Date.now()
  }

  /** Resolves with the new device's token, which cannot be had again. */
  async add(givenName: string): Promise<string> {
    const id = randomBytes(4).toString("hex")
    const token = `${id}.${randomBytes(32).toString("base64url")}`
    const name =
      givenName
        .replace(/[\p{C}\s]+/gu, " ")
        .trim()
        .slice(0, NAME_CHARACTERS)
        .toWellFormed() || "Unnamed"
    const device: StoredDevice = { id, name, pairedAt: Date.now(), digest: digestOf(token) }
    await this.#records.update(DEVICES, id, () => device)
    return token
  }

  async holderOf(token: string): Promise<Device | undefined> {
    const id = /^([0-9a-f]{8})\./.exec(token)?.[1]
    const stored = id ? await recordAt<StoredDevice>(this.#records, DEVICES, id) : undefined
    return stored && isSameSecret(stored.digest, digestOf(token)) ? withoutDigest(stored) : undefined
  }

  async list(): Promise<Device[]> {
    const stored = await this.#records.list(DEVICES)
    return stored.map(({ value }) => withoutDigest(value as StoredDevice)).sort((a, b) => a.pairedAt - b.pairedAt)
  }

  async revoke(id: string): Promise<void> {
    await this.#records.update(DEVICES, id, () => undefined)
  }

  async announce(server: string, isUp: boolean): Promise<void> {
    await this.#records.update(SERVERS, server, () => (isUp ? Date.now() : undefined))
  }

  /** The addresses of the servers that are running on this store. */
  async servers(): Promise<string[]> {
    const since = Date.now() - 3 * announceEveryMs
    return (await this.#records.list(SERVERS)).filter(({ value }) => Number(value) > since).map(({ key }) => key)
  }
}

const withoutDigest = ({ id, name, pairedAt }: StoredDevice): Device => ({ id, name, pairedAt })
