import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { exportJWK, generateKeyPair, SignJWT, type JWTPayload } from 'jose'

export const GITHUB_RUN = { repository_id: '4242', repository: 'acme/site', ref: 'refs/heads/main', run_id: '77' }
export const GITLAB_RUN = {
  project_id: '99',
  project_path: 'acme/docs',
  ref: 'main',
  ref_path: 'refs/heads/main',
  pipeline_id: '5',
}

export type Issuer = Awaited<ReturnType<typeof startIssuer>>

async function newKey() {
  const { publicKey, privateKey } = await generateKeyPair('RS256')
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: crypto.randomUUID(), alg: 'RS256' } }
}

/** Making an RSA key is slow, so every issuer begins with the same one. */
let firstKey: ReturnType<typeof newKey> | undefined

/** An OIDC issuer on loopback, standing in for GitHub's and GitLab's. It also hands out tokens as an Actions runner does. */
export async function startIssuer() {
  let key = await (firstKey ??= newKey())
  const requests: string[] = []
  /** Answers that replace the usual ones, by path. */
  const overrides = new Map<string, { status?: number; headers?: Record<string, string>; body?: unknown }>()

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, url)
    requests.push(pathname)
    const usual = {
      '/.well-known/openid-configuration': () => ({ issuer: url, jwks_uri: `${url}/keys` }),
      '/keys': () => ({ keys: [key.jwk] }),
      '/runner': async () =>
        request.headers.authorization === 'Bearer runner-secret' && {
          value: await sign({ ...GITHUB_RUN, aud: searchParams.get('audience')! }),
        },
    }[pathname]
    const given = await usual?.()
    const { status = given ? 200 : 404, headers, body = given } = overrides.get(pathname) ?? {}
    response.writeHead(status, headers).end(JSON.stringify(body))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  function sign(claims: JWTPayload, privateKey = key.privateKey): Promise<string> {
    const now = Math.floor(Date.now() / 1000)
    return new SignJWT({ iss: url, iat: now, exp: now + 300, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: key.jwk.kid })
      .sign(privateKey)
  }

  return {
    url,
    requests,
    overrides,
    sign,
    /** Names the issuer's key, and is signed with another. */
    forge: async (claims: JWTPayload) => sign(claims, (await newKey()).privateKey),
    rotate: async () => void (key = await newKey()),
    /** What a job with `id-token: write` finds in its environment. */
    runnerEnv: {
      ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/runner?api-version=2.0`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'runner-secret',
    },
    async stop() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
}
