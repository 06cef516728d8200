import type { Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { PageFailures } from '@/lib/publishing/deployments/fail-pages'
import { addNote } from '@/lib/publishing/deployments/transitions'
import type { Build } from './builds'
import type { SiteContext } from './site-state'
import type { Written } from './write-pages'

function inTheWay(file: string): string {
  return `The site's repository already has ${file}, which Presstime did not write. Delete that, or change the path.`
}

/** Those of a build's own pages that could not be written, each with the file in its way. */
export function failuresOf({ targetIds }: Build, blocked: Written['blocked']): PageFailures {
  const own = [...blocked].filter(([id]) => targetIds.includes(id))
  return {
    reasons: new Map(own.map(([id, file]) => [id, inTheWay(file)])),
    othersGoAhead: own.length < targetIds.length,
  }
}

/** Says, on each of a build's deployments, that its commit lacks pages which are live. */
export async function reportBlocked(
  tx: Queryable,
  ctx: SiteContext,
  build: Build,
  blocked: Written['blocked'],
): Promise<void> {
  const [file] = blocked.values()
  if (file === undefined) return
  log.warn({ workspace: ctx.workspace.slug, buildId: build.id, pages: blocked.size, file }, 'live pages not written')
  await addNote(tx, build, `${blocked.size} of the live pages could not be written. ${inTheWay(file)}`)
}
