import { pathSchema } from '@/lib/content/documents/content-schema'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { LIMITS } from '@/lib/platform/limits'
import { quoted } from '@/lib/platform/words'
import type { Post } from './post'

export interface Placing {
  path: string
  /** Before any number is added. */
  ownPath?: string
  defaults: string[]
}

/** Leaves room for a number. */
const LONGEST = LIMITS.pathLength - 10

/** A distinct path for each post that is not in the trash. */
export async function placePosts(posts: Post[]): Promise<Map<Post, Placing>> {
  const placings = new Map<Post, Placing>()
  for (const post of posts) {
    placings.set(post, ownPlacing(post))
    await yieldToEventLoop()
  }
  nest(placings)

  const taken = new Set<string>()
  const displaced: Placing[] = []
  for (const [post, placing] of [...placings].sort(([first], [second]) => claimOf(second) - claimOf(first))) {
    placing.ownPath = placing.path
    if (post.isTrashed) continue
    if (taken.has(placing.path)) displaced.push(placing)
    taken.add(placing.path)
  }

  const lastNumbers = new Map<string, number>()
  for (const placing of displaced) {
    const wanted = placing.path
    let number = lastNumbers.get(wanted) ?? 1
    while (taken.has(placing.path)) placing.path = `${wanted}-${++number}`
    lastNumbers.set(wanted, number)
    taken.add(placing.path)
    placing.defaults.push(numberedFrom(wanted))
  }
  return placings
}

export const numberedFrom = (path: string): string => `Path numbered, as another page has ${quoted(path)}`

/** An address that readers already know comes first. */
function claimOf({ slug, fate }: Post): number {
  return (slug ? 3 : 0) + (fate.to === 'published' ? 2 : fate.to === 'scheduled' ? 1 : 0)
}

function ownPlacing({ slug, title }: Post): Placing {
  const decoded = decode(slug).normalize('NFC')
  if (decoded.length <= LONGEST && pathSchema.safeParse(decoded).success) return { path: decoded, defaults: [] }
  const mended = suggestPath(decoded)
  if (mended) return { path: mended, defaults: ['Path mended from the slug'] }
  return { path: suggestPath(title) || 'untitled', defaults: ['Path from the title'] }
}

/** WordPress percent-encodes a slug and cuts it at 200 characters, at times in the middle of a letter. */
function decode(slug: string): string {
  return slug
    .slice(0, 9 * LIMITS.pathLength)
    .replace(/(?<=%[\da-f]{2})%[\da-f]?$/i, '')
    .replace(/(%[\da-f]{2})+/gi, (run) =>
      Buffer.from(run.replaceAll('%', ''), 'hex').toString().replaceAll('\ufffd', ''),
    )
}

/** Puts each page under its parent. A loop of parents is cut where it is first met. */
function nest(placings: Map<Post, Placing>): void {
  const seen = new Set<Post>()
  for (const post of placings.keys()) {
    const line: Placing[] = []
    let ancestor: Post | undefined = post
    for (
      let placing;
      ancestor && !seen.has(ancestor) && (placing = placings.get(ancestor));
      ancestor = ancestor.parent
    ) {
      seen.add(ancestor)
      line.push(placing)
    }
    let above = ancestor && placings.get(ancestor)
    if (above && line.includes(above)) above = undefined
    for (const placing of line.reverse()) {
      const path = above ? `${above.path}/${placing.path}` : placing.path
      if (path.length <= LONGEST) placing.path = path
      else placing.defaults.push('Path without its parents, which make it too long')
      above = placing
    }
  }
}
