import sharp from 'sharp'
import { expect, test } from 'vitest'
import { uploadBase64Schema, uploadImage, uploadImageSchema } from '@/lib/content/images/upload-image'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { exportContent } from '@/lib/transfer/export/export-content'
import { serve, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, type DeskOptions } from '@/test/desk'
import { hasMetadata, PHOTO } from '@/test/photos'
import { PNG, pngOfSize } from '@/test/png'
import { sweepDue } from '@/test/sweep'
import { GET } from './%5Fimages/[file]/route'

const database = useDatabase()

const upload = async (ctx: Context, data: Uint8Array | string = PNG, collection = 'news') =>
  uploadImage(ctx, parseInput(typeof data === 'string' ? uploadBase64Schema : uploadImageSchema, { collection, data }))
const showing = (url: string) => ({ locales: { en: { title: 'Pictured', body: `![A view](${url})` } } })
const publish = (ctx: Context, page: { id: string; versionId: string }) =>
  publishNow(ctx, { documentId: page.id, expectedVersionId: page.versionId })

async function get(url: string, as?: Context, headers: Record<string, string> = {}) {
  if (as) headers.authorization = `Bearer ${await tokenOf(as)}`
  const params = Promise.resolve({ file: url.split('/').at(-1)! })
  return GET(new Request(`http://localhost${url}`, { headers }), { params })
}
const statusOf = async (url: string, as?: Context) => (await get(url, as)).status

async function deskWithImage(options?: DeskOptions) {
  const desk = await openDesk(database.db, options)
  serve(desk.runtime)
  return { desk, url: (await upload(desk.writer)).url }
}

test('an image is public for exactly as long as a live version uses it', async () => {
  const { desk, url } = await deskWithImage()
  const page = await desk.draft(showing(url))
  await desk.schedule(page)
  expect(await statusOf(url)).toBe(404)

  await desk.pass(2 * HOUR)
  await sweepDue(desk.runtime)
  const response = await get(url)
  expect(Buffer.from(await response.arrayBuffer())).toEqual(PNG)
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'image/png',
    'cache-control': 'no-cache',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining('sandbox'),
  })
  const revalidate = async () => (await get(url, undefined, { 'if-none-match': response.headers.get('etag')! })).status

  const without = await desk.edit(page)
  expect(await revalidate()).toBe(304)
  await publish(desk.editor, without)
  expect(await revalidate()).toBe(404)
})

test('a lead image, an extra field and an address with the site in front all count as uses', async () => {
  const { desk, url } = await deskWithImage({ env: { PRESSTIME_URL: 'https://example.com' } })
  const field = { locales: { de: { title: 'Bild', body: '', fields: { gallery: [url] } } } }
  for (const use of [{ leadImage: url }, field, showing(`https://example.com${url}`)]) {
    const page = await publish(desk.editor, await desk.draft(use))
    expect(await statusOf(url)).toBe(200)
    await unpublishDocument(desk.editor, { documentId: page.id })
    expect(await statusOf(url)).toBe(404)
  }
  await publish(desk.editor, await desk.draft(showing(`https://example.org${url}`)))
  expect(await statusOf(url)).toBe(404)
})

test('an image that live pages mention only in comments is private', async () => {
  const { desk, url } = await deskWithImage()
  const commented = () => desk.draft({ locales: { en: { title: 'Pictured', body: `<!-- ![](${url}) -->` } } })
  await publish(desk.editor, await commented())
  expect([await statusOf(url), await statusOf(url, desk.viewer)]).toEqual([404, 200])
  await publish(desk.editor, await desk.draft(showing(url)))
  await publish(desk.editor, await commented())
  expect(await statusOf(url)).toBe(200)
})

test('a photograph is stored without its position, and one that an earlier release stored leaves without it', async () => {
  const { desk } = await deskWithImage()
  const { id, url } = await upload(desk.writer, PHOTO)
  const { image } = database.db.client
  expect(hasMetadata((await image.findUniqueOrThrow({ where: { id } })).data)).toBe(false)

  await image.update({ where: { id }, data: { data: PHOTO } })
  const preview = await get(url, desk.viewer)
  await publish(desk.editor, await desk.draft(showing(url)))
  // A cache that holds the photograph as it was served then asks by this tag.
  const live = await get(url, undefined, { 'if-none-match': `"${id}"` })
  for (const response of [preview, live, exportContent(desk.editor, {})]) {
    const bytes = Buffer.from(await response.arrayBuffer())
    expect([bytes.includes(PHOTO.subarray(-100)), hasMetadata(bytes)]).toEqual([true, false])
  }
})

