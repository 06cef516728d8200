import { OUTSIDE_SITE_HEADERS, SAME_ORIGIN_REFERRER } from '@/app/common-headers.mjs'
import { fail } from '@/lib/api/rest/respond'
import { failureOf } from '@/lib/platform/failure'
import type { Page } from '@/lib/platform/paging'
import { parseInput } from '@/lib/platform/parse'
import type { Resource } from '@/lib/reading/answers/answer'
import type { Address } from '@/lib/reading/answers/answer-cache'
import { findPageRef, type PageAddress } from '@/lib/reading/site/find-page'
import { nothingPublished, type HostedSite } from '@/lib/reading/site/hosted-site'
import { listPageRefs, listPagesSchema } from '@/lib/reading/site/list-pages'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import type { PageRef } from '@/lib/reading/site/page-refs'
import { readPage, readPages } from '@/lib/reading/site/read-pages'
import { withOnly, type Target } from './target'

export const CONTENT_ROOT = '/api/v1/content'

/** Any origin may read: these addresses take no credentials and show only what is public. */
const CORS = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': 'ETag' }

const HEADERS = { ...CORS, ...OUTSIDE_SITE_HEADERS, ...SAME_ORIGIN_REFERRER, 'Content-Type': 'application/json' }

/** A list or a page of the content API. */
export function contentAddress(target: Target): Address | undefined {
  const [collection, ...rest] = target.segments
  if (collection === undefined) return undefined
  const { key, query } = withOnly(['locale', 'cursor', 'limit'], target)
  const find = (site: HostedSite): Promise<Resource> =>
    rest.length === 0
      ? findList(site, collection, query)
      : findItem(site, { collection, path: rest.join('/'), ...parseInput(localeQuerySchema, query) })
  return { key, workspace: target.slug, find, explain }
}

export function preflight(): Response {
  // The wildcard does not cover Authorization, which some clients send with every call.
  const allowed = { 'Access-Control-Allow-Headers': '*, Authorization', 'Access-Control-Max-Age': '86400' }
  return new Response(null, { status: 204, headers: { ...CORS, ...allowed } })
}

function explain(error: unknown): Response {
  const response = fail(failureOf(error))
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value)
  return response
}

async function findItem(site: HostedSite, address: PageAddress): Promise<Resource> {
  const { locale } = address
  const ref = await findPageRef(site, address, locale)
  if (!ref) throw nothingPublished()
  return {
    headers: HEADERS,
    inputs: [site.workspace.locales, ref, locale],
    render: async () => JSON.stringify(await readPage(site, ref, locale)),
  }
}

async function findList(site: HostedSite, collection: string, query: Record<string, string>): Promise<Resource> {
  const asked = parseInput(listPagesSchema, query)
  const list = await listPageRefs(site, collection, asked)
  return {
    headers: HEADERS,
    inputs: [site.workspace.locales, list, asked.locale],
    render: () => listAsJson(site, list, asked.locale),
  }
}

/** The pages are read as they are consumed, since together they may be 500 MB of Markdown. */
async function* listAsJson(site: HostedSite, list: Page<PageRef>, locale: string | undefined): AsyncGenerator<string> {
  let separator = ''
  yield '{"items":['
  for await (const item of readPages(site, list.items, locale)) {
    yield separator + JSON.stringify(item)
    separator = ','
  }
  yield `],"total":${list.total},"nextCursor":${JSON.stringify(list.nextCursor)}}`
}
