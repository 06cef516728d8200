import { readImage } from '@/lib/content/images/read-image'
import { isVisibleImage } from '@/lib/content/images/record-image-uses'
import { showsImage } from '@/lib/content/images/shown-images'
import type { Principal } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { fragment, sql } from '@/lib/platform/db/sql'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { isUuid } from '@/lib/platform/schemas'
import { openHostedSite, type HostedSite } from './hosted-site'
import { visiblePageRefs } from './visible-pages'

interface OpenedImage {
  id: string
  type: string
  /** Whether the image is public now. */
  live: boolean
  read: () => Promise<Uint8Array<ArrayBuffer>>
}

/**
 * Opens an image for anyone while a visible page shows it, and otherwise for the members who may see it. `identify` is
 * called only for a private image, so that a reader's request costs no sign-in check.
 */
export async function getImage(
  runtime: Runtime,
  id: string,
  identify: () => Promise<Principal | null>,
): Promise<OpenedImage> {
  const { client } = runtime.db
  const select = { type: true, collection: { select: { workspace: { select: { slug: true } } } } }
  const image = isUuid(id) && (await client.image.findUnique({ where: { id }, select }))
  if (!image) throw noSuchImage()

  const { slug } = image.collection.workspace
  const live = await isImageOnSite(await openHostedSite(runtime, slug), id)
  if (!live && !(await maySee(runtime, await identify(), slug, id))) throw noSuchImage()
  const read = async (): Promise<Uint8Array<ArrayBuffer>> => {
    const stored = await readImage(client, id)
    if (!stored) throw noSuchImage()
    return stored.data
  }
  return { id, type: image.type, live, read }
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

async function maySee(runtime: Runtime, principal: Principal | null, slug: string, id: string): Promise<boolean> {
  if (!principal) return false
  const ctx = await enterWorkspace(runtime, principal, slug).catch((error: unknown) => {
    throw isRefusal(error) ? noSuchImage() : error
  })
  const rows = await ctx.db.client.$queryRaw<unknown[]>`
    SELECT i.id FROM images i WHERE i.id = ${id}::uuid AND ${isVisibleImage('i', ctx)}`
  return rows.length > 0
}

/** One answer for what is unknown and what is private, so that neither can be told from the other. */
function noSuchImage(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such image, or it is not public yet. Sign in to see a private one.')
}
