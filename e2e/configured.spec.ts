import { execFileSync } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ADMIN, createApi, CRON_SECRET } from '@/test/http/api'
import { FAR_AHEAD, pending, revise, schedule, write } from '@/test/http/pages'
import { tokenOfMember } from '@/test/http/workspace'
import { freePort } from '@/test/launcher'
import { startMailServer } from '@/test/mail-server'
import type { App } from './support/app'
import { open, press, rowOf } from './support/content'
import { BACKDATED, deskAt } from './support/desk-at'
import { expect, test, useOwnApp } from './support/fixtures'
import { CLIENT, startOidcProvider } from './support/oidc-provider'
import { signIn } from './support/workspace'

const secrets = {
  AUTH_SECRET: 'an-auth-secret-to-look-for',
  PRESSTIME_METRICS_SECRET: 'a-metrics-secret-to-look-for',
  heartbeat: 'a-heartbeat-path-to-look-for',
  typed: 'a-mistyped-password-to-look-for',
  hook: 'a-receiver-path-to-look-for',
}

const config = `
  import { existsSync } from 'node:fs'
  const blurt = () => { throw new Error(process.env.AUTH_SECRET) }
  export default { hooks: {
    beforeStatusChange({ path, to }) {
      if (path === 'unsourced') throw new Error('It names no source.')
      if (path === 'apples' && !existsSync(new URL('cleared', import.meta.url))) throw new Error('Legal has not cleared it.')
      if (to === 'archived') blurt()
    },
    afterStatusChange({ path, to, actor }) {
      if (path === 'hello') blurt()
      if (path.endsWith('sourced')) console.log(JSON.stringify({ msg: 'heard', path, to, by: actor.name }))
    },
  } }`

let smtp: Awaited<ReturnType<typeof startMailServer>>
let provider: Awaited<ReturnType<typeof startOidcProvider>>
/** Nothing listens here, so the heartbeat and a webhook fail. */
let closed: string

// One app with everything that an operator can set up, and the log at its most talkative.
const ownApp = useOwnApp(async () => {
  smtp = await startMailServer()
  provider = await startOidcProvider()
  closed = `127.0.0.1:${await freePort()}`
  const env = {
    ...smtp.env,
    AUTH_SECRET: secrets.AUTH_SECRET,
    PRESSTIME_METRICS_SECRET: secrets.PRESSTIME_METRICS_SECRET,
    PRESSTIME_HEARTBEAT_URL: `http://${closed}/${secrets.heartbeat}`,
    PRESSTIME_SSO_ISSUER: provider.issuer,
    PRESSTIME_SSO_CLIENT_ID: CLIENT.client_id,
    PRESSTIME_SSO_CLIENT_SECRET: CLIENT.client_secret,
    PRESSTIME_LOG_LEVEL: 'debug',
  }
  return { config, env }
})
test.afterAll(() => Promise.all([smtp?.stop(), provider?.stop()]))

/** Everything that the server printed once it was ready, each line of which must be JSON. */
function eventsOf({ launcher }: App) {
  const printed = launcher.stdout()
  const lines = printed.slice(printed.indexOf('is ready at')).split('\n').slice(0, -1)
  const first = lines.findIndex((line) => line.startsWith('{'))
  return first < 0 ? [] : lines.slice(first).map((line) => JSON.parse(line))
}

