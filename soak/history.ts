import { withConnection } from '@/lib/platform/db/connection'
import type { History } from './record'

/** Reads the tables themselves, so that no code under test stands between them and the checks. */
export function readHistory(databaseUrl: string): Promise<History> {
  return withConnection(databaseUrl, async (client) => {
    const rows = async <Row>(query: string): Promise<Row[]> => (await client.query(query)).rows as Row[]
    const armed = await rows<{ id: string }>(
      `SELECT document_id AS id FROM schedules WHERE state = 'armed' AND release_id IS NULL`,
    )
    return {
      versions: await rows(`
        SELECT document_id AS "documentId", id AS "versionId", number, l.title || E'\\n' || body AS text
        FROM versions JOIN version_locales l ON version_id = id`),
      audit: await rows(`
        SELECT slug AS workspace, action, (extract(epoch FROM at) * 1000)::float8 AS at, document_id AS "documentId",
          details->>'versionId' AS "versionId", details->>'deploymentId' AS "deploymentId"
        FROM audit_events e JOIN workspaces w ON w.id = workspace_id ORDER BY e.id`),
      live: await rows(`SELECT document_id AS "documentId", version_id AS "versionId" FROM live_pages`),
      armed: armed.map(({ id }) => id),
      released: await rows(`
        SELECT details->>'releaseId' AS "releaseId", details->>'deploymentId' AS "deploymentId", document_id AS "documentId",
          details->>'versionId' AS "versionId", details->>'previousVersionId' AS "previousVersionId",
          (extract(epoch FROM at) * 1000)::float8 AS at
        FROM audit_events WHERE action = 'document.published' AND details ? 'releaseId'`),
      commits: await rows(`
        SELECT details->>'versionId' AS "versionId", late_ms AS "lateMs"
        FROM audit_events JOIN deployments d ON d.id::text = details->>'deploymentId' WHERE action = 'document.published'`),
    }
  })
}
