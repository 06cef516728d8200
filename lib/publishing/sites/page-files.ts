import type { Content } from '@/lib/content/documents/content'
import { frontMatterOf } from '@/lib/content/documents/write-front-matter'
import { moveImageAddresses } from '@/lib/content/images/image-address'
import { withoutComments } from '@/lib/content/markdown/without-comments'
import type { SiteConfig } from '@/lib/platform/config/site-config'
import { fileOf } from './file-names'

/** All that decides how pages are written, apart from the pages. */
export interface Layout extends Pick<SiteConfig, 'contentDir' | 'imageUrl' | 'topLevelFields'> {
  imageDir: string
  defaultLocale: string
  /** The app's address, which a text may have in front of a stored image's. */
  origin: string
}

export interface PageToWrite extends Content {
  documentId: string
  versionId: string
  collection: string
  publishedAt: string
  updatedAt: string
}

/** A page's Markdown files, by their paths in the repository. `preparedAt` is when its commit was begun. */
export function pageFiles(page: PageToWrite, layout: Layout, preparedAt: Date): Map<string, string> {
  const { documentId: id, versionId, collection, path, publishedAt } = page
  const moved = (text: string): string => moveImageAddresses(text, layout.origin, layout.imageUrl)
  const date = new Date(publishedAt)

  return new Map(
    Object.entries(page.locales).map(([locale, { title, summary, body, fields }]) => {
      const { file, address } = fileOf({ collection, path, locale: locale === layout.defaultLocale ? null : locale })
      const frontMatter = {
        // At the top, any field would let a writer set a generator's own keys, such as where the page is written.
        ...Object.fromEntries(Object.entries(fields).filter(([name]) => layout.topLevelFields.includes(name))),
        title,
        description: summary ?? undefined,
        byline: page.byline ?? undefined,
        image: page.leadImage ?? undefined,
        date,
        lastmod: new Date(page.updatedAt),
        // Hugo leaves out a page whose date is still to come, as it is for every page that is built ahead.
        publishDate: date > preparedAt ? preparedAt : undefined,
        url: address,
        // Eleventy would run the text as a Liquid template.
        templateEngineOverride: 'md',
        presstime: { id, versionId, collection, path, locale },
        fields: Object.keys(fields).length > 0 ? fields : undefined,
      }
      return [
        `${layout.contentDir}/${file}`,
        moved(frontMatterOf(frontMatter) + withoutComments(body).replace(/\n?$/, '\n')),
      ]
    }),
  )
}
