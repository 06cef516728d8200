import { randomBytes, randomUUID } from 'node:crypto'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { readImage } from '@/lib/content/images/read-image'
import { renderBody, withAbsoluteAddresses } from '@/lib/content/markdown/render-body'
import { publicBody } from '@/lib/content/markdown/render-markdown'
import { useDesk } from '@/test/rules'
import { useThreads } from '@/test/threads'

useThreads()
const desk = useDesk()

test.each(['', '<!-- a note -->'])('a long page is rendered in a thread as it is in place: %j', async (comment) => {
  const written = `Some *words* and a [link](/news/a).${comment}\n\n`.repeat(1_000)
  const rendered = await renderBody('a', written)
  expect(rendered).toEqual(publicBody(written))
  expect(await withAbsoluteAddresses('a', rendered.html, 'https://example.com/b')).toBe(
    rendered.html.replaceAll('"/news/a"', '"https://example.com/news/a"'),
  )
})

test('a large image is read whole, without what follows its end', async () => {
  const { db, collections, actor } = desk.editor
  const picture = encode({ width: 500, height: 400, data: randomBytes(500 * 400 * 4) })
  const [id, data] = [randomUUID(), Buffer.concat([picture, Buffer.from('a secret')])]
  await db.client.image.create({
    data: { id, collectionId: collections[0]!.id, type: 'image/png', data, uploaderId: actor.id },
  })
  const image = await readImage(db.client, id)
  expect([image!.type, Buffer.compare(image!.data, picture)]).toEqual(['image/png', 0])
})