test("the config module's hooks run with no new build, and each outcome is a line of JSON", async () => {
  const app = ownApp()
  expect(app.launcher.stdout()).not.toContain('Building')
  const desk = await deskAt(app)
  await desk.schedule('sourced', BACKDATED)
  await app.launcher.printed(/"heard"/)
  await desk.schedule('unsourced', BACKDATED)
  await app.launcher.printed(/"deployment failed".*\n/)

  const [failed, live] = (await desk.api.get('/deployments')).items
  const held = { workspace: desk.slug, deploymentId: failed.id, pages: 1, reason: failed.error }
  expect(failed.error).toBe('The beforeStatusChange hook stopped it: It names no source.')
  // The hook prints for itself, and so in no fixed order with the log.
  const heard = eventsOf(app).filter(({ msg }) => msg === 'heard')
  const logged = eventsOf(app).filter(({ deploymentId, level }) => deploymentId && level !== 'debug')
  expect(heard).toEqual([{ msg: 'heard', path: 'sourced', to: 'published', by: 'System' }])
  expect(logged).toMatchObject([
    { level: 'info', msg: 'deployment live', deploymentId: live.id, pages: 1, lateMs: live.lateMs },
    { level: 'warn', msg: 'pages held back', attempt: 1, ...held },
    { level: 'warn', msg: 'pages held back', attempt: 2, ...held },
    { level: 'error', msg: 'deployment failed', attempt: 3, ...held },
  ])
  expect(await desk.livePaths()).toEqual(['sourced'])
})

test('a failed deployment is marked overdue, opens to its error, and goes live on Retry', async ({
  pageAs,
  workspace,
}) => {
  await schedule(workspace, await write(workspace, ['Apples']), '2020-01-01T09:00:00Z')
  const page = await pageAs('Editor')
  await open(page, workspace, 'queue')
  await expect(rowOf(page, 'Apples')).toContainText(/Legal has not cleared it.*Overdue.*Retry/)
  await page.getByRole('link', { name: 'Deploy' }).click()
  await expect(page.getByRole('region', { name: 'Scheduled for publishing' })).toContainText(
    'Jan 1, 2020 9:00 AMOverdue',
  )
  await expect(rowOf(page, 'Apples')).toContainText(/System.*Failed/)

  await rowOf(page, 'Apples').getByRole('link').click()
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText(/\d attempts?.*Legal has not cleared it/)
  await writeFile(join(ownApp().folder, 'cleared'), '')
  await press(page, 'Retry')
  await expect(dialog.getByRole('listitem')).toHaveText('Applesposts/applesNew')

  const viewer = await pageAs('Viewer')
  await viewer.goto(page.url())
  await expect(viewer.getByRole('dialog')).toContainText(/Live.*System.*late.*Apples/)
})

test('an edit reaches its authorizer by mail, whose link leads through sign-in to the diff', async ({
  app,
  workspace,
  pageAs,
}) => {
  const page = await pageAs('Visitor', { timezoneId: 'Asia/Tokyo' })
  const { email, password } = workspace.members.Admin
  async function submitSignIn() {
    await page.getByLabel('Email').fill(email)
    await page.getByLabel('Password').fill(password)
    await press(page, 'Sign in')
  }

  await page.goto(`/w/${workspace.slug}/settings/status`, { waitUntil: 'networkidle' })
  await Promise.all([page.waitForResponse(/\/api\/desk\/.+\/deskStatus\?/), submitSignIn()])
  await press(page, 'Send me a test message')
  await expect(page.getByText(`Sent to ${email}`)).toBeVisible()

  const token = await app.withRuntime((runtime) => tokenOfMember(runtime, workspace, 'Admin'))
  const own = createApi(`${app.url}/api/v1/workspaces/${workspace.slug}`, token)
  const [post] = await write(workspace, ['Launch'])
  await own.put(`/documents/${post.id}/schedule`, { expectedVersionId: post.versionId, publishAt: FAR_AHEAD })
  await revise(workspace, post)
  const received = () => smtp.received.filter(({ recipients }) => recipients.includes(email))
  await expect.poll(received).toHaveLength(2)
  const { subject, text = '' } = received()[1]!
  expect(subject).toBe('[Newsroom] “Launch” needs re-confirmation')
  expect(text).toContain('(Asia/Tokyo)')

  const [, link] = /Review the changes: (\S+)/.exec(text)!
  await page.context().clearCookies()
  await page.goto(link!, { waitUntil: 'networkidle' })
  await submitSignIn()
  await expect(page.getByRole('insertion')).toHaveText('second')
  await press(page, 'Confirm')
  await expect(page.getByRole('list', { name: 'Notices' })).toContainText('Resolved')
  expect(await pending(workspace)).toEqual([`Launch: armed at ${FAR_AHEAD}`])
  await page.goto(link!)
  await expect(page.getByRole('dialog', { name: 'Nothing to review' })).toContainText('Admin has authorized')
})

