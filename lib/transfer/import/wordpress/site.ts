import { plural } from '@/lib/platform/words'
import { detach } from '@/lib/transfer/import/blog/hold'
import type { Element } from '@/lib/transfer/import/html/tree'
import { requireRowsWithinLimit, type Source } from '@/lib/transfer/import/source'
import { childrenOf, fieldOf, itemOf, metaOf, restrictionOf, valueOf, type Item } from './item'
import { parseWxr } from './parse-wxr'
import type { Attachment } from './shortcodes'
import { SiteGates } from './site-gates'

/** What an export holds that its posts need. A post may come before what it refers to. */
export interface Site {
  url?: string
  items: Item[]
  /** Display names by login. */
  authors: Map<string, string>
  attachments: Map<string, Attachment>
  /** By the id of the post that they were uploaded to. */
  attachedImages: Map<string, (Attachment & { order: number })[]>
  patterns: Map<string, string>
  gates: SiteGates
  /** Counts by post type. */
  leftOut: Map<string, number>
}

const IMAGE = /\.(jpe?g|png|gif|webp|avif|svg|bmp)($|\?)/i

const NOUNS = new Map(
  Object.entries({ attachment: 'attachment', nav_menu_item: 'menu item', wp_block: 'pattern', comment: 'comment' }),
)

const TYPES_NAMED = 12

export async function readSite(source: Source): Promise<Site> {
  const site: Site = {
    items: [],
    authors: new Map(),
    attachments: new Map(),
    attachedImages: new Map(),
    patterns: new Map(),
    gates: new SiteGates(),
    leftOut: new Map(),
  }
  await parseWxr(source, (node) => {
    if (node.name === 'item') addItem(site, node)
    if (/^wp:(category|tag|term)$/.test(node.name)) site.gates.readTerm(node)
    if (node.name === 'link') site.url = valueOf(node)
    if (node.name === 'wp:author') {
      site.authors.set(fieldOf(node, 'wp:author_login'), fieldOf(node, 'wp:author_display_name'))
    }
  })
  for (const images of site.attachedImages.values()) images.sort((first, second) => first.order - second.order)
  return site
}

function addItem(site: Site, node: Element): void {
  const leaveOut = (type: string, count: number): void =>
    void (count > 0 && site.leftOut.set(type, (site.leftOut.get(type) ?? 0) + count))
  const type = fieldOf(node, 'wp:post_type') || 'post'
  site.gates.readItem(node, type)
  leaveOut('comment', childrenOf(node, 'wp:comment').length)
  if (type === 'post' || type === 'page') return requireRowsWithinLimit(site.items.push(itemOf(node)))

  leaveOut(type, 1)
  if (type === 'attachment') addAttachment(site, node)
  if (type === 'wp_block' && fieldOf(node, 'wp:status') === 'publish' && !restrictionOf(node)) {
    site.patterns.set(fieldOf(node, 'wp:post_id'), detach(fieldOf(node, 'content:encoded')))
  }
}

function addAttachment({ attachments, attachedImages }: Site, node: Element): void {
  const attachment = {
    url: fieldOf(node, 'wp:attachment_url') || fieldOf(node, 'guid'),
    alt: metaOf(node, '_wp_attachment_image_alt'),
    caption: fieldOf(node, 'excerpt:encoded'),
    order: Number(fieldOf(node, 'wp:menu_order')) || 0,
  }
  attachments.set(fieldOf(node, 'wp:post_id'), attachment)
  if (!IMAGE.test(attachment.url)) return
  const parentId = fieldOf(node, 'wp:post_parent')
  const images = attachedImages.get(parentId) ?? []
  images.push(attachment)
  attachedImages.set(parentId, images)
}

export function leftOutWarnings({ leftOut }: Site): string[] {
  const counts = [...leftOut]
    .sort(([, first], [, second]) => second - first)
    .map(([type, count]) => plural(count, NOUNS.get(type) ?? `“${type.slice(0, 40)}” item`))
  const more = counts.length > TYPES_NAMED ? ', and more' : ''
  return counts.length > 0 ? [`Left out: ${counts.slice(0, TYPES_NAMED).join(', ')}${more}.`] : []
}
