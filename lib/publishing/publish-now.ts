import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { builtSiteOf } from '@/lib/config/config'
import { requireCurrentVersion, type DocumentState } from '@/lib/content/document-state'
import type { DocumentView } from '@/lib/content/document-view'
import { readDocument } from '@/lib/content/get-document'
import { databaseNow } from '@/lib/db/clock'
import { sql, type Queryable } from '@/lib/db/sql'
import { arm, requirePublishable } from '@/lib/scheduling/arm'
import { cancelSchedules } from '@/lib/scheduling/disarm'
import { publishVersions } from './publish-versions'
import { deployNow } from './record-deployment'
import { moveCurrent, transition } from './transition'

/**
 * Publishes the version that the actor saw, as a cohort of one, and cancels its schedule. On a built site it must wait
 * for its build, so there it is armed for the present instant, and the sweep runs the hooks.
 */
export function publishNow(
  ctx: Context,
  input: { documentId: string; expectedVersionId: string },
): Promise<DocumentView> {
  const isBuilt = builtSiteOf(ctx) !== undefined
  return transition(ctx, input.documentId, {
    check(document) {
      requireMay(ctx, 'publish', document.collection)
      requireCurrentVersion(document, input.expectedVersionId)
      requirePublishable(document)
      return isBuilt ? [] : moveCurrent(document, 'published')
    },
    async apply(tx, document) {
      await cancelSchedules(tx, ctx, [document], 'published')
      await (isBuilt ? armForNow : publishAtOnce)(tx, ctx, document)
      return readDocument(tx, ctx, document.id)
    },
  })
}

function publishAtOnce(tx: Queryable, ctx: Context, document: DocumentState): Promise<void> {
  return deployNow(tx, ctx, 'Pages', (deploymentId, at) => {
    const chosen = sql`
      SELECT ${document.id}::uuid AS document_id, ${document.current.id}::uuid AS version_id,
        ${at}::timestamp AS planned_at, FALSE AS backdated, '{}'::jsonb AS details`
    return publishVersions(tx, ctx, { deploymentId, at, chosen })
  })
}

async function armForNow(tx: Queryable, ctx: Context, document: DocumentState): Promise<void> {
  const time = { at: await databaseNow(tx), timeZone: ctx.workspace.timeZone, backdated: false, byHand: true }
  await arm(tx, ctx, 'schedule.created', [document], time)
}
