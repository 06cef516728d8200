import type { ActorView } from '@/lib/identity/access/actor'
import type { AuditAction } from '@/lib/identity/audit/actions'
import type { Settings } from '@/lib/platform/config/settings'
import type { Format } from './events'
import type { EventDetails } from './read-events'
import { slackMessage } from './slack-message'

export function writeBody({ url }: Settings, format: Format, event: EventDetails, more: number): string {
  return JSON.stringify(format === 'slack' ? slackMessage(event, more, url) : payloadOf(event))
}

/** The body of a request in the standard format. */
export interface Payload {
  type: AuditAction
  timestamp: string
  data: { workspace: string; actor: ActorView } & Record<string, unknown>
}

function payloadOf(event: EventDetails): Payload {
  const { action, at, workspace, actor, details, documentId, documentTitle, collections, path, previousPath } = event
  const data = {
    ...(documentId && { documentId, title: documentTitle, collection: collections[0] ?? null, path }),
    ...(action === 'document.published' && { previousPath }),
    ...((action.startsWith('deployment.') || action === 'release.live') && { collections }),
    ...event.deployment,
    ...details,
  }
  return { type: action, timestamp: at, data: { ...data, workspace: workspace.slug, actor } }
}
