import type { DocumentView } from '@/lib/content/documents/document-view'
import { uploadImage, type ImageView } from '@/lib/content/images/upload-image'
import { createCollection, type CreateCollectionInput } from '@/lib/editing/collections/create-collection'
import { createDocuments } from '@/lib/editing/documents/create-documents'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/editing/workspaces/update-workspace'
import type { Context } from '@/lib/identity/access/context'
import { createDeliverables } from '@/lib/planning/create-deliverables'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { addDays } from '@/lib/platform/time/days'
import { openRelease } from '@/lib/publishing/releases/create-release'
import { drawPicture, type Picture } from './draw-picture'
import { inOneTransaction } from './in-one-transaction'
import type { Sample } from './sample'
import { SAMPLE_RELEASE } from './sample-release'

/** Deliverables for the calendar. `about` is the path of the sample that one is linked to. */
const DELIVERABLES: { title: string; inDays: number; about?: string }[] = [
  { title: 'Check the mulberry’s age', inDays: 1, about: 'the-old-mulberry' },
  { title: 'Photograph the glasshouse', inDays: 3 },
  { title: 'Finish the moth count', inDays: 5, about: 'counting-moths' },
  { title: 'Members’ newsletter', inDays: 9 },
]

const COLLECTIONS: CreateCollectionInput[] = [
  { path: 'posts', name: 'Posts' },
  { path: 'guides', name: 'Guides', publishFrom: 'approved' },
  { path: 'notices', name: 'Notices' },
]

const LOCALES = ['en', 'fr']

/** Drawing a picture holds up the process, so each is drawn once. */
const drawn: Partial<Record<Picture, Uint8Array<ArrayBuffer>>> = {}

/**
 * Creates the drafts, all that they need, an empty release and the row of `samples`, in one transaction. Gives the context with the new
 * collections and locales.
 */
export async function writeSamples(
  outer: Context,
  samples: Sample[],
  today: string,
): Promise<{ ctx: Context; drafts: DocumentView[]; releaseId: string }> {
  const workspaceId = outer.workspace.id
  const pictures = new Set(samples.flatMap(({ picture }) => picture ?? []))
  const files = [...pictures].map((picture) => ({ picture, data: (drawn[picture] ??= drawPicture(picture)) }))

  return inOneTransaction(outer, async (ctx, tx) => {
    const { count } = await tx.samples.createMany({ data: { workspaceId }, skipDuplicates: true })
    if (count === 0) throw new Refusal('CONFLICT', 'This workspace has the sample content already. Remove it first.')
    if (await tx.document.findFirst({ where: { workspaceId }, select: { id: true } })) {
      throw new Refusal('CONFLICT', 'Sample content goes only into a workspace that has no documents. Make a new one.')
    }

    const collections = []
    for (const wanted of COLLECTIONS) {
      if (!ctx.collections.some(({ path }) => path === wanted.path))
        collections.push(await createCollection(ctx, wanted))
    }
    const locales = LOCALES.filter((locale) => !ctx.workspace.locales.includes(locale))
    const workspace = await updateWorkspace(
      ctx,
      parseInput(updateWorkspaceSchema, { locales: [...ctx.workspace.locales, ...locales] }),
    )
    const updated = { ...ctx, workspace, collections: [...ctx.collections, ...collections] }

    const images = new Map<Sample['picture'], ImageView>()
    for (const { picture, data } of files)
      images.set(picture, await uploadImage(updated, { collection: 'posts', data }))
    const { items: drafts } = await createDocuments(updated, {
      documents: samples.map(({ collection, path, byline, set, picture, locales }) => ({
        collection,
        path,
        byline,
        set,
        leadImage: images.get(picture)?.url,
        locales: Object.fromEntries(
          Object.entries(locales).map(([locale, text]) => [locale, { ...text, body: text.body.join('\n\n') }]),
        ),
      })),
    })
    const { items: deliverables } = await createDeliverables(updated, {
      deliverables: DELIVERABLES.map(({ title, inDays, about }) => ({
        title,
        day: addDays(today, inDays),
        documentId: drafts.find(({ path }) => path === about)?.id,
      })),
    })

    const { id: releaseId } = await openRelease(tx, updated, SAMPLE_RELEASE)

    const ids = (rows: Iterable<{ id: string }>): string[] => Array.from(rows, ({ id }) => id)
    await tx.samples.update({
      where: { workspaceId },
      data: {
        documentIds: ids(drafts),
        collectionIds: ids(collections),
        imageIds: ids(images.values()),
        planIds: ids(deliverables),
        releaseId,
        locales,
      },
    })
    return { ctx: { ...updated, db: outer.db }, drafts, releaseId }
  })
}
