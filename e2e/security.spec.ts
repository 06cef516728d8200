import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '@/bin/root.mjs'
import { SETTING_NAMES } from '@/lib/platform/config/environment'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

test('each kind of answer has its headers', async ({ request, workspace }) => {
  const headersAt = async (path: string) => (await request.get(path)).headers()
  const nonces = new Set()
  const desk = ['/login', '/setup', '/join', '/reset-password', '/nowhere', `/w/${workspace.slug}/queue`]
  for (const path of desk) {
    const headers = await headersAt(path)
    expect(headers, path).toMatchObject({
      'content-security-policy': expect.stringMatching(
        /script-src 'nonce-[^']+' 'strict-dynamic';.*frame-ancestors 'none'/,
      ),
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'same-origin',
      'permissions-policy': expect.stringContaining('camera=()'),
    })
    expect(Object.keys(headers)).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/powered|strict-transport/)]),
    )
    nonces.add(headers['content-security-policy'])
  }
  expect(nonces.size).toBe(desk.length)

  expect(await headersAt('/api/v1/workspaces')).toMatchObject({ 'x-content-type-options': 'nosniff' })
  for (const path of [`/site/${workspace.slug}`, '/share/unknown']) {
    expect(await headersAt(path), path).toMatchObject({
      'content-security-policy': expect.stringContaining("script-src 'none'"),
      'x-content-type-options': 'nosniff',
    })
  }
  expect(await headersAt('/share/unknown')).toMatchObject({ 'referrer-policy': 'no-referrer' })
})

test('markup that reached a desk page could run no script', async ({ browser }) => {
  // Not the `page` fixture, which fails a test on any violation.
  const page = await browser.newPage()
  await page.goto('/login')
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', ({ effectiveDirective }) => resolve(effectiveDirective))
        Object.assign(window, { ran: () => resolve('it ran') })
        document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="ran()">')
      }),
  )
  expect(blocked).toBe('script-src-attr')
  await page.close()
})

test('behind a proxy that ends TLS, the cookies are Secure', async ({ app, workspace }) => {
  const proxied = { 'x-forwarded-proto': 'https' }
  const begun = await fetch(`${app.url}/api/auth/csrf`, { headers: proxied })
  const cookie = begun.headers.getSetCookie().map((line) => line.split(';')[0])
  const signedIn = await fetch(`${app.url}/api/auth/callback/credentials`, {
    method: 'POST',
    redirect: 'manual',
    headers: { ...proxied, cookie: cookie.join('; ') },
    body: new URLSearchParams({ ...(await begun.json()), ...workspace.members.Editor }),
  })
  const cookies = [begun, signedIn].flatMap(({ headers }) => headers.getSetCookie())
  expect(cookies.join()).toContain('__Secure-authjs.session-token=')
  for (const line of cookies) {
    expect(line).toMatch(/^__(Secure|Host)-/)
    expect(line.toLowerCase().split('; ')).toEqual(expect.arrayContaining(['httponly', 'secure', 'samesite=lax']))
  }
})

test('no address, field or header makes a redirect leave the site', async ({ app, workspace, request }) => {
  await signIn({ request }, app, workspace.members.Editor)
  const options = { maxRedirects: 0, headers: { 'x-forwarded-host': 'elsewhere.invalid' } }
  const { csrfToken } = await (await request.get('/api/auth/csrf')).json()
  const lures = ['https://', '//', '/\\', '/.//', '/\t/', `${app.url}@`].map((start) => `${start}elsewhere.invalid`)

  for (const lure of lures) {
    const query = new URLSearchParams({ next: lure, callbackUrl: lure })
    const form = { csrfToken, callbackUrl: lure, ...workspace.members.Editor }
    for (const answer of [
      await request.get(`/login?${query}`, options),
      await request.get(`/login/sso?${query}`, options),
      await request.get(`/api/auth/signin?${query}`, options),
      await request.post('/api/auth/callback/credentials', { ...options, form }),
    ]) {
      const { location = '/' } = answer.headers()
      expect(new URL(location, app.url).origin, `${answer.url()} with ${lure}`).toBe(app.url)
    }
  }
  for (const path of ['//elsewhere.invalid/', '/%5Celsewhere.invalid/', '/w//elsewhere.invalid/', '/deployments']) {
    const { location = '/' } = (await request.get(app.url + path, options)).headers()
    expect(new URL(location, app.url).origin, path).toBe(app.url)
  }
})

test("the browser's code names no setting", () => {
  const folder = join(ROOT, '.next/static')
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'))
  const code = scripts.map((name) => readFileSync(join(folder, name), 'utf8')).join()
  expect(code).toContain('Schedule publication')
  // Screens do tell an admin what to set, so it is a read that counts.
  expect(SETTING_NAMES.filter((name) => code.includes(`env.${name}`))).toEqual([])
})
