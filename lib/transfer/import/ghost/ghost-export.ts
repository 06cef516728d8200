import { crc32 } from 'node:zlib'
import { digestOf, stashHtml } from '@/lib/transfer/import/blog/post'
import { namesRestrictedAudience } from '@/lib/transfer/import/hiding/words'
import { oneLine } from '@/lib/transfer/import/html/plain-text'
import { requireRowsWithinLimit, type Source } from '@/lib/transfer/import/source'
import { notGhost, parseExport, type Row } from './parse-export'

/** What is kept of a post or page. */
export interface GhostPost {
  id: string
  /** Early versions of Ghost number their posts from 1, so only the uuid tells two sites' posts apart. */
  uuid: string
  title: string
  slug: string
  status: string
  visibility: string
  publishedAt: string
  updatedAt: string
  excerpt: string
  image: string
  /** The one author that early versions of Ghost give a post. */
  authorId: string
  html: () => string
  /** The post has content, but only in the editor's own format. */
  lacksHtml: boolean
  hasGatedBlock: boolean
  showsImages: boolean
  needsSiteUrl: boolean
  digest: string
  checksum: number
}

/** The ids that each post is linked to. */
export type Links = Map<string, { id: string; order: number }[]>

export interface GhostExport {
  posts: GhostPost[]
  /** `users` and `tags` are names by id. */
  users: Map<string, string>
  tags: Map<string, string>
  /** Internal tags such as `#hidden`, by which a site's routes leave posts out. */
  hidingTags: Map<string, string>
  postsAuthors: Links
  postsTags: Links
  emailOnly: Set<string>
  isPrivate: boolean
}

/** A block for members, which Ghost shows to visitors only if the block says so. */
const GATED_BLOCK = /<!--\s*kg-gated-block:begin(?! nonMember:true\b)/

const text = (value: unknown): string => (typeof value === 'string' || typeof value === 'number' ? String(value) : '')

/** MySQL and SQLite give 1, and a setting is a string. */
const isTrue = (value: unknown): boolean => value === true || /^(1|true)$/.test(text(value))

/**
 * Early versions of Ghost give milliseconds. Ten digits would be seconds, and are left to be refused rather than read
 * as 1970.
 */
function dateOf(value: unknown): string {
  return /^\d{12,13}$/.test(text(value)) ? new Date(Number(value)).toISOString() : text(value).trim()
}

export async function readGhostExport(source: Source): Promise<GhostExport> {
  const ghost: GhostExport = {
    posts: [],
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
    if (table === 'posts') requireRowsWithinLimit(ghost.posts.push(postOf(row)))
    if (table === 'users') ghost.users.set(text(row.id), name)
    if (table === 'tags' && row.visibility !== 'internal' && !name.startsWith('#')) ghost.tags.set(text(row.id), name)
    if (table === 'tags' && name.startsWith('#') && namesRestrictedAudience(name))
      ghost.hidingTags.set(text(row.id), name)
    if (table === 'posts_authors') link(ghost.postsAuthors, row, row.author_id)
    if (table === 'posts_tags') link(ghost.postsTags, row, row.tag_id)
    if (table === 'posts_meta' && isTrue(row.email_only)) ghost.emailOnly.add(text(row.post_id))
    if (table === 'settings' && /^is_?private$/i.test(text(row.key))) ghost.isPrivate = isTrue(row.value)
  })
  if (ghost.posts.length === 0) throw notGhost(source, 'is not a Ghost export, or is one that has no posts')
  return ghost
}

function link(links: Links, row: Row, id: unknown): void {
  const linked = links.get(text(row.post_id)) ?? []
  linked.push({ id: text(id), order: Number(row.sort_order) || 0 })
  links.set(text(row.post_id), linked)
}

function postOf(row: Row): GhostPost {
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
    html: stashHtml(html),
    lacksHtml: html.trim() === '' && hasContent(row),
    hasGatedBlock: GATED_BLOCK.test(html),
    showsImages: image !== '' || html.includes('<img'),
    // Early versions give their own files addresses that start with a slash.
    needsSiteUrl: /__GHOST_URL__|src="\/(?!\/)/.test(html) || /^(__GHOST_URL__|\/(?!\/))/.test(image),
    checksum: crc32(html),
    digest: digestOf([...Object.values(facts), html]),
  }
}

const SIGNS_OF_CONTENT = {
  /** Any node but those of an empty document. */
  lexical: /"type":\s*"(?!(?:root|paragraph|linebreak)")/,
  /** A run of text, an image section, or a card that has some value beside its own name. */
  mobiledoc: /\],\s*\d+,\s*"[^"]|\[2,\s*"|"(?!(?:version|ghostVersion|cardName)")\w+":\s*"[^"]/,
  markdown: /\S/,
  plaintext: /\S/,
}

/**
 * Whether a post has content in an editor's own format. Ghost stores no HTML for an empty post, and migration tools
 * leave it out of posts that are not.
 */
function hasContent(post: Row): boolean {
  return Object.entries(SIGNS_OF_CONTENT).some(([column, sign]) => {
    const value = post[column] ?? ''
    return sign.test(typeof value === 'string' ? value : JSON.stringify(value))
  })
}
