import { expect } from 'vitest'
import { servePreview } from '@/app/preview/serve-preview'
import { GET as getSharedImage } from '@/app/share/[secret]/images/[id]/route'
import { GET as getShared } from '@/app/share/[secret]/route'
import { GET as getSharedSite } from '@/app/share/[secret]/site/[[...path]]/route'
import type { Context } from '@/lib/identity/access/context'

/** What a member's browser in London gets. The route adds only the sign-in, which e2e/preview.spec.ts covers. */
export function visit(ctx: Context, address: string): Promise<Response> {
  const request = new Request(new URL(address, ctx.settings.url))
  const segments = new URL(request.url).pathname.split('/').slice(3).map(decodeURIComponent)
  return servePreview(ctx, segments, request, 'Europe/London')
}

/** What someone with no account gets at a share link, or below it. */
export function visitShared(address: string): Promise<Response> {
  const request = new Request(new URL(address, 'http://localhost'))
  const [, , secret = '', part, ...path] = new URL(request.url).pathname.split('/').map(decodeURIComponent)
  const route = part === 'images' ? getSharedImage : part === 'site' ? getSharedSite : getShared
  return route(request, { params: Promise.resolve({ secret, path, id: path[0] ?? '' }) })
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
