import type { SiteConfig } from '@/lib/config/site-config'
import type { Content } from '@/lib/content/content'
import { moveImageAddresses } from '@/lib/content/image-address'
import { fileOf } from './file-names'

/** All that decides how pages are written, apart from the pages. */
export interface Layout extends Pick<SiteConfig, 'contentDir' | 'imageUrl' | 'topLevelFields'> {
  imageDir: string
  defaultLocale: string
  /** The app's address, which a text may have in front of a stored image's. */
  origin: string
}

export interface SitePage extends Content {
  documentId: string
  versionId: string
  collection: string
  publishedAt: string
  updatedAt: string
}

/** A page's Markdown files, by their paths in the repository. `preparedAt` is when its commit was begun. */
export function pageFiles(page: SitePage, layout: Layout, preparedAt: Date): Map<string, string> {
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
      return [`${layout.contentDir}/${file}`, moved(`---\n${yamlOf(frontMatter)}---\n\n${body.replace(/\n?$/, '\n')}`)]
    }),
  )
}

/** Each value as JSON, which is YAML that every parser reads alike. Only a date is bare, so that it is read as one. */
function yamlOf(values: Record<string, unknown>): string {
  const escaped = (value: unknown): string =>
    JSON.stringify(value).replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${value instanceof Date ? value.toISOString() : escaped(value)}\n`)
    .join('')
}
