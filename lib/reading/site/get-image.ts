import { readImage, type StoredImage } from '@/lib/content/images/read-image'
import { isVisibleImage } from '@/lib/content/images/record-image-uses'
import { showsImage } from '@/lib/content/images/shown-images'
import type { Principal } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { fragment, sql } from '@/lib/platform/db/sql'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { isUuid } from '@/lib/platform/schemas'
import type { HostedSite } from './hosted-site'
import { visiblePageRefs } from './visible-pages'

/** The type of a stored image, and the slug of its workspace. */
export async function findImage({ db }: Runtime, id: string): Promise<{ type: string; slug: string } | undefined> {
  const select = { type: true, collection: { select: { workspace: { select: { slug: true } } } } }
  const image = isUuid(id) && (await db.client.image.findUnique({ where: { id }, select }))
  return image ? { type: image.type, slug: image.collection.workspace.slug } : undefined
}

/** An image for a member who may see it, whether or not it is public. */
export async function readPrivateImage(runtime: Runtime, principal: Principal, id: string): Promise<StoredImage> {
  const found = await findImage(runtime, id)
  if (!found || !(await maySee(runtime, principal, found.slug, id))) throw noSuchImage()
  return requireImage(runtime, id)
}

/** The caller has checked that the image may be seen. */
export async function requireImage({ db }: Runtime, id: string): Promise<StoredImage> {
  const image = await readImage(db.client, id)
  if (!image) throw noSuchImage()
  return image
}

/** Whether a page of a site that its reader may see shows an image. */
export async function isImageOnSite(site: HostedSite, id: string): Promise<boolean> {
  const where = fragment(
    (p) => sql`${p}.document_id = ANY(ARRAY(
      SELECT v.document_id FROM image_uses u JOIN versions v ON v.id = u.version_id WHERE u.image_id = ${id}::uuid))
      AND (SELECT TRUE FROM image_uses WHERE image_id = ${id}::uuid AND version_id = ${p}.version_id)`,
  )
  // The first page nearly always shows the image. The others are read only if the first has it in a comment.
  for (const take of [1, undefined]) {
    const { refs } = await visiblePageRefs(site, { where, take })
    if (refs.length === 0) break
    for (const { versionId } of refs) if (await showsImage(site.db.client, versionId, id)) return true
  }
  return false
}

async function maySee(runtime: Runtime, principal: Principal, slug: string, id: string): Promise<boolean> {
  const ctx = await enterWorkspace(runtime, principal, slug).catch((error: unknown) => {
    throw isRefusal(error) ? noSuchImage() : error
  })
  const rows = await ctx.db.client.$queryRaw<unknown[]>`
    SELECT i.id FROM images i WHERE i.id = ${id}::uuid AND ${isVisibleImage('i', ctx)}`
  return rows.length > 0
}

/** One answer for what is unknown and what is private, so that neither can be told from the other. */
export function noSuchImage(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such image, or it is not public yet. Sign in to see a private one.')
}
