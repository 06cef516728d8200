import { plural } from '@/lib/platform/words'
import type { Element } from '@/lib/transfer/import/html/tree'
import { requireRowsWithinLimit, type Source } from '@/lib/transfer/import/source'
import { childrenOf, fieldOf, itemOf, metaOf, restrictionOf, valueOf, type WxrItem } from './item'
import { MembershipRules } from './membership-rules'
import { parseWxr } from './parse-wxr'
import type { Attachment } from './shortcodes'

/** An export's posts and all that they refer to. It is read whole, since a post may come before its images or its author. */
export interface WordPressExport {
  url?: string
  items: WxrItem[]
  /** Display names by login. */
  authors: Map<string, string>
  attachments: Map<string, Attachment>
  /** Images by the id of the post that they were uploaded to. */
  attachedImages: Map<string, (Attachment & { order: number })[]>
  patterns: Map<string, string>
  membership: MembershipRules
  /** How many items of each post type are not imported. */
  leftOut: Map<string, number>
}

const IMAGE = /\.(jpe?g|png|gif|webp|avif|svg|bmp)($|\?)/i

const NOUNS = new Map(
  Object.entries({ attachment: 'attachment', nav_menu_item: 'menu item', wp_block: 'pattern', comment: 'comment' }),
)

const TYPES_NAMED = 12

export async function readWordPressExport(source: Source): Promise<WordPressExport> {
  const wxr: WordPressExport = {
    items: [],
    authors: new Map(),
    attachments: new Map(),
    attachedImages: new Map(),
    patterns: new Map(),
    membership: new MembershipRules(),
    leftOut: new Map(),
  }
  await parseWxr(source, (node) => {
    if (node.name === 'item') addItem(wxr, node)
    if (/^wp:(category|tag|term)$/.test(node.name)) wxr.membership.readTerm(node)
    if (node.name === 'link') wxr.url = valueOf(node)
    if (node.name === 'wp:author') {
      wxr.authors.set(fieldOf(node, 'wp:author_login'), fieldOf(node, 'wp:author_display_name'))
    }
  })
  for (const images of wxr.attachedImages.values()) images.sort((first, second) => first.order - second.order)
  return wxr
}

function addItem(wxr: WordPressExport, node: Element): void {
  const leaveOut = (type: string, count: number): void =>
    void (count > 0 && wxr.leftOut.set(type, (wxr.leftOut.get(type) ?? 0) + count))
  const type = fieldOf(node, 'wp:post_type') || 'post'
  wxr.membership.readItem(node, type)
  leaveOut('comment', childrenOf(node, 'wp:comment').length)
  if (type === 'post' || type === 'page') return requireRowsWithinLimit(wxr.items.push(itemOf(node)))

  leaveOut(type, 1)
  if (type === 'attachment') addAttachment(wxr, node)
  if (type === 'wp_block' && fieldOf(node, 'wp:status') === 'publish' && !restrictionOf(node)) {
    wxr.patterns.set(fieldOf(node, 'wp:post_id'), fieldOf(node, 'content:encoded'))
  }
}

function addAttachment({ attachments, attachedImages }: WordPressExport, node: Element): void {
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

export function leftOutWarnings({ leftOut }: WordPressExport): string[] {
  const counts = [...leftOut]
    .sort(([, first], [, second]) => second - first)
    .map(([type, count]) => plural(count, NOUNS.get(type) ?? `“${type.slice(0, 40)}” item`))
  const more = counts.length > TYPES_NAMED ? ', and more' : ''
  return counts.length > 0 ? [`Left out: ${counts.slice(0, TYPES_NAMED).join(', ')}${more}.`] : []
}
