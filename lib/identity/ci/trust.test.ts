import { SignJWT, UnsecuredJWT, type JWTPayload } from 'jose'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { assignRole, removeMember } from '@/lib/identity/team/change-members'
import { listRoles } from '@/lib/identity/team/roles'
import { log } from '@/lib/platform/log'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { confirmRelease } from '@/lib/publishing/releases/confirm-release'
import { listReleases } from '@/lib/publishing/releases/list-releases'
import type { ReleaseView } from '@/lib/publishing/releases/release-view'
import { updateRelease } from '@/lib/publishing/releases/update-release'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { call, serve, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, runtimeOn, type Desk } from '@/test/desk'
import { GITHUB_RUN, GITLAB_RUN, startIssuer, type Issuer } from '@/test/issuer'
import { createCiTrust, type CreateTrustInput } from './create-trust'
import { listCiTrusts, type TrustView } from './list-trusts'
import { revokeCiTrust } from './revoke-trust'

const database = useDatabase()
const warned = vi.spyOn(log, 'warn')
const env = { PRESSTIME_ALLOW_PRIVATE_URLS: 'true' }
let desk: Desk, issuer: Issuer, trust: TrustView, publishAt: string

const wanted = (changes: Partial<CreateTrustInput> = {}): CreateTrustInput => ({
  name: 'Release',
  issuer: issuer.url,
  claims: { repository_id: '4242', ref: 'refs/heads/main' },
  collections: ['news'],
  minimumStatus: 'draft',
  ...changes,
})
const claimsFor = (changes: JWTPayload = {}) => ({ ...GITHUB_RUN, aud: trust.audience, ...changes })
const send = (route: string, token: string, body?: object, ws = desk.slug) =>
  call(route.replace(' ', ' /workspaces/{ws}'), { token, params: { ws }, body })
const bulk = (token: string, body: object = { sourceIds: ['abc'] }) =>
  send('POST /schedules/bulk', token, { publishAt, dryRun: false, ...body })
const run = async (body?: object) => bulk(await issuer.sign(claimsFor()), body)

beforeEach(async () => {
  ;[desk, issuer] = [await openDesk(database.db, { env }), await startIssuer()]
  serve(desk.runtime)
  trust = await createCiTrust(desk.editor, wanted())
  publishAt = await desk.fromNow(HOUR)
})
afterEach(() => issuer.stop())

