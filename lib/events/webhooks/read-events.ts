import { auditColumns, type AuditView } from '@/lib/identity/audit/list-audit'
import { fragment, iso, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { pageChange } from '@/lib/publishing/deployments/deployment-sql'

export interface EventPage {
  documentId: string
  collection: string
  path: string
  /** Where an updated page was before, if it has moved. */
  previousPath: string | null
  title: string
  change: 'added' | 'updated' | 'removed'
}

/** An audit row, with what a receiver would otherwise have to ask for. */
export interface EventDetails extends AuditView {
  workspace: { slug: string; timeZone: string }
  /** The collections' paths, without any that has been deleted since. */
  collections: string[]
  path: string | null
  previousPath: string | null
  /** The present name of the release that the event is about. Null if there is none, or it has been deleted. */
  releaseName: string | null
  /** Only for `deployment.live` and `release.live`. */
  deployment: { liveAt: string; commit: string | null; pageCount: number; pages: EventPage[] } | null
}

const pathOf = (versionId: Sql): Sql => sql`(SELECT path FROM versions WHERE id = (${versionId})::uuid)`

const firstPagesJson = fragment(
  (d) => sql`
  SELECT coalesce(json_agg(page), '[]') FROM (
    SELECT document_id AS "documentId", (SELECT path FROM collections WHERE id = collection_id) AS collection, path,
      nullif(${pathOf(sql`previous_version_id`)}, p.path) AS "previousPath", title, ${pageChange('p')} AS change
    FROM deployment_pages p WHERE deployment_id = ${d}.id ORDER BY document_id LIMIT ${LIMITS.eventPages}
  ) page`,
)

export function readEvents(db: Queryable, ids: string[]): Promise<EventDetails[]> {
  return db.$queryRaw`
    SELECT ${auditColumns('e')},
      (SELECT json_build_object('slug', slug, 'timeZone', time_zone) FROM workspaces WHERE id = e.workspace_id) AS workspace,
      ARRAY(SELECT path FROM collections WHERE id = ANY(collection_ids) ORDER BY path) AS collections,
      coalesce(details->>'path', ${pathOf(sql`details->>'versionId'`)}) AS path,
      nullif(${pathOf(sql`details->>'previousVersionId'`)}, details->>'path') AS "previousPath",
      (SELECT name FROM releases WHERE id = (details->>'releaseId')::uuid) AS "releaseName",
      (SELECT json_build_object('liveAt', ${iso(sql`live_at`)}, 'commit', commit, 'pages', (${firstPagesJson('d')}),
          'pageCount', (SELECT coalesce(sum(pages), 0) FROM deployment_counts WHERE deployment_id = d.id))
        FROM deployments d WHERE action IN ('deployment.live', 'release.live') AND d.id = (details->>'deploymentId')::uuid) AS deployment
    FROM audit_events e WHERE e.id = ANY(${ids}::bigint[])`
}
