import { readImage, type StoredImage } from '@/lib/content/images/read-image'
import { showsImage } from '@/lib/content/images/shown-images'
import { sanitize } from '@/lib/content/markdown/sanitize'
import type { Queryable } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { isUuid } from '@/lib/platform/schemas'
import { isImageOnSite } from '@/lib/reading/site/get-image'
import { readPages, type PublicPage } from '@/lib/reading/site/read-pages'
import type { SharedRelease, SharedVersion } from './open-share-link'
import { relinker, toSharedImages } from './relink'
import { openSharedSite } from './shared-site'

export type SharedPage = Pick<SharedVersion, 'workspace' | 'expiresAt'> &
  Pick<PublicPage, 'locale' | 'locales' | 'title' | 'summary' | 'byline' | 'leadImage' | 'html'>

/** The shared version, with its stored images pointed at the link. Undefined if it has been deleted meanwhile. */
export async function readSharedPage(
  { db, settings }: Runtime,
  shared: SharedVersion,
  asked: string | undefined,
): Promise<SharedPage | undefined> {
  const { secret, workspace, expiresAt, collection, documentId, versionId, path } = shared
  const relink = relinker({ origin: settings.url, workspace }, shared, toSharedImages(settings.url, secret))

  const undated = { collection, documentId, versionId, path, publishedAt: '', updatedAt: '' }
  for await (const page of readPages({ db, workspace }, [undated], asked)) {
    const { locale, locales, title, summary, byline } = page
    const media = { leadImage: page.leadImage && relink(page.leadImage), html: sanitize(page.html, relink) }
    return { workspace, expiresAt, locale, locales, title, summary, byline, ...media }
  }
  return undefined
}

/** An image, if what is shared shows it. */
export async function readSharedImage(
  runtime: Runtime,
  shared: SharedVersion | SharedRelease,
  id: string,
): Promise<StoredImage | null> {
  if (!isUuid(id)) return null
  const isShown =
    shared.kind === 'release'
      ? await isImageOnSite(await openSharedSite(runtime, shared), id)
      : await versionShows(runtime.db.client, shared.versionId, id)
  return isShown ? readImage(runtime.db.client, id) : null
}

async function versionShows(db: Queryable, versionId: string, imageId: string): Promise<boolean> {
  return (await db.imageUse.count({ where: { imageId, versionId } })) > 0 && showsImage(db, versionId, imageId)
}