describe('a pipeline', () => {
  test('previews and schedules with one token, and the audit names its repository, ref and run', async () => {
    const page = await desk.draft({ sourceId: 'abc' })
    const token = await issuer.sign(claimsFor())
    expect((await bulk(token, { sourceIds: ['abc'], dryRun: true })).body).toMatchObject({ dryRun: true, scheduled: 1 })
    expect((await bulk(token)).body).toMatchObject({ dryRun: false, scheduled: 1 })

    const ci = { repository: 'acme/site', ref: 'refs/heads/main', run: '77' }
    const actor = { type: 'ci', id: trust.id, name: 'Release' }
    expect((await getSchedule(desk.editor, { documentId: page.id })).lastAuthorizedBy).toEqual({ ...actor, ci })
    const [row] = (await listAudit(desk.admin, { action: 'schedule.created' })).items
    expect(row).toMatchObject({ actor, details: { ci } })
    expect(plainText(auditSentence(row!, 'UTC').parts)).toMatch(
      /^Release \(CI: acme\/site, refs\/heads\/main, run 77\) scheduled/,
    )
    expect((await listCiTrusts(desk.editor))[0]!.lastUsedAt).not.toBeNull()
  })

  test('only asks where a second person is wanted, and whoever made its trust is not that person', async () => {
    const page = await desk.draft({ sourceId: 'abc' })
    await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
    expect((await run()).body).toMatchObject({ scheduled: 1, needsApproval: 1 })
    const shown = { documentId: page.id, expectedVersionId: page.versionId }
    await expect(confirmSchedule(desk.editor, shown)).rejects.toMatchObject({ code: 'FORBIDDEN' })
    expect(await confirmSchedule(desk.admin, shown)).toMatchObject({ state: 'armed' })

    await run({ sourceIds: ['abc'], expectedVersions: { [page.id]: page.versionId } })
    expect(await getSchedule(desk.editor, shown)).toMatchObject({ state: 'needs_approval' })
  })

  test("is known by GitLab's claims too", async () => {
    trust = await createCiTrust(desk.editor, wanted({ claims: { project_id: '99', environment: 'production' } }))
    const page = await desk.draft({ sourceId: 'abc' })
    await bulk(
      await issuer.sign({ ...GITLAB_RUN, project_id: 99, environment: 'production', aud: ['other', trust.audience] }),
    )
    expect((await desk.audit(page)).at(-1)!.details).toMatchObject({
      ci: { repository: 'acme/docs', ref: 'refs/heads/main', run: '5' },
    })
  })

  test('skips what is below its ceiling, even when the version is named', async () => {
    trust = await createCiTrust(desk.editor, wanted({ minimumStatus: 'approved' }))
    const [draft, approved] = await desk.drafts(2, { sourceId: 'abc' })
    await changeStatus(desk.editor, {
      documentId: approved!.id,
      expectedVersionId: approved!.versionId,
      status: 'approved',
    })
    const expectedVersions = { [draft!.id]: draft!.versionId, [approved!.id]: approved!.versionId }
    expect((await run({ sourceIds: ['abc'], expectedVersions })).body.items).toMatchObject([
      { outcome: 'skipped', reason: 'This trust schedules only pages that are approved.' },
      { outcome: 'scheduled' },
    ])
  })

  test('is told of a page outside its trust, and nothing about it, and nothing of another workspace', async () => {
    const outside = await desk.draft({ collection: 'docs', sourceId: 'abc' })
    await (await openDesk(database.db)).draft({ sourceId: 'abc' })
    const reason = 'It is outside the collections that this trust may publish.'
    expect((await run()).body.items).toEqual([
      { documentId: outside.id, versionId: null, title: null, path: null, outcome: 'skipped', reason },
    ])
  })

  test('that runs again does not re-arm an edit', async () => {
    const page = await desk.draft({ sourceId: 'abc' })
    await run()
    await desk.edit(page)
    expect((await run()).body).toMatchObject({ scheduled: 0, skipped: 1 })
    expect((await getSchedule(desk.editor, { documentId: page.id })).state).toBe('needs_reconfirm')
  })

  test('can do nothing else', async () => {
    const page = await desk.draft({ set: 'Launch' })
    const token = await issuer.sign(claimsFor())
    for (const body of [{ ids: [page.id] }, { set: 'Launch' }]) expect((await bulk(token, body)).status).toBe(403)
    for (const route of [
      'GET /documents',
      'GET /schedules',
      'GET /releases',
      'POST /releases',
      'POST /tokens',
      'POST /schedules/cancel',
    ]) {
      expect((await send(route, token)).status, route).toBe(403)
    }
    const { slug } = await openDesk(database.db)
    expect((await send('POST /schedules/bulk', token, { sourceIds: ['abc'], publishAt }, slug)).status).toBe(404)
  })

  test('holds no more than the maker of its trust does now, and ends with their membership', async () => {
    await desk.draft({ sourceId: 'abc' })
    const memberId = desk.editor.actor.id
    const writer = (await listRoles(desk.admin)).find(({ name }) => name === 'Writer')!
    await assignRole(desk.admin, { memberId, roleId: writer.id })
    expect((await run()).body).toMatchObject({ scheduled: 0, skipped: 1 })
    expect((await removeMember(desk.admin, { memberId })).revoked.ciTrusts).toBe(1)
    expect((await run()).status).toBe(401)
  })

  test('is rate-limited, and wrong tokens do not use up its calls', async () => {
    serve(runtimeOn(database.db, { env: { ...env, PRESSTIME_CALLS_PER_MINUTE: '1' } }))
    await bulk(await issuer.forge(claimsFor()))
    expect([(await run()).status, (await run()).status]).toEqual([200, 429])
  })

  test('goes on through a rotation of keys, which are otherwise fetched once', async () => {
    const old = await issuer.sign(claimsFor())
    await Promise.all([bulk(old), bulk(old)])
    expect(issuer.requests).toEqual(['/.well-known/openid-configuration', '/keys'])
    await issuer.rotate()
    await expect.poll(async () => (await run()).status, { interval: 200 }).toBe(200)
    expect((await bulk(old)).status).toBe(401)
  })
})

