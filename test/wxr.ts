export interface WxrItem {
  id?: number
  title?: string
  /** Default: `post-` and the id. */
  slug?: string
  type?: string
  status?: string
  /** The site's wall time, as `2019-04-25 14:30:00`. Default: `dateGmt`. */
  date?: string
  /** Default: `date` if that is given, and otherwise a day in 2019. */
  dateGmt?: string
  /** Default: `dateGmt`. */
  modifiedGmt?: string
  /** HTML */
  body?: string
  excerpt?: string
  password?: string
  parent?: number
  /** A login. The export knows `editor`, whose display name is Editor. */
  author?: string
  categories?: string[]
  tags?: string[]
  meta?: Record<string, string>
  attachmentUrl?: string
  /** Further XML inside the item. */
  extra?: string
}

/** What WordPress writes for a date that a draft does not have yet. */
export const NO_DATE = '0000-00-00 00:00:00'

const cdata = (text: string): string => `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`

/** A WordPress export. An item is a published post unless it says otherwise. */
export function wxr(items: WxrItem[]): string {
  return `<?xml version="1.0" encoding="UTF-8" ?>
<rss version="2.0"
  xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
  xmlns:content="http://purl.org/rss/1.0/modules/content/"
  xmlns:dc="http://purl.org/dc/elements/1.1/"
  xmlns:wp="http://wordpress.org/export/1.2/">
<channel>
  <title>Old site</title>
  <link>https://old.example</link>
  <wp:wxr_version>1.2</wp:wxr_version>
  <wp:base_site_url>https://old.example</wp:base_site_url>
  <wp:author>
    <wp:author_login>${cdata('editor')}</wp:author_login>
    <wp:author_display_name>${cdata('Editor')}</wp:author_display_name>
  </wp:author>
${items.map(itemXml).join('')}</channel>
</rss>
`
}

function itemXml(item: WxrItem, index: number): string {
  const { id = index + 1, categories = [], tags = [], meta = {} } = item
  const dateGmt = item.dateGmt ?? item.date ?? '2019-04-25 12:30:00'
  const elements = {
    title: item.title ?? `Post ${id}`,
    'dc:creator': item.author ?? 'editor',
    'content:encoded': item.body ?? `The text of post ${id}.`,
    'excerpt:encoded': item.excerpt ?? '',
    'wp:post_id': String(id),
    'wp:post_date': item.date ?? dateGmt,
    'wp:post_date_gmt': dateGmt,
    'wp:post_modified_gmt': item.modifiedGmt ?? dateGmt,
    'wp:post_name': item.slug ?? `post-${id}`,
    'wp:status': item.status ?? 'publish',
    'wp:post_parent': String(item.parent ?? 0),
    'wp:post_type': item.type ?? 'post',
    'wp:post_password': item.password ?? '',
    ...(item.attachmentUrl && { 'wp:attachment_url': item.attachmentUrl }),
  }
  const lines = [
    ...Object.entries(elements).map(([name, text]) => `<${name}>${cdata(text)}</${name}>`),
    ...categories.map((name) => `<category domain="category">${cdata(name)}</category>`),
    ...tags.map((name) => `<category domain="post_tag">${cdata(name)}</category>`),
    ...Object.entries(meta).map(
      ([key, value]) =>
        `<wp:postmeta><wp:meta_key>${cdata(key)}</wp:meta_key><wp:meta_value>${cdata(value)}</wp:meta_value></wp:postmeta>`,
    ),
    item.extra ?? '',
  ]
  return `  <item>\n    ${lines.join('\n    ')}\n  </item>\n`
}
