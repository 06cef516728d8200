import { beforeEach, expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { createToken } from '@/lib/identity/accounts/create-token'
import { revokeToken } from '@/lib/identity/accounts/revoke-token'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { plainText } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { assignRole, removeMember } from '@/lib/identity/team/change-members'
import { LIMITS } from '@/lib/platform/limits'
import { DAY_MS } from '@/lib/platform/time/wall-time'
import { createShareLink, previewShareLink, type CreateShareLinkInput } from '@/lib/reading/preview/create-share-link'
import { listShareLinks } from '@/lib/reading/preview/list-share-links'
import { revokeShareLink } from '@/lib/reading/preview/revoke-share-link'
import { addMember } from '@/test/add-member'
import { serve } from '@/test/api'
import { HOUR } from '@/test/desk'
import { hasMetadata, PHOTO } from '@/test/photos'
import { PNG } from '@/test/png'
import { attributes, headersOf, PRIVATE, visitShared as get, wordsOf } from '@/test/preview'
import { useDesk } from '@/test/rules'

const desk = useDesk()
beforeEach(() => serve(desk.runtime))

type Page = { id: string; versionId: string }

const share = ({ id, versionId }: Page, more: Partial<CreateShareLinkInput> = {}, by: Context = desk.editor) =>
  createShareLink(by, { documentId: id, versionId, ...more })
const linksOf = ({ id }: Page, by = desk.admin) => listShareLinks(by, { documentId: id })
const upload = () => uploadImage(desk.editor, { collection: 'news', data: PNG })

const statusOf = async (address: string) => (await get(address)).status
const read = async (address: string) => (await get(address)).text()

test('a link shows its version in each locale, whatever happens later, and tells nothing of the slot', async () => {
  const locales = {
    en: { title: '<Launch>', body: 'First.', fields: { price: 'Unsaid' } },
    de: { title: 'Start', body: 'Erst.' },
  }
  const page = await desk.draft({ locales })
  const { url } = await share(page, { label: 'Unsaid' })
  const before = await read(url)
  expect(before).toContain('<h1>&lt;Launch&gt;</h1>')
  expect(before).not.toMatch(/Unsaid|News|<time|og:title/)
  expect(attributes(before.slice(before.indexOf('<body>')), 'href')).toEqual(['?locale=en', '?locale=de'])
  expect(await read(`${url}?locale=de`)).toContain('Erst.')

  await desk.schedule(page)
  expect(await read(url)).toBe(before)
  await desk.publish(await desk.edit(page))
  expect(await read(url)).toBe(before)
})

test('it serves that version’s images and no other, and gives its secret to no other host', async () => {
  const [lead, inText, later] = [await upload(), await upload(), await upload()]
  const foreign = `https://example.com/copy${inText.url}`
  const body = `![](${desk.runtime.settings.url}${inText.url}) ![](${foreign}) <img srcset="${inText.url} 2x, ${lead.url}"> \`${lead.url}\``
  const page = await desk.draft({ leadImage: lead.url, locales: { en: { title: 'Pictured', body } } })
  await desk.edit(page, `![](${later.url})`)
  const link = await share(page)
  const shared = ({ id }: { id: string }) => `${new URL(link.url).pathname}/images/${id}`

  const html = await read(link.url)
  expect(attributes(html, 'src')).toEqual([shared(lead), shared(inText), foreign])
  expect(attributes(html, 'srcset')).toEqual([`${shared(inText)} 2x, ${shared(lead)}`])
  expect(html).toContain(`<code>${lead.url}</code>`)
  const image = await get(shared(lead))
  expect(Buffer.from(await image.arrayBuffer())).toEqual(PNG)
  for (const response of [image, await get(link.url), await get(`${link.url}x`), await get(shared(later))]) {
    expect(headersOf(response)).toMatchObject(PRIVATE)
  }
  expect([await statusOf(shared(later)), await statusOf(shared({ id: 'none' }))]).toEqual([404, 404])

  await revokeShareLink(desk.editor, { documentId: page.id, linkId: link.id })
  expect(await statusOf(shared(lead))).toBe(404)
})

test('it shows no comment, no image that only a comment has, and no photograph’s position', async () => {
  const [shown, hidden] = [await upload(), await upload()]
  await desk.db.client.image.update({ where: { id: shown.id }, data: { data: PHOTO } })
  const body = `![](${shown.url}) <!-- off the record ![](${hidden.url}) -->`
  const { url } = await share(await desk.draft({ locales: { en: { title: 'Pictured', body } } }))

  expect(await read(url)).not.toContain('off the record')
  expect(await statusOf(`${url}/images/${hidden.id}`)).toBe(404)
  const image = await get(`${url}/images/${shown.id}`)
  expect([image.status, hasMetadata(Buffer.from(await image.arrayBuffer()))]).toEqual([200, false])
})

test('it ends when it expires, is revoked or its document is deleted, and the page says so', async () => {
  const page = await desk.draft()
  const [expiring, revoked, kept] = [await share(page), await share(page), await share(page)]
  await desk.db.client.$executeRaw`UPDATE share_links SET expires_at = utc_now() WHERE id = ${expiring.id}::uuid`
  const revoke = () => revokeShareLink(desk.admin, { documentId: page.id, linkId: revoked.id })
  await revoke()
  await desk.expectRefusal(revoke, 'NOT_FOUND')

  expect([await statusOf(expiring.url), await statusOf(revoked.url), await statusOf(kept.url)]).toEqual([410, 404, 200])
  expect(wordsOf(await read(expiring.url))).toContain('This link has expired')
  expect(wordsOf(await read(revoked.url))).toContain('It has been revoked')
  expect(await read(expiring.url)).not.toMatch(/Page 1|The Daily/)
  expect(await linksOf(page)).toMatchObject([{ id: kept.id }])

  await deleteDocument(desk.editor, { documentId: page.id })
  expect(await statusOf(kept.url)).toBe(404)
  expect(await desk.db.client.shareLink.count()).toBe(0)
})

test('the secret is kept nowhere, and the audit log says who shared what', async () => {
  const page = await desk.draft()
  const { id, url } = await share(page, { label: 'Legal' })
  const kept = [await desk.db.client.shareLink.findMany(), await linksOf(page), await listAudit(desk.admin, {})]
  expect(JSON.stringify(kept)).not.toContain(url.split('/').at(-1))

  await revokeShareLink(desk.admin, { documentId: page.id, linkId: id })
  const sentences = (await listAudit(desk.admin, { limit: 2 })).items.map((row) => auditSentence(row, 'UTC'))
  expect(sentences.map(({ parts, note }) => `${plainText(parts)}. ${plainText(note)}`)).toEqual([
    'Admin revoked a link to version 1 of “Page 1”. Made for Legal.',
    expect.stringMatching(/^Editor shared version 1 of “Page 1” by a link until .+ \(UTC\)\. Made for Legal\.$/),
  ])
})

test('only someone who may read and publish there makes, lists or revokes one', async () => {
  const [page, other] = [await desk.draft(), await desk.draft()]
  const { id: linkId, url } = await share(page)
  const unread = await desk.member('Unread', ['collections.news.changeStatus', 'collections.news.publish'])
  const stranger = await desk.member(
    'Docs',
    ['read', 'changeStatus', 'publish'].map((verb) => `collections.docs.${verb}`),
  )
  for (const [by, code] of [
    [desk.writer, 'FORBIDDEN'],
    [unread, 'FORBIDDEN'],
    [stranger, 'NOT_FOUND'],
  ] as const) {
    await desk.expectRefusal(() => share(page, {}, by), code)
    await desk.expectRefusal(() => previewShareLink(by, { documentId: page.id, versionId: page.versionId }), code)
    await desk.expectRefusal(() => linksOf(page, by), code)
    await desk.expectRefusal(() => revokeShareLink(by, { documentId: page.id, linkId }), code)
  }
  await desk.expectRefusal(() => share(page, { versionId: other.versionId }), 'NOT_FOUND', /no such version/)
  await desk.expectRefusal(() => revokeShareLink(desk.editor, { documentId: other.id, linkId }), 'NOT_FOUND')
  expect(await statusOf(url)).toBe(200)

  await updateCollection(desk.admin, { collection: 'news', publishFrom: null })
  await desk.expectRefusal(() => share(page), 'FORBIDDEN', /never publishes/)
  expect(await statusOf(url)).toBe(404)
})

test('it stops while its maker is demoted, and for good when they leave', async () => {
  const page = await desk.draft()
  const { url } = await share(page)
  const memberId = desk.editor.actor.id
  const become = async (name: string) => {
    const { id } = await desk.db.client.role.findFirstOrThrow({ where: { name } })
    await assignRole(desk.admin, { memberId, roleId: id })
    return [await statusOf(url), (await linksOf(page))[0]!.working]
  }
  expect(await become('Writer')).toEqual([404, false])
  expect(await become('Editor')).toEqual([200, true])

  await removeMember(desk.admin, { memberId })
  await addMember(desk.admin, { userId: memberId, role: 'Editor' })
  expect([await statusOf(url), await linksOf(page)]).toEqual([404, []])
})

test('a token’s link neither outlasts it nor survives it', async () => {
  const page = await desk.draft()
  const expiresAt = await desk.fromNow(HOUR)
  const { id, token } = await createToken(desk.editor, {
    name: 'Bot',
    abilities: [...desk.editor.abilities],
    expiresAt,
  })
  const bot = await enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, token), desk.slug)
  await desk.expectRefusal(
    async () => share(page, { expiresAt: await desk.fromNow(2 * HOUR) }, bot),
    'FORBIDDEN',
    /outlasts/,
  )
  const link = await share(page, {}, bot)
  expect([link.expiresAt, await statusOf(link.url)]).toEqual([expiresAt, 200])
  await revokeToken(desk.editor, { tokenId: id })
  expect(await statusOf(link.url)).toBe(404)
})

test('its life and their number are limited', async () => {
  const page = await desk.draft()
  const lasting = (ms: number) => async () => share(page, { expiresAt: await desk.fromNow(ms) })
  await desk.expectRefusal(lasting(0), 'TIME_IN_PAST')
  await desk.expectRefusal(lasting(LIMITS.shareLinkDays * DAY_MS + HOUR), 'VALIDATION', /at most 90 days/)
  await lasting(LIMITS.shareLinkDays * DAY_MS)()
  await desk.db.client.$executeRaw`
    INSERT INTO share_links (id, secret_hash, workspace_id, version_id, created_by, maker_id, expires_at)
    SELECT gen_random_uuid(), n, workspace_id, version_id, created_by, maker_id, expires_at
    FROM share_links, generate_series(3, ${LIMITS.shareLinks}::int) n`
  await share(page)
  await desk.expectRefusal(() => share(page), 'TOO_LARGE', /at most 50 share links/)
})
