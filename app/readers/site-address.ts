import { HTML_HEADERS } from '@/app/site/headers'
import { lookUp } from '@/app/site/look-up'
import { errorPage } from '@/app/site/respond-with-page'
import { layout } from '@/components/site/layout'
import type { Resource } from '@/lib/reading/answers/answer'
import type { Address } from '@/lib/reading/answers/answer-cache'
import type { HostedSite } from '@/lib/reading/site/hosted-site'
import { withOnly, type Target } from './target'

/** An address on the hosted site. */
export function siteAddress(target: Target): Address {
  const { key, query } = withOnly(['locale', 'cursor', 'part'], target)
  return { key, workspace: target.slug, find: (site) => find(site, target.segments, query), explain: errorPage }
}

async function find(site: HostedSite, segments: string[], query: Record<string, string>): Promise<Resource> {
  const found = await lookUp(site, segments, query)
  if (found.kind === 'moved') {
    // Without `no-store` a browser would keep the redirect for good, and loop once the page moved back.
    const headers = { 'Cache-Control': 'no-store', Location: found.link }
    return { status: 301, headers, inputs: null, render: () => Promise.resolve('') }
  }
  const inputs = [site.origin, site.workspace, found.inputs]
  if (found.kind === 'file') return { headers: { 'Content-Type': found.type }, inputs, render: found.write }
  return { headers: HTML_HEADERS, inputs, render: async () => layout(site, await found.draw()) }
}
