import { findWorkspace, type Workspace } from '@/lib/identity/access/context'
import { hashSecret } from '@/lib/identity/accounts/secrets'
import type { Runtime } from '@/lib/platform/runtime'
import { makerMayShare, type ShareLink } from './share-link-view'

/** The version that a working share link shows. */
export interface SharedVersion {
  secret: string
  workspace: Workspace
  collection: string
  documentId: string
  versionId: string
  path: string
  expiresAt: Date
}

/** Why a share link does not work. An unknown secret is `ended` too, since nothing is kept of a revoked link. */
export type LinkFailure = 'expired' | 'ended'

type Row = Pick<ShareLink, 'workspaceId' | 'createdBy' | 'expiresAt' | 'versionId'> &
  Pick<SharedVersion, 'documentId' | 'path'> & { collectionId: string; expired: boolean }

export async function openShareLink({ db: { client } }: Runtime, secret: string): Promise<SharedVersion | LinkFailure> {
  const [link] = await client.$queryRaw<Row[]>`
    SELECT k.workspace_id AS "workspaceId", k.created_by AS "createdBy", k.expires_at AS "expiresAt",
      v.id AS "versionId", v.path, d.id AS "documentId", d.collection_id AS "collectionId",
      k.expires_at <= utc_now() AS expired
    FROM share_links k JOIN versions v ON v.id = k.version_id JOIN documents d ON d.id = v.document_id
    WHERE k.secret_hash = ${hashSecret(secret)}`
  if (!link) return 'ended'
  if (link.expired) return 'expired'

  const { workspaceId, documentId, versionId, path, expiresAt } = link
  const found = await findWorkspace(client, { id: workspaceId })
  const collection = found?.collections.find(({ id }) => id === link.collectionId)
  if (!found || !collection || !(await makerMayShare(client, link, collection))) return 'ended'
  return { secret, workspace: found.workspace, collection: collection.path, documentId, versionId, path, expiresAt }
}
