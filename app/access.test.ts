/// <reference types="vite/client" />
import { readFileSync } from 'node:fs'
import { NextRequest } from 'next/server'
import { expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import { invite } from '@/lib/identity/team/invitations'
import { createUserResetLink } from '@/lib/identity/team/reset-links'
import { createFeed } from '@/lib/planning/feed-address'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { createReleaseShareLink, createShareLink } from '@/lib/reading/preview/create-share-link'
import { CONTENT, ROLES, rolesBelow, useFixture, type Role } from '@/test/operations/fixture'
import { PNG } from '@/test/png'
import { signInAs } from '@/test/session'
import { sweepDue } from '@/test/sweep'
import { secretOf } from '@/test/team'

// Who may use each route, form and page that is not the transport of a declared operation.

type Exports = Record<string, (...args: unknown[]) => Promise<unknown>>

const routeFiles = import.meta.glob<Exports>('/app/**/route.{ts,tsx,js}', { eager: true })
const pageFiles = import.meta.glob<Exports>('/app/*/w/**/page.tsx', { eager: true })
const sources = import.meta.glob<Exports>(['/{app,components,lib}/**/*.{ts,tsx}', '!**/*.test.*', '!**/generated/**'])

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']

/** Every route handler, by its method and its folder. */
const handlers = new Map(
  Object.entries(routeFiles).flatMap(([file, exported]) =>
    METHODS.filter((method) => method in exported).map(
      (method) => [`${method} ${file.replace(/^\/app|\/route\.\w+$/g, '')}`, exported[method]!] as const,
    ),
  ),
)

const actionFiles = Object.entries(sources).filter(([file]) =>
  /^\s*'use server'/m.test(readFileSync(`.${file}`, 'utf8')),
)
const actions = (await Promise.all(actionFiles.map(([, load]) => load()))).flatMap((each) => Object.entries(each))

const fixture = useFixture()

interface Rule {
  /** The least role that is admitted. `anyone` need not sign in, and `no one` takes a secret that no role has. */
  who: Role | 'anyone' | 'no one'
  /** Readies the fixture, and gives a route's further params or a form's fields. */
  input?: () => unknown
}

const lastSegment = ({ url }: { url: string }) => url.split('/').at(-1)
const upload = () => uploadImage(fixture.desk.editor, { collection: 'news', data: PNG })

async function share() {
  const { id, url } = await upload()
  const page = await fixture.desk.draft({ locales: { en: { title: 'Shared', body: `![A dot](${url})` } } })
  const link = await createShareLink(fixture.desk.editor, { documentId: page.id, versionId: page.versionId })
  return { secret: lastSegment(link), id }
}

async function shareRelease() {
  const { editor } = fixture.desk
  const { id: releaseId } = await createRelease(editor, { name: 'Spring' })
  return { secret: lastSegment(await createReleaseShareLink(editor, { releaseId })), path: ['news', 'launch'] }
}

const anyone: Rule = { who: 'anyone' }

const ROUTES: Record<string, Rule> = {
  'GET /(desk)/w/[ws]/audit/export': { who: 'Editor' },
  'GET /(desk)/w/[ws]/import/export.zip': { who: 'Viewer' },
  // It is empty for those who may not publish.
  'GET /(desk)/w/[ws]/import/schedule.csv': { who: 'Viewer' },
  'GET /preview/[ws]/[[...path]]': { who: 'Viewer', input: () => ({ path: ['now', 'news', 'launch'] }) },
  'GET /site/%5Fimages/[file]': { who: 'Viewer', input: async () => ({ file: lastSegment(await upload()) }) },

  'GET /api/cron/sweep': { who: 'no one' },
  'POST /api/cron/sweep': { who: 'no one' },
  'GET /api/metrics': { who: 'no one' },

  // The address is the secret.
  'GET /share/[secret]': { ...anyone, input: share },
  'GET /share/[secret]/images/[id]': { ...anyone, input: share },
  'GET /share/[secret]/site/[[...path]]': { ...anyone, input: shareRelease },
  'GET /api/calendar/[file]': {
    ...anyone,
    input: async () => ({ file: lastSegment(await createFeed(fixture.desk.viewer)) }),
  },

  'GET /(desk)/login/sso': anyone,
  'GET /api/health': anyone,
  'GET /api/health/scheduler': { ...anyone, input: () => sweepDue(fixture.desk.runtime) },
  'GET /api/auth/[...nextauth]': anyone,
  'POST /api/auth/[...nextauth]': anyone,
  'GET /api/v1/openapi.json': anyone,
  'GET /api/v1/content/[ws]/[collection]': anyone,
  'OPTIONS /api/v1/content/[ws]/[collection]': anyone,
  'GET /api/v1/content/[ws]/[collection]/[...path]': { ...anyone, input: () => ({ path: ['launch'] }) },
  'OPTIONS /api/v1/content/[ws]/[collection]/[...path]': anyone,
  'GET /site/[ws]/[[...path]]': anyone,
  'GET /site/%5Fassets/[file]': { ...anyone, input: () => ({ file: 'site.css' }) },
}

/** Each of these has a test file of its own. */
const TRANSPORTS = {
  routes: [
    'GET /api/desk/[ws]/[query]',
    'POST /api/v1/workspaces/[ws]/mcp',
    ...['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => `${method} /api/v1/[[...segments]]`),
  ],
  actions: ['runAction'],
}

const password = 'the new password'
const invitationFor = async (email: string) =>
  secretOf(await invite(fixture.desk.admin, { email, roleId: fixture.ids.roleId }))

/** A link admits whoever holds it. */
const FORMS: Record<string, Rule> = {
  signInAction: { ...anyone, input: () => ({ email: 'someone@example.com', password }) },
  signOutAction: anyone,
  completeSetupAction: {
    who: 'no one',
    input: () => ({ token: 'spent', name: 'Late', email: 'late@example.com', password, siteName: 'Late' }),
  },
  startWorkspaceAction: { who: 'site administrator', input: () => ({ slug: 'weekly', name: 'Weekly' }) },
  signUpAction: {
    ...anyone,
    input: async () => ({ token: await invitationFor('new@example.com'), name: 'New', password }),
  },
  // The link is for an account that none of the callers is signed in to.
  acceptInvitationAction: {
    who: 'no one',
    async input() {
      const data = { name: 'Invited', email: 'invited@example.com', passwordHash: '' }
      await fixture.desk.runtime.db.client.user.create({ data })
      return { token: await invitationFor(data.email) }
    },
  },
  resetPasswordAction: {
    ...anyone,
    async input() {
      const { admin } = fixture.desk
      return { token: secretOf(await createUserResetLink(admin, admin, { userId: fixture.ids.userId })), password }
    },
  },
}

/** `failed` is neither a success nor a refusal of the caller, and so a fault in the product or in the rule's input. */
interface Answer {
  outcome: 'admitted' | 'refused' | 'failed'
  text: string
}

const asksToSignIn = (address: string) => /\/(login|join)\b/.test(address)

/** Next.js throws to redirect, and to answer 404. */
function answerThrown(error: unknown): Answer {
  const { digest = '' } = error as { digest?: string }
  if (!digest.startsWith('NEXT_')) throw error
  return { outcome: digest.endsWith(';404') || asksToSignIn(digest) ? 'refused' : 'admitted', text: digest }
}

async function callRoute(route: string, input: unknown, token?: string, ws = fixture.desk.slug): Promise<Answer> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined
  const [method, pattern] = route.split(' ')
  const params = { ws, collection: 'news', ...Object(input) }
  const path = decodeURI(pattern!).replace(/\/\[+\.*(\w+)\]+/g, (_, name) => ['', params[name] ?? []].flat().join('/'))
  const request = new NextRequest(`http://localhost${path}`, { method, headers })
  const response = (await handlers.get(route)!(request, { params: Promise.resolve(params) })) as Response
  const status = asksToSignIn(response.headers.get('location') ?? '') ? 401 : response.status
  const outcome = status < 300 ? 'admitted' : [401, 403, 404].includes(status) ? 'refused' : 'failed'
  return { outcome, text: await response.text() }
}

async function submitForm(name: string, fields: unknown): Promise<Answer> {
  const form = new FormData()
  for (const [field, value] of Object.entries(Object(fields))) form.set(field, String(value))
  const [, action] = actions.find(([each]) => each === name)!
  if (name === 'signOutAction')
    return { ...((await action().then(undefined, answerThrown)) as Answer), outcome: 'admitted' }
  const { error } = (await action(undefined, form)) as { error: { code: string } }
  const isRefusal = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'].includes(error.code)
  return { outcome: isRefusal ? 'refused' : 'failed', text: JSON.stringify(error) }
}

/** Calls as a visitor and then as each role, by session and token at once, up to the first who is admitted. */
async function expectAdmitsOnly({ who, input }: Rule, send: (input: unknown, token?: string) => Promise<Answer>) {
  const { callers, snapshot, slot } = fixture
  const given = await input?.()
  const before = await snapshot.digest()
  for (const role of ['anyone', ...ROLES] as const) {
    const caller = role === 'anyone' ? undefined : callers[role]
    signInAs(caller?.inSession ?? null)
    const { outcome, text } = await send(given, caller?.token).catch(answerThrown)
    expect(outcome, `${role}: ${text.slice(0, 200)}`).toBe(role === who ? 'admitted' : 'refused')
    if (role === 'anyone' || rolesBelow('Editor').includes(role)) expect(text, role).not.toContain(slot)
    if (role === 'anyone' || role === 'outsider') expect(text, `${role} sees no draft`).not.toContain('Edited')
    if (role === who) return
    expect(text, role).not.toMatch(/Page 1|The Daily|Copy due/)
    expect(await snapshot.digest(), `${role} changes no row`).toEqual(before)
  }
}

test('every route handler and every server action has a rule here', () => {
  expect([...handlers.keys()].sort()).toEqual([...Object.keys(ROUTES), ...TRANSPORTS.routes].sort())
  expect(actions.map(([name]) => name).sort()).toEqual([...Object.keys(FORMS), ...TRANSPORTS.actions].sort())
})

test.each(Object.entries(ROUTES))('%s admits only those entitled', (route, rule) =>
  expectAdmitsOnly(rule, (input, token) => callRoute(route, input, token)),
)

test.each(Object.entries(FORMS))('%s admits only those entitled', (name, rule) =>
  expectAdmitsOnly(rule, (fields) => submitForm(name, fields)),
)

test.each(Object.entries(ROUTES).filter(([, { who }]) => who === 'Viewer' || who === 'Editor'))(
  "%s shows a Writer no slot, and gives nothing at another workspace's address",
  async (route, { input }) => {
    const { callers, otherSlug, slot } = fixture
    const given = await input?.()
    signInAs(callers.Writer.inSession)
    expect((await callRoute(route, given, callers.Writer.token).catch(answerThrown)).text).not.toContain(slot)
    signInAs(callers.outsider.inSession)
    const { text } = await callRoute(route, given, callers.outsider.token, otherSlug).catch(answerThrown)
    expect(text).not.toMatch(CONTENT)
  },
)

/** A page's data comes from the desk queries, which are operations. */
test.each(Object.keys(pageFiles))('%s is closed to outsiders, and shows a Viewer no slot', async (file) => {
  const { desk, callers, ids, slot } = fixture
  const params = Promise.resolve({ ws: desk.slug, id: file.includes('/webhooks/') ? ids.webhookId : ids.documentId })
  for (const member of [null, callers.outsider.inSession, desk.viewer]) {
    signInAs(member)
    const render = async () => pageFiles[file]!.default!({ params, searchParams: Promise.resolve({}) })
    const { outcome, text } = await render().then(
      (page) => ({ outcome: 'admitted', text: JSON.stringify(page) }),
      answerThrown,
    )
    if (member !== desk.viewer) expect(outcome).toBe('refused')
    expect(text).not.toContain(slot)
  }
})
