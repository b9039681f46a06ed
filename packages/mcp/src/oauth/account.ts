import { createHash } from "node:crypto"
import type { Secrets } from "@agent/config"
import type { Browser } from "@agent/config/oauth"
import { extractWWWAuthenticateParams, refreshAuthorization } from "@modelcontextprotocol/sdk/client/auth.js"
import * as errors from "@modelcontextprotocol/sdk/server/auth/errors.js"
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js"
import type { RemoteEntry } from "../entries/resolve.ts"
import { httpAddress } from "../entries/typed.ts"
import { SignInNeeded } from "../failure.ts"
import { type Challenge, configuredClient, type Grant, obtainGrant, type Party } from "./grant.ts"

const requestTimeoutMs = 20_000
const REVOKED = [errors.InvalidGrantError, errors.InvalidClientError, errors.UnauthorizedClientError]

/** The stored sign-in for one address. The SDK's own handling refreshes without a lock, and opens a browser unasked. */
export class Account {
  readonly #party: Party
  readonly #store: Secrets
  readonly #name: string
  #grant: Promise<Grant | undefined> | undefined
  #challenge: Challenge = {}

  constructor(entry: RemoteEntry, clientSecret: string | undefined, store: Secrets, fetch: FetchLike) {
    const { host, href } = httpAddress(entry.uri)
    // A refresh is not tied to the call that needed it: cancelled half-way, it would use up the token for nothing.
    const patient: FetchLike = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(requestTimeoutMs) })
    this.#party = { entry, clientSecret, fetch: patient }
    this.#store = store
    this.#name = `mcp-sign-in:${host}:${createHash("sha256").update(href).digest("hex").slice(0, 16)}`
  }

  /** Adds the token to each request. One that is turned away for it has done nothing, and is sent once more. */
  authorizing(fetch: FetchLike): FetchLike {
    return async (url, init) => {
      const send = (grant: Grant | undefined): Promise<Response> => {
        const headers = new Headers(init?.headers)
        if (grant) headers.set("authorization", `Bearer ${grant.tokens.access_token}`)
        return fetch(url, { ...init, headers })
      }
      this.#grant ??= this.#store.get(this.#name).then(parse)
      const used = await this.#grant
      const first = await send(used)
      if (!(await this.#isChallenge(first))) return first
      const renewed = first.status === 401 && (await this.#renew(used))
      const second = renewed && (await send(renewed))
      if (second && !(await this.#isChallenge(second))) return second
      throw new SignInNeeded(
        (second || first).status === 403 ? "it wants more access than was granted" : "it wants a sign-in",
      )
    }
  }

  async signIn(browser: Browser): Promise<void> {
    const before = parse(await this.#store.get(this.#name))
    const wanted = before?.wantedScope ? { ...this.#challenge, scope: before.wantedScope } : this.#challenge
    await this.#store.set(this.#name, JSON.stringify(await obtainGrant(this.#party, wanted, browser)))
  }

  signOut(): Promise<boolean> {
    return this.#store.delete(this.#name)
  }

  async #isChallenge(response: Response): Promise<boolean> {
    const { error, ...challenge } = extractWWWAuthenticateParams(response)
    const wantsMore = response.status === 403 && error === "insufficient_scope"
    if (response.status !== 401 && !wantsMore) return false
    await response.body?.cancel()
    this.#challenge = challenge
    // The sign-in that answers this may happen in another run.
    if (wantsMore && challenge.scope) {
      await this.#change(async (grant) => {
        const scopes = new Set(`${grant?.tokens.scope ?? ""} ${challenge.scope}`.match(/\S+/g))
        return grant && { ...grant, wantedScope: [...scopes].join(" ") }
      })
    }
    return true
  }

  /** Refresh tokens work once, so whoever gets the lock second finds the work done. */
  async #renew(used: Grant | undefined): Promise<Grant | undefined> {
    const { entry, fetch } = this.#party
    const renewed = await this.#change(async (stored) => {
      if (stored && stored.tokens.access_token !== used?.tokens.access_token) return stored
      if (entry.grant_type === "client_credentials") return obtainGrant(this.#party, this.#challenge)
      const refreshToken = stored?.tokens.refresh_token
      if (!stored || !refreshToken) return stored
      try {
        const { issuer, metadata, resource } = stored
        const clientInformation = configuredClient(this.#party) ?? stored.client
        const request = {
          ...(metadata && { metadata }),
          ...(resource && { resource }),
          clientInformation,
          refreshToken,
        }
        return { ...stored, tokens: await refreshAuthorization(issuer, { ...request, fetchFn: fetch }) }
      } catch (error) {
        if (REVOKED.some((kind) => error instanceof kind)) return undefined
        throw error
      }
    })
    this.#grant = Promise.resolve(renewed)
    return renewed
  }

  async #change(change: (stored: Grant | undefined) => Promise<Grant | undefined>): Promise<Grant | undefined> {
    return parse(await this.#store.update(this.#name, async (stored) => JSON.stringify(await change(parse(stored)))))
  }
}

/** Anything unreadable counts as signed out, and the next sign-in replaces it. */
function parse(stored: string | undefined): Grant | undefined {
  try {
    const grant = JSON.parse(stored ?? "")
    return grant.tokens.access_token ? grant : undefined
  } catch {
    return undefined
  }
}
