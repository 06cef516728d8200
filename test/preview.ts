import { expect } from 'vitest'
import { servePreview } from '@/app/preview/serve-preview'
import type { Context } from '@/lib/identity/access/context'

/** What a member's browser in London gets. The route adds only the sign-in, which e2e/preview.spec.ts covers. */
export function visit(ctx: Context, address: string): Promise<Response> {
  const request = new Request(new URL(address, ctx.settings.url))
  const segments = new URL(request.url).pathname.split('/').slice(3).map(decodeURIComponent)
  return servePreview(ctx, segments, request, 'Europe/London')
}

export const PRIVATE = {
  'cache-control': expect.stringContaining('no-store'),
  'x-robots-tag': expect.stringContaining('noindex'),
  'referrer-policy': 'no-referrer',
}

export const headersOf = ({ headers }: Response) => Object.fromEntries(headers)

/** The values of an attribute, wherever it is in some HTML. */
export function attributes(html: string, name: string): string[] {
  return [...html.matchAll(new RegExp(` ${name}="([^"]*)"`, 'g'))].map(([, value]) => value!.replaceAll('&amp;', '&'))
}

/** What a page says, on one line. */
export const wordsOf = (html: string) => html.replace(/<select[^]*<\/select>|<[^>]*>/g, '').replace(/\s+/g, ' ')
