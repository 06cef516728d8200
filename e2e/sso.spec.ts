import { ADMIN, createApi } from '@/test/http/api'
import { expect, test } from './support/fixtures'
import { CLIENT, startOidcProvider } from './support/oidc-provider'

test('single sign-on admits the invited, tells everyone else why not, and logs no secret', async ({
  page,
  context,
  startApp,
}) => {
  const provider = await startOidcProvider()
  const app = await startApp({
    env: {
      PRESSTIME_SSO_ISSUER: provider.issuer,
      PRESSTIME_SSO_CLIENT_ID: CLIENT.client_id,
      PRESSTIME_SSO_CLIENT_SECRET: CLIENT.client_secret,
      PRESSTIME_LOG_LEVEL: 'debug',
    },
  })
  provider.admit(app.url)
  const email = 'newcomer@example.com'
  const api = createApi(`${app.url}/api/v1`)
  await api.post('/workspaces', { slug: 'daily', name: 'The Daily' })
  const { items } = await api.get<{ items: { id: string; name: string }[] }>('/workspaces/daily/roles')
  const roleId = items.find(({ name }) => name === 'Editor')?.id
  const invitation = await api.post<{ url: string }>('/workspaces/daily/invitations', { email, roleId })

  const alert = page.getByRole('main').getByRole('alert')
  async function signInAs(visitor: typeof provider.visitor, from = `${app.url}/login`): Promise<void> {
    provider.visitor = visitor
    await context.clearCookies()
    await page.goto(from)
    await page.getByRole('link', { name: 'Continue with single sign-on' }).click()
  }

  await test.step('a stranger, an unverified address and a refusal at the provider', async () => {
    await signInAs({ email: 'stranger@example.com', email_verified: true })
    await expect(alert).toContainText('no open invitation')
    await signInAs({ email, email_verified: false })
    await expect(alert).toContainText('did not confirm your email')
    await signInAs(null)
    await expect(alert).toContainText('did not finish')
  })

  await test.step('an invitation, and then the page that was asked for', async () => {
    await signInAs({ email, email_verified: true }, invitation.url)
    await expect(page).toHaveURL(`${app.url}/w/daily/documents`)
    await signInAs({ email, email_verified: true }, `${app.url}/w/daily/settings/account`)
    await expect(page.getByText('This account has no password')).toBeVisible()
  })

  await test.step('the request has its checks, and no header or `next` leads elsewhere', async () => {
    const headers = { 'x-forwarded-host': 'elsewhere.invalid' }
    const begun = await page.request.get(`${app.url}/login/sso?next=//elsewhere.invalid`, { headers, maxRedirects: 0 })
    const request = new URL(begun.headers().location!)
    expect(Object.fromEntries(request.searchParams)).toMatchObject({
      redirect_uri: `${app.url}/api/auth/callback/sso`,
      code_challenge_method: 'S256',
      state: expect.any(String),
      nonce: expect.any(String),
    })
    await page.goto(request.href)
    await expect(page).toHaveURL(`${app.url}/w/daily/documents`)

    await context.clearCookies({ domain: 'localhost' })
    await page.goto(request.href)
    await expect(alert).toContainText('did not finish')
  })

  await test.step('with the provider down, a password still works', async () => {
    await provider.stop()
    await signInAs(null)
    await expect(alert).toContainText('did not finish')
    await page.getByLabel('Email').fill(ADMIN.email)
    await page.getByLabel('Password').fill(ADMIN.password)
    await page.getByRole('button', { name: 'Sign in' }).click()
    await expect(page).toHaveURL(`${app.url}/w/daily/documents`)
  })

  const log = app.launcher.stdout() + app.launcher.stderr()
  expect(log).toContain('access_denied')
  expect(provider.secrets).not.toEqual([])
  for (const secret of [CLIENT.client_secret, ...provider.secrets]) expect(log).not.toContain(secret)
})
