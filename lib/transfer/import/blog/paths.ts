import { pathSchema } from '@/lib/content/documents/content-schema'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { LIMITS } from '@/lib/platform/limits'
import { quoted } from '@/lib/platform/words'
import type { Post } from './post'

interface PostPath {
  path: string
  /** The path before any number is added. */
  ownPath?: string
  defaults: string[]
}

/** The longest path that leaves room for a number. */
const LONGEST = LIMITS.pathLength - 10

/** A distinct path for each post that is not in the trash. */
export async function assignPaths(posts: Post[]): Promise<Map<Post, PostPath>> {
  const paths = new Map<Post, PostPath>()
  for (const post of posts) {
    paths.set(post, ownPathOf(post))
    await yieldToEventLoop()
  }
  nestUnderParents(paths)

  const taken = new Set<string>()
  const displaced: PostPath[] = []
  for (const [post, assigned] of [...paths].sort(([first], [second]) => priorityOf(second) - priorityOf(first))) {
    assigned.ownPath = assigned.path
    if (post.isTrashed) continue
    if (taken.has(assigned.path)) displaced.push(assigned)
    taken.add(assigned.path)
  }

  const numberPath = pathNumberer(taken)
  for (const assigned of displaced) {
    assigned.defaults.push(numberedFrom(assigned.path))
    assigned.path = numberPath(assigned.path)
  }
  return paths
}

/** Gives a function that adds the lowest free number to a path, from 2, and counts the result as taken. */
export function pathNumberer(taken: Set<string>): (path: string) => string {
  const lastNumbers = new Map<string, number>()
  return (path) => {
    let number = (lastNumbers.get(path) ?? 1) + 1
    while (taken.has(`${path}-${number}`)) number += 1
    lastNumbers.set(path, number)
    taken.add(`${path}-${number}`)
    return `${path}-${number}`
  }
}

export const numberedFrom = (path: string): string => `Path numbered, as another page has ${quoted(path)}`

/** Which of two posts keeps a path that both want: the one whose address readers already know. */
function priorityOf({ slug, intent }: Post): number {
  return (slug ? 3 : 0) + (intent.to === 'published' ? 2 : intent.to === 'scheduled' ? 1 : 0)
}

function ownPathOf({ slug, title }: Post): PostPath {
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
function nestUnderParents(paths: Map<Post, PostPath>): void {
  const seen = new Set<Post>()
  for (const post of paths.keys()) {
    const line: PostPath[] = []
    let ancestor: Post | undefined = post
    for (
      let assigned;
      ancestor && !seen.has(ancestor) && (assigned = paths.get(ancestor));
      ancestor = ancestor.parent
    ) {
      seen.add(ancestor)
      line.push(assigned)
    }
    let above = ancestor && paths.get(ancestor)
    if (above && line.includes(above)) above = undefined
    for (const assigned of line.reverse()) {
      const path = above ? `${above.path}/${assigned.path}` : assigned.path
      if (path.length <= LONGEST) assigned.path = path
      else assigned.defaults.push('Path without its parents, which make it too long')
      above = assigned
    }
  }
}
