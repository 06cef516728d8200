import { parseQuery } from '@/lib/api/rest/read-input'
import { IMAGE_ROOT } from '@/lib/content/images/image-address'
import type { Address } from '@/lib/reading/answers/answer-cache'
import { CONTENT_ROOT, contentAddress } from './content-address'
import { publicImageAddress } from './image-address'
import { siteAddress } from './site-address'

const SITE_ROOT = '/site'

/** An empty segment, a dot segment or a backslash. Next.js redirects or tidies such a path first. */
const UNTIDY = /\/\/|\/$|\\|\/(\.|%2e){1,2}(\/|$)/i

/** What a reader asks for with a path and query, if it is a public address. The path must be decodable. */
export function addressAt(target: string): Address | undefined {
  const queryAt = target.indexOf('?')
  const path = queryAt < 0 ? target : target.slice(0, queryAt)
  const root = [IMAGE_ROOT, SITE_ROOT, CONTENT_ROOT].find((each) => path.startsWith(`${each}/`))
  if (!root || UNTIDY.test(path)) return undefined

  const [first = '', ...rest] = path
    .slice(root.length + 1)
    .split('/')
    .map(decodeURIComponent)
  if (root === IMAGE_ROOT) return rest.length === 0 ? publicImageAddress(first) : undefined
  const query = queryAt < 0 ? {} : parseQuery(target.slice(queryAt))
  return (root === SITE_ROOT ? siteAddress : contentAddress)({ path, slug: first, segments: rest, query })
}
