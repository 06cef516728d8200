import { jsonb, type Queryable } from '@/lib/platform/db/sql'

/** Pages per collection id. */
export type PageCounts = Record<string, number>

export function addCounts(total: PageCounts, more: PageCounts): void {
  for (const [id, pages] of Object.entries(more)) total[id] = (total[id] ?? 0) + pages
}

export function countPages(counts: PageCounts): number {
  return Object.values(counts).reduce((sum, pages) => sum + pages, 0)
}

export async function setPageCounts(tx: Queryable, deploymentId: string, counts: PageCounts): Promise<void> {
  await tx.$executeRaw`
    WITH counted AS (SELECT key::uuid AS collection_id, value::int AS pages FROM jsonb_each_text(${jsonb(counts)})),
    dropped AS (
      DELETE FROM deployment_counts
      WHERE deployment_id = ${deploymentId}::uuid AND collection_id NOT IN (SELECT collection_id FROM counted)
    )
    INSERT INTO deployment_counts (deployment_id, collection_id, pages) SELECT ${deploymentId}::uuid, * FROM counted
    ON CONFLICT (deployment_id, collection_id) DO UPDATE SET pages = excluded.pages`
}
