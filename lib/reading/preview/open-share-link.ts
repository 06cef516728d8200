import { findWorkspace, type Workspace } from '@/lib/identity/access/context'
import { hashSecret } from '@/lib/identity/accounts/secrets'
import type { Runtime } from '@/lib/platform/runtime'
import { maySharePart, whyNotShare } from './may-share'
import { readMaker, type ShareLink } from './share-link-view'

interface WorkingLink {
  secret: string
  workspace: Workspace
  expiresAt: Date
}

/** The version that a working share link shows. */
export interface SharedVersion extends WorkingLink {
  kind: 'version'
  collection: string
  documentId: string
  versionId: string
  path: string
}

/** The release that a working share link shows. */
export interface SharedRelease extends WorkingLink {
  kind: 'release'
  releaseId: string
  name: string
  isOut: boolean
  /** The collections that the link's maker may share now. The release's items in any other are left out. */
  collectionIds: string[]
}

/** Why a share link does not work. An unknown secret is `ended` too, since nothing is kept of a revoked link. */
export type LinkFailure = 'expired' | 'ended'

interface Row extends Pick<ShareLink, 'workspaceId' | 'createdBy' | 'expiresAt'> {
  expired: boolean
  version: (Pick<SharedVersion, 'documentId' | 'versionId' | 'path'> & { collectionId: string }) | null
  release: (Pick<SharedRelease, 'releaseId' | 'name' | 'isOut'> & { itemCollectionIds: string[] }) | null
}

export async function openShareLink(
  { db: { client } }: Runtime,
  secret: string,
): Promise<SharedVersion | SharedRelease | LinkFailure> {
  const [link] = await client.$queryRaw<Row[]>`
    SELECT k.workspace_id AS "workspaceId", k.created_by AS "createdBy", k.expires_at AS "expiresAt",
      k.expires_at <= utc_now() AS expired,
      (SELECT json_build_object('versionId', v.id, 'path', v.path, 'documentId', d.id, 'collectionId', d.collection_id)
        FROM versions v JOIN documents d ON d.id = v.document_id WHERE v.id = k.version_id) AS version,
      (SELECT json_build_object('releaseId', r.id, 'name', r.name, 'isOut', r.deployment_id IS NOT NULL,
        'itemCollectionIds', release_collections(r.id)) FROM releases r WHERE r.id = k.release_id) AS release
    FROM share_links k WHERE k.secret_hash = ${hashSecret(secret)}`
  if (!link) return 'ended'
  if (link.expired) return 'expired'
  const found = await findWorkspace(client, { id: link.workspaceId })
  if (!found) return 'ended'

  const { version, release, expiresAt } = link
  const working = { secret, workspace: found.workspace, expiresAt }
  const maker = await readMaker(client, link)
  const shareable = found.collections.filter((collection) => whyNotShare(maker, collection) === null)
  if (release && maySharePart(maker, found.collections, release.itemCollectionIds)) {
    const { releaseId, name, isOut } = release
    return { ...working, kind: 'release', releaseId, name, isOut, collectionIds: shareable.map(({ id }) => id) }
  }
  const collection = shareable.find(({ id }) => id === version?.collectionId)
  return version && collection ? { ...working, ...version, kind: 'version', collection: collection.path } : 'ended'
}
