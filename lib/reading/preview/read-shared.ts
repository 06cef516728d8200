import { imageIdsIn } from '@/lib/content/images/image-address'
import { readImage, type StoredImage } from '@/lib/content/images/read-image'
import { showsImage } from '@/lib/content/images/shown-images'
import { sanitize } from '@/lib/content/markdown/sanitize'
import type { Runtime } from '@/lib/platform/runtime'
import { isUuid } from '@/lib/platform/schemas'
import { readPages, type PublicPage } from '@/lib/reading/site/read-pages'
import { shareRoot } from './addresses'
import type { SharedVersion } from './open-share-link'
import { relinker } from './relink'

export type SharedPage = Pick<SharedVersion, 'workspace' | 'expiresAt'> &
  Pick<PublicPage, 'locale' | 'locales' | 'title' | 'summary' | 'byline' | 'leadImage' | 'html'>

/** The shared version, with its stored images pointed at the link. Undefined if it has been deleted meanwhile. */
export async function readSharedPage(
  { db, settings }: Runtime,
  shared: SharedVersion,
  asked: string | undefined,
): Promise<SharedPage | undefined> {
  const { secret, workspace, expiresAt, collection, documentId, versionId, path } = shared
  const origin = new URL(settings.url).origin
  // The parsed address is matched, never its text: another host's address may contain ours, and must not get the
  // secret.
  const relink = relinker({ origin, workspace }, shared, (url) => {
    const [id] = url.origin === origin ? imageIdsIn(url.pathname, origin) : []
    return id && `${shareRoot(secret)}/images/${id}`
  })

  const undated = { collection, documentId, versionId, path, publishedAt: '', updatedAt: '' }
  for await (const page of readPages({ db, workspace }, [undated], asked)) {
    const { locale, locales, title, summary, byline } = page
    const media = { leadImage: page.leadImage && relink(page.leadImage), html: sanitize(page.html, relink) }
    return { workspace, expiresAt, locale, locales, title, summary, byline, ...media }
  }
  return undefined
}

/** An image, if the shared version shows it. */
export async function readSharedImage(
  { db }: Runtime,
  { versionId }: SharedVersion,
  id: string,
): Promise<StoredImage | null> {
  const isUsed = isUuid(id) && (await db.client.imageUse.count({ where: { imageId: id, versionId } })) > 0
  return isUsed && (await showsImage(db.client, versionId, id)) ? readImage(db.client, id) : null
}
