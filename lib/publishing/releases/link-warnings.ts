import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { queryOne, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { capitalized, plural, quoted } from '@/lib/platform/words'
import type { FoundRelease } from './find-release'
import { brokenLinks, remainingLinks } from './link-problems'

export const LINK_CODES = ['broken_link', 'still_linked'] as const

/** How many pages a warning names. */
const NAMED = 3

/** How many linking pages are looked for, in the hope of some that the actor may see. */
const SOUGHT = 10

interface BrokenLink {
  place: string
  title: string | null
  moves: boolean | null
}

export interface LinkWarning {
  documentId: string
  code: (typeof LINK_CODES)[number]
  message: string
}

/** The warnings about links for some items of one release. */
export async function readLinkWarnings(
  db: Queryable,
  ctx: Context,
  release: FoundRelease,
  items: Fragment,
): Promise<LinkWarning[]> {
  const { broken, linkers } = await queryOne<{
    broken: Record<string, BrokenLink[]>
    linkers: Record<string, (string | null)[]>
  }>(
    db,
    sql`
      SELECT (SELECT coalesce(json_object_agg(document_id, links), '{}') FROM (
          SELECT document_id, json_agg(json_build_object('place', place, 'title', title, 'moves', moves) ORDER BY place) AS links
          FROM (SELECT DISTINCT * FROM ${brokenLinks(ctx, release, items)} link) link GROUP BY 1) item) AS broken,
        (SELECT coalesce(json_object_agg(document_id, pages), '{}') FROM (
          SELECT document_id, json_agg(title ORDER BY title) AS pages
          FROM (SELECT DISTINCT * FROM ${remainingLinks(ctx, release, items, SOUGHT)} link) link GROUP BY 1) item) AS linkers`,
  )
  const seesAll = release.seesTime && ctx.collections.every((collection) => may(ctx, 'publish', collection))
  const warn = (code: LinkWarning['code'], documentId: string, sentences: string): LinkWarning => ({
    documentId,
    code,
    message: seesAll ? sentences : `${sentences} Schedules that you may not see are not counted.`,
  })
  return [
    ...Object.entries(broken).map(([id, links]) => warn('broken_link', id, describeBroken(links))),
    ...Object.entries(linkers).map(([id, titles]) => warn('still_linked', id, describeLinkers(titles))),
  ]
}

/** A page that the actor may not read is named by its address, which the item's own text has, like one that does not exist. */
function describeBroken(links: BrokenLink[]): string {
  const names = (moved: boolean): string[] =>
    links.filter(({ moves }) => Boolean(moves) === moved).map(({ title, place }) => quoted(title ?? place))
  const sentence = (named: string[], what: string): string | false =>
    named.length > 0 &&
    `It links to ${inWords(named, named.length > NAMED && plural(named.length - NAMED, 'other page'))}${what}.`
  return [
    sentence(names(false), ', which will not be live then'),
    sentence(names(true), ' at a path that this release changes'),
  ]
    .filter(Boolean)
    .join(' ')
}

function describeLinkers(titles: (string | null)[]): string {
  const named = titles.filter((title) => title !== null).map(quoted)
  const unnamed = titles.length - Math.min(named.length, NAMED)
  const others = unnamed > 0 && (unnamed === 1 ? 'another page' : 'other pages')
  return `${capitalized(inWords(named, others))} will still link to this page then.`
}

/** `“A”, “B” and other pages` */
function inWords(names: string[], others: string | false): string {
  return new Intl.ListFormat('en-GB').format([...names.slice(0, NAMED), ...(others ? [others] : [])])
}
