import type { Content } from '@/lib/content/documents/content'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, jsonb, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { imageIdsIn } from './image-address'

interface Written extends Content {
  id: string
  documentId: string
}

/** Whether the actor may see an image: they uploaded it, or may read where it was uploaded or is used. */
export const isVisibleImage = fragment((i, ctx: Context) => {
  const readable = uuids(collectionIdsWhereMay(ctx, 'read'))
  return sql`(${i}.collection_id = ANY(${uuids(ctx.collections.map(({ id }) => id))}) AND (
    ${i}.uploader_id = ${ctx.actor.id} OR ${i}.collection_id = ANY(${readable})
    OR ${isUsedBy(i, (d) => sql`${d}.collection_id = ANY(${readable})`)}))`
})

/** Whether an image is used by any version of a document that meets a condition. */
const isUsedBy = fragment(
  (i, condition: (document: Sql) => Sql) => sql`EXISTS (
    SELECT FROM image_uses u JOIN versions v ON v.id = u.version_id JOIN documents d ON d.id = v.document_id
    WHERE u.image_id = ${i}.id AND ${condition(sql`d`)})`,
)

/**
 * Notes which images each new version uses, so that publishing a version is all it takes to make them public.
 * An image that the author may not see is refused, not skipped: the next save by someone who may would expose it.
 */
export async function recordImageUses(tx: Queryable, ctx: Context, versions: Written[]): Promise<void> {
  const uses = versions.flatMap(({ id, documentId, leadImage, locales }) =>
    imageIdsIn(JSON.stringify([leadImage, locales]), ctx.settings.url).map((imageId) => ({ id, documentId, imageId })),
  )
  if (uses.length === 0) return
  const wanted = sql`jsonb_to_recordset(${jsonb(uses)}) AS wanted(id uuid, "documentId" uuid, "imageId" uuid)`

  const [refused] = await tx.$queryRaw<{ imageId: string }[]>`
    SELECT "imageId" FROM ${wanted} WHERE NOT EXISTS (
      SELECT FROM images i
      WHERE i.id = wanted."imageId" AND (${isVisibleImage('i', ctx)} OR ${isUsedBy('i', (d) => sql`${d}.id = wanted."documentId"`)}))
    LIMIT 1`
  if (refused) throw unknownImage(refused.imageId)
  await tx.$executeRaw`INSERT INTO image_uses (image_id, version_id) SELECT "imageId", id FROM ${wanted}`
}

export function unknownImage(id: string): Refusal {
  const cause = `The image ${id} is not in this workspace, or you may not see it.`
  return new Refusal('VALIDATION', `${cause} Remove it from the text, or upload it again.`)
}
