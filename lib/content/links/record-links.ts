import { lengthOf } from '@/lib/content/documents/content'
import type { Context } from '@/lib/identity/access/context'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { runTaskIfLong } from '@/lib/platform/threads/pool'
import { linksTask, type LinkingVersion } from './page-addresses'

/**
 * Notes the links of each new version that may lead to a page of its site. They are kept whatever their host, so that
 * they stay right when the public address changes or the workspace gets a built site.
 */
export async function recordLinks(tx: Queryable, ctx: Context, versions: LinkingVersion[]): Promise<void> {
  const site = { slug: ctx.workspace.slug, collections: ctx.collections }
  const characters = versions.reduce((sum, version) => sum + lengthOf(version), 0)
  const links = await runTaskIfLong(linksTask, ctx.workspace.id, { site, versions }, characters)
  if (links.length === 0) return
  await tx.$executeRaw`
    INSERT INTO page_links (version_id, address) SELECT * FROM jsonb_to_recordset(${jsonb(links)}) AS link(id uuid, address text)`
}
