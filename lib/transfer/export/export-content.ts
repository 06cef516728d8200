import { makeZip } from 'client-zip'
import { z } from 'zod'
import { imageAddress } from '@/lib/content/images/image-address'
import { readImage } from '@/lib/content/images/read-image'
import type { Collection, Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import { operation, ZIP } from '@/lib/identity/access/operation'
import { may, requireMay } from '@/lib/identity/access/permissions'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { slugSchema } from '@/lib/platform/schemas'
import { downloadResponse } from '@/lib/platform/streams'
import { MANIFEST } from '@/lib/transfer/import/file-kinds'
import { EXPORT_FORMAT, IMAGE_FOLDER } from '@/lib/transfer/import/presstime/format'
import { readExportedReleases } from './read-releases'
import { readReleaseVersions, readVersions, type UsedVersion } from './read-versions'
import { versionFiles } from './version-files'

/** A zip of the documents that the actor may read, with their images, and the schedules and releases that the actor may see. */
export const exportContent = operation({
  input: z.strictObject({
    collection: slugSchema.optional().describe('Default: all that the caller may read'),
  }),
  output: ZIP,
  heavy: 'export',
  http: {
    method: 'GET',
    path: '/export',
    summary: 'Download documents, images, schedules and releases as a zip of Markdown',
  },
  run(ctx, input): Response {
    const only = input.collection === undefined ? undefined : findCollection(ctx, input.collection)
    if (only) requireMay(ctx, 'read', only)
    const collections = only ? [only] : ctx.collections.filter((each) => may(ctx, 'read', each))
    const name = [ctx.workspace.slug, only?.path].filter(Boolean).join('-')
    return downloadResponse(makeZip(filesOf(ctx, collections)), `${name}.zip`, 'application/zip')
  },
})

async function* filesOf(
  ctx: Context,
  collections: Collection[],
): AsyncGenerator<{ name: string; input: string | Uint8Array }> {
  const { name, timeZone, locales } = ctx.workspace
  const releases = await readExportedReleases(ctx, collections)
  const manifest = {
    format: releases.length > 0 ? EXPORT_FORMAT : 1,
    workspace: { name, timeZone, locales },
    collections: collections.map((collection) => ({ ...collection, id: undefined })),
    releases: releases.length > 0 ? releases : undefined,
  }
  yield { name: MANIFEST, input: `${JSON.stringify(manifest, null, 2)}\n` }

  const items = releases.flatMap((release) => release.items)
  const inReleases = new Set(items.map(({ id }) => id))
  const unwritten = new Set(items.flatMap(({ versionId, baseId }) => [versionId ?? [], baseId ?? []].flat()))
  async function* allVersions(): AsyncGenerator<UsedVersion & { collection: string }> {
    for (const { id, path } of collections) {
      for await (const version of readVersions(ctx, id)) yield { ...version, collection: path }
    }
    yield* readReleaseVersions(ctx, [...unwritten])
  }

  const imageIds = new Set<string>()
  for await (const version of allVersions()) {
    yield* versionFiles(ctx, version.collection, version, inReleases.has(version.documentId))
    unwritten.delete(version.id)
    for (const id of version.imageIds) imageIds.add(id)
    await yieldToEventLoop()
  }
  for (const id of imageIds) {
    const image = await readImage(ctx.db.client, id)
    if (image) yield { name: `${IMAGE_FOLDER}/${imageAddress(id, image.type).split('/').at(-1)}`, input: image.data }
  }
}