describe("a pipeline's release", () => {
  const request = { sourceIds: ['abc'], release: '2.0' }
  const made = async () => (await listReleases(desk.editor, {})).items
  const versionsOf = (pages: { id: string; versionId: string }[]) =>
    Object.fromEntries(pages.map(({ id, versionId }) => [id, versionId]))

  test('is armed on its authority, without the pages that have no changes, and a second run leaves it as it is', async () => {
    const [live, ...pages] = await desk.drafts(3, { sourceId: 'abc' })
    await publishNow(desk.editor, { documentId: live!.id, expectedVersionId: live!.versionId })
    const { releaseId } = (await run(request)).body
    expect(await made()).toMatchObject([
      { id: releaseId, state: 'armed', publishAt, itemCount: 2, lastAuthorizedBy: { type: 'ci' } },
    ])

    await updateRelease(desk.editor, { releaseId, name: 'Two' })
    const again = { ...request, expectedVersions: versionsOf(pages), publishAt: await desk.fromNow(2 * HOUR) }
    expect((await run(again)).body).toMatchObject({
      releaseId,
      scheduled: 0,
      warnings: [expect.stringContaining('Two')],
    })
    await desk.edit(pages[0]!)
    expect((await run(request)).body).toMatchObject({ releaseId, releaseState: 'needs_reconfirm', scheduled: 0 })
    await desk.draft({ sourceId: 'abc' })
    expect((await run(request)).status).toBe(409)
    expect(await made()).toMatchObject([{ state: 'needs_reconfirm', publishAt, itemCount: 2 }])
  })

  test.each<[string, () => Promise<unknown>]>([
    ['is outside the trust', () => desk.draft({ sourceId: 'abc', collection: 'docs' })],
    ['has been edited since', async () => desk.edit(await desk.draft({ sourceId: 'abc' }))],
    ['has a schedule of its own', async () => desk.schedule(await desk.draft({ sourceId: 'abc' }))],
    ["is below the trust's status", () => desk.draft({ sourceId: 'abc' })],
  ])('is refused whole if one page %s, even as it was previewed', async (name, addPage) => {
    if (name.includes('status')) trust = await createCiTrust(desk.editor, wanted({ minimumStatus: 'approved' }))
    const ready = await desk.draft({ sourceId: 'abc' })
    await changeStatus(desk.editor, { documentId: ready.id, expectedVersionId: ready.versionId, status: 'approved' })
    await addPage()

    const { refusal, fingerprint } = (await run({ ...request, dryRun: true })).body
    for (const seen of [{}, { expectedFingerprint: fingerprint }, { expectedVersions: versionsOf([ready]) }]) {
      expect((await run({ ...request, ...seen })).body.error).toEqual({ code: 'INVALID_TRANSITION', message: refusal })
    }
    expect(await made()).toEqual([])
  })

  test('waits whole for a second person, who is not the maker of the trust', async () => {
    await desk.drafts(2, { sourceId: 'abc' })
    await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
    expect((await run(request)).body).toMatchObject({ needsApproval: 2, releaseState: 'needs_approval' })
    const [{ id: releaseId, fingerprint: expectedFingerprint }] = (await made()) as [ReleaseView]
    const shown = { releaseId, expectedFingerprint }
    await expect(confirmRelease(desk.editor, shown)).rejects.toMatchObject({ code: 'FORBIDDEN' })
    expect(await confirmRelease(desk.admin, shown)).toMatchObject({ state: 'armed' })
  })
})

