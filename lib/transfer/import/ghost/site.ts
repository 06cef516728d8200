import { crc32 } from 'node:zlib'
import { digestOf, holdBody } from '@/lib/transfer/import/blog/hold'
import { namesFewReaders } from '@/lib/transfer/import/hiding/words'
import { oneLine } from '@/lib/transfer/import/html/plain-text'
import { requireRowsWithinLimit, type Source } from '@/lib/transfer/import/source'
import { hasContent } from './has-content'
import { notGhost, parseExport, type Row } from './parse-export'

/** What is kept of a post or page. */
export interface Item {
  id: string
  /** Early versions number their posts from 1, so only this tells two sites' apart. */
  uuid: string
  title: string
  slug: string
  status: string
  visibility: string
  publishedAt: string
  updatedAt: string
  excerpt: string
  image: string
  /** Early versions give a post one author, here. */
  authorId: string
  html: () => string
  /** It has content, but only in the editor's own format. */
  lacksHtml: boolean
  hasGatedBlock: boolean
  showsImages: boolean
  needsSiteUrl: boolean
  digest: string
  checksum: number
}

/** The ids that each post is linked to. */
export type Links = Map<string, { id: string; order: number }[]>

export interface Site {
  items: Item[]
  /** This and `tags` are names by id. */
  users: Map<string, string>
  tags: Map<string, string>
  /** Internal tags such as `#hidden`, by which a site's routes leave posts out. */
  hidingTags: Map<string, string>
  postsAuthors: Links
  postsTags: Links
  emailOnly: Set<string>
  isPrivate: boolean
}

/** Ghost shows such a block to visitors only if it says so. */
const GATED_BLOCK = /<!--\s*kg-gated-block:begin(?! nonMember:true\b)/

const text = (value: unknown): string => (typeof value === 'string' || typeof value === 'number' ? String(value) : '')

/** MySQL and SQLite give 1, and a setting is a string. */
const isTrue = (value: unknown): boolean => value === true || /^(1|true)$/.test(text(value))

/** Early versions give milliseconds. Ten digits would be seconds, and are left to be refused rather than read as 1970. */
function dateOf(value: unknown): string {
  return /^\d{12,13}$/.test(text(value)) ? new Date(Number(value)).toISOString() : text(value).trim()
}

export async function readSite(source: Source): Promise<Site> {
  const site: Site = {
    items: [],
    users: new Map(),
    tags: new Map(),
    hidingTags: new Map(),
    postsAuthors: new Map(),
    postsTags: new Map(),
    emailOnly: new Set(),
    isPrivate: false,
  }
  await parseExport(source, (table, row) => {
    const name = oneLine(text(row.name))
    if (table === 'posts') requireRowsWithinLimit(site.items.push(itemOf(row)))
    if (table === 'users') site.users.set(text(row.id), name)
    if (table === 'tags' && row.visibility !== 'internal' && !name.startsWith('#')) site.tags.set(text(row.id), name)
    if (table === 'tags' && name.startsWith('#') && namesFewReaders(name)) site.hidingTags.set(text(row.id), name)
    if (table === 'posts_authors') link(site.postsAuthors, row, row.author_id)
    if (table === 'posts_tags') link(site.postsTags, row, row.tag_id)
    if (table === 'posts_meta' && isTrue(row.email_only)) site.emailOnly.add(text(row.post_id))
    if (table === 'settings' && /^is_?private$/i.test(text(row.key))) site.isPrivate = isTrue(row.value)
  })
  if (site.items.length === 0) throw notGhost(source, 'is not a Ghost export, or is one that has no posts')
  return site
}

function link(links: Links, row: Row, id: unknown): void {
  const linked = links.get(text(row.post_id)) ?? []
  linked.push({ id: text(id), order: Number(row.sort_order) || 0 })
  links.set(text(row.post_id), linked)
}

function itemOf(row: Row): Item {
  const html = text(row.html)
  const image = text(row.feature_image ?? row.image)
  const facts = {
    id: text(row.id),
    title: oneLine(text(row.title)),
    slug: text(row.slug).trim(),
    status: text(row.status),
    visibility: text(row.visibility) || 'public',
    publishedAt: dateOf(row.published_at),
  }
  return {
    ...facts,
    uuid: text(row.uuid),
    updatedAt: dateOf(row.updated_at),
    excerpt: oneLine(text(row.custom_excerpt)),
    image,
    authorId: text(row.author_id),
    html: holdBody(html),
    lacksHtml: html.trim() === '' && hasContent(row),
    hasGatedBlock: GATED_BLOCK.test(html),
    showsImages: image !== '' || html.includes('<img'),
    // Early versions give their own files addresses that start with a slash.
    needsSiteUrl: /__GHOST_URL__|src="\/(?!\/)/.test(html) || /^(__GHOST_URL__|\/(?!\/))/.test(image),
    checksum: crc32(html),
    digest: digestOf([...Object.values(facts), html]),
  }
}