test('an embargo on a page holds for its images', async () => {
  const { desk, url } = await deskWithImage({
    config: { hooks: { beforeRead: ({ path }: { path: string }) => path !== 'embargoed' } },
  })
  await publish(desk.editor, await desk.draft({ ...showing(url), path: 'embargoed' }))
  expect([await statusOf(url), await statusOf(url, desk.viewer)]).toEqual([404, 200])
  await publish(desk.editor, await desk.draft(showing(url)))
  expect(await statusOf(url)).toBe(200)
})

test('a private image is shown, uncached, only to members who may read where it was uploaded or is used', async () => {
  const { desk, url } = await deskWithImage()
  const docsReader = await desk.member('Docs reader', ['collections.docs.read'])
  const stranger = (await openDesk(database.db)).editor

  expect(Object.fromEntries((await get(url, desk.viewer)).headers)).toMatchObject({
    'cache-control': 'private, no-store',
    'x-robots-tag': expect.stringContaining('noindex'),
  })
  const unknown = await (await get('/site/_images/nothing.png')).text()
  for (const as of [undefined, docsReader, stranger]) expect(await (await get(url, as)).text()).toBe(unknown)

  await desk.draft({ ...showing(url), collection: 'docs' })
  expect(await statusOf(url, docsReader)).toBe(200)
})

test('nobody can put an image that they may not see into a document, in this workspace or another', async () => {
  const { desk, url } = await deskWithImage()
  const docsEditor = await desk.member(
    'Docs editor',
    ['read', 'create', 'update'].map((verb) => `collections.docs.${verb}`),
  )
  const elsewhere = await openDesk(database.db)
  const page = await desk.draft({ collection: 'docs' })

  for (const attempt of [
    () => desk.draft({ ...showing(url), collection: 'docs' }, docsEditor),
    () => saveDocument(docsEditor, { documentId: page.id, expectedVersionId: page.versionId, leadImage: url }),
    () => elsewhere.draft(showing(url), elsewhere.admin),
  ]) {
    await expect(attempt()).rejects.toThrow(/not in this workspace, or you may not see it/)
  }
  expect((await desk.reload(page)).versionId).toBe(page.versionId)
})

test('a program that may only create can use the image that it uploaded', async () => {
  const { desk } = await deskWithImage()
  const importer = await desk.member('Importer', ['collections.news.create'])
  const { url } = await upload(importer)
  await publish(desk.editor, await desk.draft(showing(url), importer))
  expect(await statusOf(url)).toBe(200)
})

test('the type comes from the content, and the size is limited to the byte', async () => {
  const { desk } = await deskWithImage()
  const starts = { jpeg: '\xff\xd8\xff\xe0', gif: 'GIF89a', webp: 'RIFF\n\0\0\0WEBPVP8 ', avif: '\0\0\0\x1cftypavif' }
  for (const [format, start] of Object.entries(starts)) {
    const picture = await sharp(PNG)
      .toFormat(format as keyof typeof starts)
      .toBuffer()
    expect(await upload(desk.writer, picture)).toMatchObject({ type: `image/${format}` })
    await expect(upload(desk.writer, Buffer.from(start, 'latin1'))).rejects.toThrow('This image is damaged')
  }
  for (const data of [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), Buffer.alloc(0), 'data:image/png,']) {
    await expect(upload(desk.writer, data)).rejects.toMatchObject({ code: 'VALIDATION' })
  }
  const sized = (size: number) => pngOfSize(size).toString('base64')
  expect(await upload(desk.writer, sized(LIMITS.imageBytes))).toMatchObject({ size: LIMITS.imageBytes })
  await expect(upload(desk.writer, sized(LIMITS.imageBytes + 1))).rejects.toMatchObject({ code: 'TOO_LARGE' })
})