test('single sign-on admits the invited, tells everyone else why not, and logs no secret', async ({
  page,
  context,
}) => {
  const app = ownApp()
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
    await expect(page).toHaveURL(/\/w\/[\w-]+\/documents$/)
  })

  const log = app.log()
  expect(log).toContain('access_denied')
  expect(provider.secrets).not.toEqual([])
  for (const secret of [CLIENT.client_secret, ...provider.secrets]) expect(log).not.toContain(secret)
})

test('no secret is in a page, a refusal or the log at its most talkative', async ({ context }) => {
  const app = ownApp()
  await smtp.stop()
  const api = createApi(`${app.url}/api/v1/workspaces`)
  await api.post('', { slug: 'weekly', name: 'The Weekly' })
  await api.post('/weekly/collections', { path: 'posts', name: 'Posts' })
  const webhook = await api.post('/weekly/webhooks', { url: `http://${closed}/${secrets.hook}` })
  const { token } = await api.post('/weekly/tokens', { name: 'Reader', abilities: ['audit.read'] })
  const locales = { en: { title: 'Hello', body: '' } }
  const { id, versionId } = await api.post('/weekly/documents', { collection: 'posts', path: 'hello', locales })
  await api.post(`/weekly/documents/${id}/status`, { status: 'published', expectedVersionId: versionId })

  await expect(signIn(context, app, { email: ADMIN.email, password: secrets.typed })).rejects.toThrow()
  await signIn(context, app, ADMIN)
  const answers = [
    await api.send('POST', `/weekly/documents/${id}/status`, { status: 'archived', expectedVersionId: versionId }),
    await api.send('POST', '/weekly/status/test-mail'),
    await api.send('GET', '/weekly/status/warnings'),
    await api.send('GET', '/weekly/audit'),
    await createApi(`${app.url}/api/v1`, token).send('GET', '/users'),
    await createApi(`${app.url}/api`, secrets.PRESSTIME_METRICS_SECRET).send('GET', '/metrics'),
    await createApi(`${app.url}/api`, secrets.PRESSTIME_METRICS_SECRET).send('GET', '/cron/sweep'),
    await context.request.get(`${app.url}/w/weekly/settings/status`),
    await context.request.get(`${app.url}/w/weekly/settings/tokens`),
  ]
  for (const line of [/webhook not delivered/, /heartbeat not delivered/, /sign-in failed/, /\[secret\]/]) {
    await app.launcher.printed(line)
  }

  const said = [
    app.launcher.stdout(),
    app.launcher.stderr(),
    ...(await Promise.all(answers.map((each) => each.text()))),
  ]
  const { password } = new URL(smtp.env.SMTP_URL)
  const all = [
    ...Object.values(secrets),
    password,
    decodeURIComponent(password),
    CRON_SECRET,
    ADMIN.password,
    ADMIN.token,
    token,
    webhook.secret,
  ]
  expect(said[2]).toContain('stopped it: [secret]')
  expect(all.filter((secret) => said.join().includes(secret))).toEqual([])
})

// Last, since it ends the app.
test('kill -9 of the server ends the launcher too, which says why', async () => {
  const { launcher } = ownApp()
  const server = execFileSync('pgrep', ['-P', String(launcher.pid), '-f', 'server'], { encoding: 'utf8' })
  process.kill(Number(server), 'SIGKILL')
  expect(await launcher.ended).toBe(1)
  expect(launcher.stderr()).toContain('The server ended abruptly (SIGKILL)')
})
