import { frontMatterOf } from '@/lib/content/documents/write-front-matter'
import { IMAGE_ROOT, moveImageAddresses } from '@/lib/content/images/image-address'
import type { Context } from '@/lib/identity/access/context'
import { fileOf } from '@/lib/publishing/sites/file-names'
import type { ExportedPage } from '@/lib/transfer/import/presstime/format'
import type { UsedVersion } from './read-versions'

/**
 * A Markdown file for each locale. A version that is not the current one goes under `_live/`, `_scheduled/` or
 * `_releases/`. One of a page that `isInRelease` has its id, for the release's item to name.
 */
export function versionFiles(
  ctx: Context,
  collection: string,
  version: UsedVersion,
  isInRelease: boolean,
): { name: string; input: string }[] {
  const { id, path, role, isCurrent, locales } = version
  const folder = isCurrent ? '' : role === 'release' ? `_releases/${id}/` : `_${role}/`
  const { workspace, settings } = ctx
  // The workspace's order first, since an import names a page by its first file.
  const tags = new Set([...workspace.locales.filter((tag) => tag in locales), ...Object.keys(locales)])

  return [...tags].map((locale) => {
    const { file } = fileOf({ collection, path, locale: locale === workspace.locales[0] ? null : locale })
    const text = frontMatterOf(keysOf(collection, version, locale, isInRelease)) + locales[locale]?.body
    return { name: folder + file, input: moveImageAddresses(text, settings.url, IMAGE_ROOT) }
  })
}

function keysOf(collection: string, version: UsedVersion, locale: string, isInRelease: boolean): ExportedPage {
  const { documentId: id, path, role, status, publishedAt, updatedAt } = version
  const { title = '', summary, fields = {} } = version.locales[locale] ?? {}
  const publish = role === 'scheduled' ? version.publish : null
  const unpublish = role === 'draft' ? null : version.unpublish

  return {
    title,
    description: summary ?? undefined,
    author: version.byline ?? undefined,
    image: version.leadImage ?? undefined,
    date: (role === 'live' ? publishedAt : publish?.at) ?? undefined,
    lastmod: (role === 'live' && updatedAt) || undefined,
    expiryDate: unpublish?.at,
    draft: role === 'draft' || role === 'release' || (publish && publish.state !== 'armed') || undefined,
    fields: Object.keys(fields).length > 0 ? fields : undefined,
    presstime: {
      ...{ id, collection, path, locale, role },
      versionId: isInRelease ? version.id : undefined,
      status: status === 'published' || status === 'draft' ? undefined : status,
      set: version.set ?? undefined,
      sourceId: version.sourceId ?? undefined,
      publishedAt: (!updatedAt && publishedAt) || undefined,
      timeZone: publish?.timeZone,
      expiryTimeZone: unpublish?.timeZone,
      kept: publish?.kept || undefined,
      afterRelease: publish?.afterRelease || undefined,
      waits: publish?.state === 'armed' ? undefined : publish?.state,
    },
  }
}