describe('a bare 401, with the cause in the log, answers', () => {
  const seconds = (offset: number) => Math.floor(Date.now() / 1000) + offset
  const signed = (changes: JWTPayload) => () => issuer.sign(claimsFor(changes))
  const after = (change: () => unknown) => async () => (await change(), issuer.sign(claimsFor()))
  const discovery = (answer: () => object) =>
    after(() => issuer.overrides.set('/.well-known/openid-configuration', answer()))

  test.each<[string, () => string | Promise<string>, RegExp]>([
    ['another repository', signed({ repository_id: '1' }), /repository_id is 1, and the trust wants 4242/],
    ['another branch', signed({ ref: 'refs/heads/fix' }), /claim ref is refs\/heads\/fix/],
    ['a missing claim', signed({ ref: undefined }), /claim ref is missing/],
    ['a claim that is a list', signed({ ref: ['refs/heads/main'] }), /claim ref is missing/],
    ['another audience', signed({ aud: 'https://example.com' }), /audience/],
    ['another issuer', signed({ iss: 'https://example.com' }), /"iss"/],
    ['an expired token', () => issuer.sign(claimsFor({ exp: seconds(-10) })), /"exp"/],
    ['a token that never expires', signed({ exp: undefined }), /"exp"/],
    ['a token that is not yet valid', () => issuer.sign(claimsFor({ nbf: seconds(600) })), /"nbf"/],
    ['a forged signature', () => issuer.forge(claimsFor()), /signature/],
    ['no signature', () => new UnsecuredJWT(claimsFor({ iss: issuer.url })).encode(), /"alg"/],
    [
      'a shared secret',
      () => new SignJWT(claimsFor()).setProtectedHeader({ alg: 'HS256' }).sign(new Uint8Array(32)),
      /"alg"/,
    ],
    ['what is no token', () => 'eyJ.x.y', /./],
    ['a revoked trust', after(() => revokeCiTrust(desk.editor, { trustId: trust.id })), /revoked/],
    ['an issuer that is down', discovery(() => ({ status: 503 })), /answered 503/],
    [
      'an issuer that redirects',
      discovery(() => ({ status: 302, headers: { location: `${issuer.url}/keys` } })),
      /answered 302/,
    ],
    [
      'an issuer under another name',
      discovery(() => ({ body: { issuer: 'other', jwks_uri: `${issuer.url}/keys` } })),
      /calls itself other/,
    ],
    ['an endless answer', discovery(() => ({ body: 'x'.repeat(2 ** 21) })), /over limit/],
  ])('%s', async (_, token, cause) => {
    const page = await desk.draft({ sourceId: 'abc' })
    expect(await bulk(await token())).toMatchObject({
      status: 401,
      body: {
        error: { code: 'UNAUTHENTICATED', message: "This token was not accepted. The server's log has the cause." },
      },
    })
    expect(warned).toHaveBeenLastCalledWith(
      expect.objectContaining({ cause: expect.stringMatching(cause) }),
      'CI token refused',
    )
    expect((await desk.reload(page)).scheduled).toBe(false)
  })

  test.each(['127.0.0.1', 'localhost'])(
    'an issuer at %s, which is never reached unless the operator allows it',
    async (host) => {
      trust = await createCiTrust(
        desk.editor,
        wanted({ issuer: issuer.url.replace('http://127.0.0.1', `https://${host}`) }),
      )
      serve(runtimeOn(database.db))
      expect((await run()).status).toBe(401)
      expect(warned).toHaveBeenLastCalledWith(
        expect.objectContaining({ cause: expect.stringMatching(/private/) }),
        'CI token refused',
      )
    },
  )
})

describe('a trust', () => {
  test.each([
    ['a name in place of the id', { claims: { repository: 'acme/site', ref: 'refs/heads/main' } }, 'numeric id'],
    ['an id that is no number', { claims: { repository_id: 'acme/site', ref: 'refs/heads/main' } }, 'numeric id'],
    ['no ref or environment', { claims: { repository_id: 4242 } }, 'ref or an environment'],
    ['an empty ref', { claims: { repository_id: '1', ref: ' ' } }, 'claims.ref'],
    ['an issuer that is no address', { issuer: 'github' }, 'https://'],
    ['a status that is no review', { minimumStatus: 'published' }, 'minimumStatus'],
  ])('is refused with %s', async (_, changes, words) => {
    const { status, body } = await send('POST /ci-trusts', await tokenOf(desk.editor), { ...wanted(), ...changes })
    expect([status, body.error.message]).toEqual([422, expect.stringContaining(words)])
  })

  test('needs HTTPS unless the operator allows otherwise', async () => {
    const strict = { ...desk.editor, ...runtimeOn(database.db) }
    await expect(createCiTrust(strict, wanted())).rejects.toThrow(/PRESSTIME_ALLOW_PRIVATE_URLS/)
  })

  test('is made, seen and revoked only by those who may publish all its collections, or a manager', async () => {
    const newsDesk = await desk.member('News desk', [
      'collections.*.read',
      'collections.news.changeStatus',
      'collections.news.publish',
    ])
    const both = wanted({ collections: ['news', 'docs'] })
    for (const ctx of [desk.writer, newsDesk])
      await expect(createCiTrust(ctx, both)).rejects.toMatchObject({ code: 'FORBIDDEN' })

    const wide = await createCiTrust(desk.editor, both)
    expect(await listCiTrusts(desk.writer)).toEqual([])
    expect(await listCiTrusts(newsDesk)).toEqual([trust])
    await expect(revokeCiTrust(newsDesk, { trustId: wide.id })).rejects.toMatchObject({ code: 'NOT_FOUND' })
    await revokeCiTrust(await desk.member('Manager', ['workspace.manage']), { trustId: wide.id })
    expect(await listCiTrusts(desk.admin)).toEqual([trust])
  })
})
