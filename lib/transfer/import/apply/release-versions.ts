import { v5 as uuidOf } from 'uuid'
import { z } from 'zod'
import { toContent, type Content } from '@/lib/content/documents/content'
import { pathSchema } from '@/lib/content/documents/content-schema'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { contentColumns } from '@/lib/content/documents/document-view'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { verbToMove, type Status } from '@/lib/content/documents/status'
import { unknownImage } from '@/lib/content/images/record-image-uses'
import { isSameContent } from '@/lib/editing/documents/add-version'
import { may, requireMay } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import type { ReleaseVersion } from '@/lib/transfer/import/entry'
import type { ImageStore } from './image-store'
import { readText } from './load-text'
import type { ImportRun } from './row'

/** What one of an export's versions is in this workspace. */
export interface LocalVersion {
  id: string
  documentId: string
  /** Present until the version has been written. */
  unsaved?: { content: Content; title: string; status: Status; sourceId: string | null; imageIds: string[] }
}

/** What an export's documents and versions have become here, by their ids in the export. A text stands for a refusal. */
export interface Imported {
  documents: Map<string, DocumentState>
  versions: Map<string, LocalVersion | string>
  images: ImageStore
}

export interface WantedVersion {
  /** Its id in the export. */
  id: string
  version: ReleaseVersion
  document: DocumentState
}

/**
 * Reads versions that only releases use into `imported`. One is here already if the export came from here, or has been
 * imported before: its id is made from its text.
 */
export async function loadReleaseVersions(run: ImportRun, imported: Imported, wanted: WantedVersion[]): Promise<void> {
  const loaded: (WantedVersion & Required<Pick<LocalVersion, 'unsaved'>> & { localId: string })[] = []
  for (const each of wanted) {
    if (imported.versions.has(each.id)) continue
    try {
      const { localId, unsaved } = await loadVersion(run, imported.images, each)
      imported.versions.set(each.id, { id: localId, documentId: each.document.id, unsaved })
      loaded.push({ ...each, localId, unsaved })
    } catch (error) {
      if (!isRefusal(error)) throw error
      imported.versions.set(each.id, error.sentence)
    }
  }
  if (loaded.length === 0) return

  const ids = loaded.flatMap(({ id, localId }) => [id, localId]).filter(isUuid)
  const rows = await run.ctx.db.client.$queryRaw<(Content & { id: string; documentId: string })[]>`
    SELECT v.id, v.document_id AS "documentId", v.path, ${contentColumns('v')} FROM versions v WHERE v.id = ANY(${uuids(ids)})`
  const stored = new Map(rows.map((row) => [row.id, row]))
  for (const { id, localId, document, unsaved } of loaded) {
    const own = stored.get(id)
    const isOwn = own?.documentId === document.id && isSameContent(own, unsaved.content)
    if (isOwn || stored.has(localId)) imported.versions.set(id, { id: isOwn ? id : localId, documentId: document.id })
  }
}

async function loadVersion(
  { ctx }: ImportRun,
  images: ImageStore,
  { id, version, document }: WantedVersion,
): Promise<{ localId: string; unsaved: NonNullable<LocalVersion['unsaved']> }> {
  const { collection } = document
  requireMay(ctx, 'update', collection)
  const path = parseInput(z.object({ path: pathSchema }), version).path
  const { text, textDigest, imageIds } = await readText(ctx, { ...version, path }, collection, images)
  const content = toContent({ ...text, path })
  requireKnownLocales(ctx, content, [])
  const [missing] = await images.findUnknown(imageIds)
  if (missing) throw unknownImage(missing)

  const { status = 'draft' } = version
  const mayMove = may(ctx, verbToMove(status, { isLive: false }), collection)
  return {
    localId: uuidOf(`${id} ${textDigest}`, document.id),
    unsaved: {
      content,
      title: version.title,
      status: mayMove ? status : 'draft',
      sourceId: text.sourceId ?? null,
      imageIds,
    },
  }
}
