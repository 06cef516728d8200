import { jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'

interface Claim {
  collectionId: string
  documentId: string
  path: string
}

/**
 * Gives each path to its document, unless a current, live or scheduled version of another document still uses it. A claim is
 * given up only when someone else asks for it, so publishing never has to touch a claim.
 */
export async function claimPaths(tx: Queryable, claims: Claim[]): Promise<void> {
  requireDistinct(claims)
  const wanted = sql`jsonb_to_recordset(${jsonb(claims)}) AS wanted("collectionId" uuid, "documentId" uuid, path text)`

  // The update changes nothing. It locks the claim, so that its holder cannot start to use it again during the check.
  const holders = await tx.$queryRaw<Claim[]>`
    INSERT INTO path_claims (collection_id, document_id, path) SELECT * FROM ${wanted} ORDER BY 1, 3
    ON CONFLICT (collection_id, path) DO UPDATE SET document_id = path_claims.document_id
    RETURNING collection_id AS "collectionId", document_id AS "documentId", path`
  const own = new Set(claims.map(({ documentId, path }) => `${documentId} ${path}`))
  const others = holders.filter(({ documentId, path }) => !own.has(`${documentId} ${path}`))
  if (others.length === 0) return

  const [taken] = await tx.$queryRaw<{ path: string }[]>`
    SELECT path FROM jsonb_to_recordset(${jsonb(others)}) AS holder("documentId" uuid, path text)
    WHERE ${usesPath(sql`holder."documentId"`, sql`holder.path`)} LIMIT 1`
  if (taken) {
    throw new Refusal('CONFLICT', `Another document in this collection uses the path "${taken.path}". Choose another.`)
  }
  await tx.$executeRaw`
    UPDATE path_claims SET document_id = wanted."documentId" FROM ${wanted}
    WHERE collection_id = wanted."collectionId" AND path_claims.path = wanted.path`
}

/** Whether a document's current, live or scheduled version has a path. */
export function usesPath(documentId: Sql, path: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM versions used WHERE used.document_id = ${documentId} AND used.path = ${path} AND (
      EXISTS (SELECT FROM documents WHERE current_version_id = used.id)
      OR EXISTS (SELECT FROM live_pages WHERE document_id = used.document_id AND version_id = used.id)
      OR EXISTS (SELECT FROM schedules WHERE version_id = used.id)))`
}

function requireDistinct(claims: Claim[]): void {
  const seen = new Set<string>()
  for (const { collectionId, path } of claims) {
    const key = `${collectionId} ${path}`
    if (seen.has(key)) throw new Refusal('CONFLICT', `Two of these documents have the path "${path}". Change one.`)
    seen.add(key)
  }
}
