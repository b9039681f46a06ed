import { createPrivateKey, randomUUID } from "node:crypto"
import { type Browser, codeIn, listenForRedirect } from "@agent/config/oauth"
import { auth, type OAuthClientProvider, type OAuthDiscoveryState } from "@modelcontextprotocol/sdk/client/auth.js"
import { createPrivateKeyJwtAuth } from "@modelcontextprotocol/sdk/client/auth-extensions.js"
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/sdk/shared/auth.js"
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js"
import type { RemoteEntry } from "../entries/resolve.ts"
import { httpAddress } from "../entries/typed.ts"

/** Who signs in, and where. */
export interface Party {
  readonly entry: RemoteEntry
  readonly clientSecret: string | undefined
  readonly fetch: FetchLike
}

/** What the server said when it turned a request away. */
export interface Challenge {
  readonly resourceMetadataUrl?: URL
  readonly scope?: string
}

/** It names its issuer, so a refresh token goes nowhere else, whatever the server says later. */
export interface Grant {
  readonly issuer: string
  readonly metadata: AuthorizationServerMetadata | undefined
  readonly resource: string | undefined
  readonly client: OAuthClientInformationMixed
  readonly tokens: OAuthTokens
  readonly wantedScope?: string
}

export const configuredClient = ({ entry, clientSecret }: Party): OAuthClientInformationMixed | undefined =>
  entry.client_id ? { client_id: entry.client_id, ...(clientSecret && { client_secret: clientSecret }) } : undefined

/** For a client that signs in as itself. A secret that is a private key signs an assertion, and is not sent. */
function asClient({ entry: { client_id: id }, clientSecret }: Party, scope?: string): Partial<OAuthClientProvider> {
  if (!id || !clientSecret) throw new Error("client_credentials needs client_id and client_secret_key")
  const form = new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) })
  if (!clientSecret.includes("PRIVATE KEY-----")) return { prepareTokenRequest: () => form }
  const key = createPrivateKey(clientSecret)
  const privateKey = key.export({ type: "pkcs8", format: "pem" }).toString()
  const alg = key.asymmetricKeyType === "ec" ? "ES256" : "RS256"
  const addClientAuthentication = createPrivateKeyJwtAuth({ issuer: id, subject: id, privateKey, alg })
  return { prepareTokenRequest: () => form, addClientAuthentication }
}

/** Stores nothing, so a sign-in that fails leaves the last one as it was. Without a browser, it is the client's own. */
export async function obtainGrant(party: Party, challenge: Challenge, browser?: Browser): Promise<Grant> {
  const { entry, fetch } = party
  const state = randomUUID()
  const scopes = new Set([...(entry.scopes ?? []), ...(challenge.scope?.split(" ") ?? [])])
  const scope = [...scopes].join(" ")
  const redirect = browser && (await listenForRedirect(state, { port: entry.callback_port }))
  const found: { discovery?: OAuthDiscoveryState; tokens?: OAuthTokens; url?: URL; verifier?: string } = {}
  let client = configuredClient(party)
  const provider: OAuthClientProvider = {
    redirectUrl: redirect?.uri,
    clientMetadata: {
      client_name: "agent",
      redirect_uris: redirect ? [redirect.uri] : [],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => state,
    clientInformation: () => client,
    saveClientInformation(saved) {
      client = saved
    },
    tokens: () => undefined,
    saveTokens: (tokens) => void Object.assign(found, { tokens }),
    discoveryState: () => found.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(found, { discovery }),
    codeVerifier: () => found.verifier ?? "",
    saveCodeVerifier: (verifier) => void Object.assign(found, { verifier }),
    redirectToAuthorization: (url) => void Object.assign(found, { url }),
    ...(!browser && asClient(party, scope)),
  }
  try {
    const request = { ...challenge, scope, serverUrl: entry.uri, fetchFn: fetch }
    await auth(provider, request)
    if (browser && redirect && found.url) {
      // Any other kind of address would make the browser's launcher start a program.
      const answer = await browser(httpAddress(found.url.href).href, redirect)
      await auth(provider, { ...request, authorizationCode: codeIn(answer, state) })
    }
  } finally {
    redirect?.close()
  }
  const { discovery, tokens } = found
  if (!discovery || !tokens || !client) throw new Error("the server gave no token")
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata, resourceMetadata } = discovery
  return { issuer, metadata, resource: resourceMetadata?.resource, client, tokens }
}
