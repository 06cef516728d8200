import { crc32 } from 'node:zlib'
import { quoted } from '@/lib/platform/words'
import { detachedCopy, digestOf, stashHtml, type PostStatus } from '@/lib/transfer/import/blog/post'
import { isElement, type Element, type HtmlNode } from '@/lib/transfer/import/html/tree'
import { whyContentGated } from './gated-content'
import { isGatedBy } from './gated-meta'

/** What is kept of a post or page. Its texts are HTML. */
export interface WxrItem {
  id: string
  guid: string
  parentId: string
  isPage: boolean
  title: string
  slug: string
  excerpt: string
  login: string
  thumbnailId: string
  categories: string[]
  tags: string[]
  /** The post's terms in every taxonomy. A key is the taxonomy and the term's slug. */
  terms: { key: string; name: string }[]
  patternIds: string[]
  /** A plugin restricts this page, and so perhaps the pages under it. */
  isGated: boolean
  body: () => string
  digest: string
  checksum: number
  isDiscarded: boolean
  showsImages: boolean
  postStatus: PostStatus
}

/** A date that was never set: WordPress writes zeros, which PHP sometimes turns into the year -1. */
const UNSET = /^(0000-00-00|-0001-11-30|$)/

const contentOf = (node: HtmlNode): string => (isElement(node) ? node.children.map(contentOf).join('') : node)

export function childrenOf(parent: Element, name: string): Element[] {
  return parent.children.filter(isElement).filter((child) => child.name === name)
}

export const valueOf = (node: Element | undefined): string => (node ? detachedCopy(contentOf(node).trim()) : '')

export const fieldOf = (parent: Element, name: string): string => valueOf(childrenOf(parent, name)[0])

export function metaOf(item: Element, key: string): string {
  const meta = childrenOf(item, 'wp:postmeta').find((entry) => fieldOf(entry, 'wp:meta_key') === key)
  return meta ? fieldOf(meta, 'wp:meta_value') : ''
}

export function itemOf(node: Element): WxrItem {
  const field = (name: string): string => fieldOf(node, name)
  const terms = (...domains: string[]): string[] =>
    childrenOf(node, 'category')
      .filter(({ attributes }) => domains.includes(attributes.domain ?? 'category'))
      .map(valueOf)
  const html = childrenOf(node, 'content:encoded').map(contentOf).join('')
  const status = field('wp:status')
  const [utc = '', local = ''] = ['wp:post_date_gmt', 'wp:post_date']
    .map(field)
    .map((date) => (UNSET.test(date) ? '' : date))
  const restriction = restrictionOf(node) ?? whyContentGated(html)
  const names = {
    id: field('wp:post_id'),
    parentId: field('wp:post_parent'),
    title: field('title'),
    slug: status === 'trash' ? field('wp:post_name').replace(/__trashed(-\d+)?$/, '') : field('wp:post_name'),
  }

  return {
    ...names,
    isPage: field('wp:post_type') === 'page',
    excerpt: field('excerpt:encoded'),
    login: field('dc:creator'),
    thumbnailId: metaOf(node, '_thumbnail_id'),
    categories: terms('category'),
    tags: terms('post_tag', 'tag'),
    terms: childrenOf(node, 'category').map((term) => {
      const { domain = 'category', nicename = '' } = term.attributes
      return { key: detachedCopy(`${domain} ${nicename}`), name: valueOf(term) }
    }),
    patternIds: Array.from(html.matchAll(/<!-- wp:block [^<>]*?"ref":(\d{1,12})/g), ([, id = '']) => id),
    isGated: field('wp:post_type') === 'page' && gatingKeyOf(node) !== undefined,
    body: stashHtml(html),
    digest: digestOf([...Object.values(names), status, restriction, utc, local, html]),
    guid: field('guid'),
    checksum: crc32(html),
    isDiscarded: status === 'trash' || status === 'auto-draft',
    showsImages: /<img\s|\[gallery/i.test(html),
    postStatus: {
      status: status === 'publish' || status === 'private' ? 'published' : status === 'future' ? 'scheduled' : 'draft',
      restriction,
      date: utc ? { text: utc, zone: 'utc' } : { text: local, zone: 'local' },
      updated: field('wp:post_modified_gmt'),
    },
  }
}

export function restrictionOf(item: Element): string | undefined {
  if (fieldOf(item, 'wp:status') === 'private') return 'It is private in WordPress.'
  if (fieldOf(item, 'wp:post_password')) return 'It has a password in WordPress.'
  const status = fieldOf(item, 'wp:status')
  if (!['publish', 'future', 'draft'].includes(status)) return `Its status in WordPress is ${quoted(status)}.`
  // Jetpack's, and so WordPress.com's, paywall.
  if (!['', 'everybody'].includes(metaOf(item, '_jetpack_newsletter_access'))) {
    return 'It is for subscribers only in WordPress.'
  }
  const key = gatingKeyOf(item)
  return key && `A WordPress plugin may keep it from some readers, going by its setting ${quoted(key)}.`
}

export function gatingKeyOf(parent: Element, name = 'wp:postmeta'): string | undefined {
  const gate = childrenOf(parent, name).find((meta) =>
    isGatedBy(fieldOf(meta, 'wp:meta_key'), fieldOf(meta, 'wp:meta_value')),
  )
  return gate && fieldOf(gate, 'wp:meta_key')
}
