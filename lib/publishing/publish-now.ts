import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { requireCurrentVersion } from '@/lib/content/document-state'
import type { DocumentView } from '@/lib/content/document-view'
import { readDocument } from '@/lib/content/get-document'
import { sql } from '@/lib/db/sql'
import { requirePublishable } from '@/lib/scheduling/arm'
import { cancelSchedules } from '@/lib/scheduling/disarm'
import { publishVersions } from './publish-versions'
import { deployNow } from './record-deployment'
import { moveCurrent, transition } from './transition'

/** Publishes the version that the actor saw, as a cohort of one, and cancels its schedule. */
export function publishNow(
  ctx: Context,
  input: { documentId: string; expectedVersionId: string },
): Promise<DocumentView> {
  return transition(ctx, input.documentId, {
    check(document) {
      requireMay(ctx, 'publish', document.collection)
      requireCurrentVersion(document, input.expectedVersionId)
      requirePublishable(document)
      return moveCurrent(document, 'published')
    },
    async apply(tx, document) {
      await cancelSchedules(tx, ctx, [document], 'published')
      await deployNow(tx, ctx, 'Pages', (deploymentId, at) => {
        const chosen = sql`
          SELECT ${document.id}::uuid AS document_id, ${document.current.id}::uuid AS version_id,
            ${at}::timestamp AS planned_at, FALSE AS backdated, '{}'::jsonb AS details`
        return publishVersions(tx, ctx, { deploymentId, at, chosen })
      })
      return readDocument(tx, ctx, document.id)
    },
  })
}
