import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider from 'oidc-provider'

export const CLIENT = { client_id: 'presstime', client_secret: 'a-client-secret-for-tests' }

export interface OidcProvider {
  issuer: string
  /** Registers the app, whose address is known only once it has been given the issuer's. */
  admit: (appUrl: string) => void
  /** Who signs in next. With null, they decline. */
  visitor: { email: string; email_verified: boolean } | null
  /** Every code and token that it has given out. */
  secrets: string[]
  stop: () => Promise<void>
}

/** A real OpenID Connect provider on loopback. It signs `visitor` in without a page of its own. */
export async function startOidcProvider(): Promise<OidcProvider> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const self: OidcProvider = {
    issuer: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    visitor: null,
    secrets: [],
    admit(appUrl) {
      const provider = new Provider(self.issuer, {
        clients: [{ ...CLIENT, redirect_uris: [`${appUrl}/api/auth/callback/sso`] }],
        claims: { email: ['email', 'email_verified'], profile: ['name'] },
        pkce: { required: () => true },
        features: { devInteractions: { enabled: false } },
        findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: 'Newcomer', ...self.visitor }) }),
      })
      provider.on('grant.success', ({ body, oidc }) => {
        const tokens = body as { access_token: string; id_token: string }
        self.secrets.push(String(oidc.params?.code), tokens.access_token, tokens.id_token)
      })
      const serve = provider.callback()
      server.on('request', async (request, response) => {
        if (!request.url?.startsWith('/interaction/')) return serve(request, response)
        if (!self.visitor) return provider.interactionFinished(request, response, { error: 'access_denied' })
        const accountId = `id-of-${self.visitor.email}`
        const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id })
        grant.addOIDCScope('openid email profile')
        const result = { login: { accountId }, consent: { grantId: await grant.save() } }
        return provider.interactionFinished(request, response, result)
      })
    },
    async stop() {
      server.closeAllConnections()
      await new Promise((resolve) => server.close(resolve))
    },
  }
  return self
}
