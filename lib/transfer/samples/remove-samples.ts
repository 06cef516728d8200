import { deleteCollection } from '@/lib/editing/collections/delete-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { updateWorkspace } from '@/lib/editing/workspaces/update-workspace'
import { removeFromNotices } from '@/lib/events/notices/sample-notices'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { deleteDeliverable } from '@/lib/planning/delete-deliverable'
import { Refusal } from '@/lib/platform/refusal'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { inOneTransaction } from './in-one-transaction'
import { requireMayHandleSamples } from './may-handle-samples'

/**
 * Deletes the sample documents, and whatever came with them that no other document uses. The row of `samples` goes
 * last, so that a run that was cut short can be repeated.
 */
export const removeSamples = operation({
  desk: 'action',
  async run(outer): Promise<{ documents: number }> {
    requireMayHandleSamples(outer)
    const workspaceId = outer.workspace.id
    const { client } = outer.db
    const samples = await client.samples.findUnique({ where: { workspaceId } })
    if (!samples) throw new Refusal('NOT_FOUND', 'This workspace has no sample content.')

    const documents = await client.document.findMany({
      where: { id: { in: samples.documentIds } },
      select: { id: true },
    })
    if (samples.releaseId) await removeRelease(outer, samples.releaseId, samples.documentIds)
    for (const { id } of documents) await deleteDocument(outer, { documentId: id })

    await inOneTransaction(outer, async (ctx, tx) => {
      await removeFromNotices(tx, ctx, [...samples.documentIds, ...(samples.releaseId ? [samples.releaseId] : [])])
      const deliverables = await tx.deliverable.findMany({ where: { id: { in: samples.planIds } } })
      for (const { id } of deliverables) await deleteDeliverable(ctx, { deliverableId: id })
      await tx.image.deleteMany({ where: { id: { in: samples.imageIds }, uses: { none: {} } } })
      const unused = await tx.collection.findMany({
        where: { id: { in: samples.collectionIds }, documents: { none: {} }, deliverables: { none: {} } },
      })
      for (const { path } of unused) await deleteCollection(ctx, { collection: path })
      const locales = []
      for (const locale of ctx.workspace.locales) {
        const where = { workspaceId, current: { locales: { some: { locale } } } }
        if (!samples.locales.includes(locale) || (await tx.document.findFirst({ where }))) locales.push(locale)
      }
      if (locales.length > 0) await updateWorkspace(ctx, { locales })
      await tx.samples.deleteMany({ where: { workspaceId } })
    })
    return { documents: documents.length }
  },
})

/** Deletes the sample release, also once it has gone out, unless someone has put a page of their own in it. */
async function removeRelease(ctx: Context, releaseId: string, sampleIds: string[]): Promise<void> {
  const { client } = ctx.db
  const release = await client.release.findUnique({ where: { id: releaseId } })
  if (!release) return
  const { deploymentId } = release
  const documentId = { notIn: sampleIds }
  const others = await (deploymentId
    ? client.deploymentPage.count({ where: { deploymentId, documentId } })
    : client.schedule.count({ where: { releaseId, documentId } }))
  if (others > 0) return
  await (deploymentId ? client.release.deleteMany({ where: { id: releaseId } }) : deleteRelease(ctx, { releaseId }))
}
