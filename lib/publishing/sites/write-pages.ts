import { posix } from 'node:path'
import type { TreeEntry } from 'isomorphic-git'
import pMap from 'p-map'
import { contentColumns } from '@/lib/content/documents/document-view'
import { commentedImages } from '@/lib/content/images/commented-images'
import { imageAddress } from '@/lib/content/images/image-address'
import { readImage } from '@/lib/content/images/read-image'
import { batches } from '@/lib/platform/batches'
import { uuids } from '@/lib/platform/db/sql'
import { BuiltSiteError } from './driver'
import { listTree, writeBlob, type Changes, type GitStore } from './git/trees'
import { emptyManifest, FILES_EDITION, findManifest, manifestPath, manifestText, type Manifest } from './manifest'
import { pageFiles, type PageToWrite } from './page-files'
import { scrubImage, scrubPage } from './scrub-files'
import { layoutKey, layoutOf, type BuiltSiteContext, type PageEntry } from './site-state'

/** A page may have a megabyte of text, so few are read at once. */
const PAGES_AT_ONCE = 100
const WRITES_AT_ONCE = 8

export interface WrittenPages {
  changes: Changes
  /** For each version that was left out, the file in its way, which Presstime did not write. */
  blocked: Map<string, string>
}

interface Target {
  store: GitStore
  /** The commit to change, or null in an empty repository. */
  base: string | null
  preparedAt: Date
}

type Row = Omit<PageToWrite, keyof PageEntry> & { versionId: string; images: { id: string; type: string }[] }

/** The changes that make a commit hold exactly these pages. Only those that differ from its manifest are read. */
export async function writePages(
  ctx: BuiltSiteContext,
  { store, base, preparedAt }: Target,
  entries: PageEntry[],
): Promise<WrittenPages> {
  const layout = layoutOf(ctx)
  const tree = await listTree(store, base)
  const path = manifestPath(layout.contentDir, ctx.workspace.slug)
  const { manifest: before, path: formerPath } = await findManifest(store, tree, path, ctx.workspace.id)
  const ours = filesIn(before).add(path).add(formerPath)
  const misplaced = obstacleTo(path, tree, ours)
  if (misplaced) throw new BuiltSiteError(`${misplaced} is not a folder in the site's repository. Check contentDir.`)

  const after: Manifest = { ...emptyManifest(ctx.workspace.id), layout: layoutKey(layout) }
  const isOutdated = before.edition < FILES_EDITION
  const unchanged = new Set<string>()
  const changed = entries.filter(({ documentId, versionId, publishedAt }) => {
    const page = before.layout === after.layout ? before.pages[documentId] : undefined
    const isSame =
      page?.versionId === versionId && page.publishedAt === publishedAt && page.files.every((file) => tree.has(file))
    if (isSame) unchanged.add(documentId)
    if (isSame && !isOutdated) after.pages[documentId] = page
    return !isSame || isOutdated
  })

  const changes: Changes = new Map()
  const blocked = new Map<string, string>()
  for (const batch of batches(changed, PAGES_AT_ONCE)) {
    const rows = await readRows(ctx, batch)
    const write = async (entry: PageEntry): Promise<void> => {
      // A page that was deleted just now has no row. Its Removal supersedes this build.
      const row = rows.get(entry.versionId)
      if (!row) return
      const texts = pageFiles({ ...row, ...entry }, layout, preparedAt)
      const hidden = row.images.length > 0 ? commentedImages(row) : new Set()
      const images = new Map(
        row.images
          .filter(({ id }) => !hidden.has(id))
          .map(({ id, type }) => [`${layout.imageDir}/${posix.basename(imageAddress(id, type))}`, id]),
      )
      const files = [...texts.keys(), ...images.keys()]
      const obstacle = files.map((file) => obstacleTo(file, tree, ours)).find(Boolean)
      if (obstacle) return void blocked.set(entry.versionId, obstacle)

      after.pages[entry.documentId] = { versionId: entry.versionId, publishedAt: entry.publishedAt, files }
      for (const [file, text] of texts) {
        const written = unchanged.has(entry.documentId) && tree.get(file)
        changes.set(file, written ? await scrubPage(store, written.oid, row) : await writeBlob(store, text))
      }
      for (const [file, id] of images) {
        const written = tree.get(file)
        if (changes.has(file) || (written && !isOutdated)) continue
        changes.set(file, written ? await scrubImage(store, written.oid) : await writeImage(ctx, store, id))
      }
    }
    await pMap(batch, write, { concurrency: WRITES_AT_ONCE })
  }

  const kept = filesIn(after).add(path)
  for (const file of ours) if (!kept.has(file) && tree.get(file)?.type === 'blob') changes.set(file, null)
  const manifest = await writeBlob(store, manifestText(after))
  if (manifest !== tree.get(path)?.oid) changes.set(path, manifest)
  return { changes, blocked }
}

function filesIn({ pages }: Manifest): Set<string> {
  return new Set(Object.values(pages).flatMap(({ files }) => files))
}

/** What would be overwritten by writing a file: someone else's at its path, or a link or a file where a folder must be. */
function obstacleTo(file: string, tree: Map<string, TreeEntry>, ours: Set<string>): string | undefined {
  if (tree.has(file) && (!ours.has(file) || tree.get(file)?.type !== 'blob')) return file
  for (let folder = posix.dirname(file); folder !== '.'; folder = posix.dirname(folder)) {
    if ((tree.get(folder)?.type ?? 'tree') !== 'tree') return folder
  }
  return undefined
}

async function readRows({ db }: BuiltSiteContext, entries: PageEntry[]): Promise<Map<string, Row>> {
  const rows = await db.sweep.$queryRaw<Row[]>`
    SELECT v.id AS "versionId", c.path AS collection, v.path, ${contentColumns('v')},
      (SELECT coalesce(json_agg(json_build_object('id', i.id, 'type', i.type) ORDER BY i.id), '[]')
        FROM image_uses u JOIN images i ON i.id = u.image_id WHERE u.version_id = v.id) AS images
    FROM versions v JOIN documents d ON d.id = v.document_id JOIN collections c ON c.id = d.collection_id
    WHERE v.id = ANY(${uuids(entries.map(({ versionId }) => versionId))})`
  return new Map(rows.map((row) => [row.versionId, row]))
}

/** An image that is too damaged to hold a picture is written as an empty file, so that it does not keep its slot back. */
async function writeImage({ db }: BuiltSiteContext, store: GitStore, id: string): Promise<string> {
  return writeBlob(store, (await readImage(db.sweep, id))?.data ?? '')
}
