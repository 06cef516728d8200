import type { Rank } from './stage'

/**
 * The least rank that is let in. With `publishers`, an Editor and above get what is scheduled, and other members an
 * answer that holds and changes none of it. With `no one`, it takes a secret that no rank has.
 */
export type Who = Rank | 'publishers' | 'no one'

/** The management API. `~` is /workspaces/{ws}, and `@` a document in it. */
const TABLE: Partial<Record<Who, string[]>> = {
  stranger: ['GET /workspaces'],
  Viewer: [
    'GET ~', 'GET ~/collections', 'GET ~/tokens', 'POST ~/tokens', 'GET ~/ci-trusts', 'GET ~/sets', 'GET ~/export',
    'GET ~/documents', 'GET @', 'GET @/versions', 'GET @/versions/{versionId}', 'GET ~/notices',
    'GET ~/deployments', 'GET ~/deployments/{deploymentId}', 'GET ~/deployments/{deploymentId}/pages',
    'GET ~/deliverables', 'GET ~/deliverables/{deliverableId}',
    'GET ~/preview', 'GET ~/preview/pages', 'GET ~/preview/page',
  ],
  Writer: [
    'POST ~/documents', 'POST ~/documents/batch', 'PUT @', 'POST @/versions/{versionId}/restore',
    'POST ~/images', 'POST ~/sets/assign', 'POST ~/deliverables', 'POST ~/deliverables/batch',
    'PATCH ~/deliverables/{deliverableId}', 'DELETE ~/deliverables/{deliverableId}',
    'POST ~/imports', 'POST ~/imports/uploads', 'PUT ~/imports/uploads/{uploadId}',
    'DELETE ~/imports/uploads/{uploadId}',
  ],
  publishers: [
    'GET ~/schedules', 'GET ~/schedules/export', 'POST ~/schedules/bulk', 'POST ~/schedules/review',
    'POST ~/schedules/confirm', 'POST ~/schedules/reschedule', 'POST ~/schedules/cancel',
  ],
  Editor: [
    'DELETE @', 'POST @/status', 'POST @/unpublish', 'POST @/save-and-reconfirm',
    'GET @/schedule', 'PUT @/schedule', 'DELETE @/schedule', 'POST @/schedule/confirm', 'POST @/schedule/request',
    'GET @/unpublish-schedule', 'PUT @/unpublish-schedule', 'DELETE @/unpublish-schedule',
    'POST @/unpublish-schedule/confirm', 'POST @/corrections', 'GET @/corrections/pending',
    'DELETE @/corrections/pending', 'POST @/corrections/pending/confirm',
    'GET @/share-links', 'POST @/share-links', 'DELETE @/share-links/{linkId}',
    'GET ~/slots/{slot}', 'POST ~/slots/{slot}/move', 'POST ~/slots/{slot}/cancel',
    'GET ~/deployments/{deploymentId}/log', 'POST ~/deployments/{deploymentId}/retry',
    'POST ~/deployments/{deploymentId}/revert', 'POST ~/deployments/{deploymentId}/approve',
    'POST ~/deployments/{deploymentId}/cancel', 'GET ~/audit', 'GET ~/audit/export', 'POST ~/ci-trusts',
    'DELETE ~/ci-trusts/{trustId}', 'POST ~/notices/mark', 'GET ~/notices/choices', 'PATCH ~/notices/choices',
  ],
  Admin: [
    'PATCH ~', 'GET ~/locales', 'GET ~/status', 'GET ~/status/warnings', 'POST ~/status/test-mail',
    'POST ~/collections', 'PATCH ~/collections/{collection}', 'DELETE ~/collections/{collection}',
    'POST ~/collections/{collection}/preview', 'DELETE ~/tokens/{tokenId}',
    'PATCH ~/account', 'POST ~/account/password', 'GET ~/members', 'PATCH ~/members/{memberId}',
    'DELETE ~/members/{memberId}', 'POST ~/members/{memberId}/reset-link',
    'GET ~/invitations', 'POST ~/invitations', 'DELETE ~/invitations/{invitationId}',
    'GET ~/roles', 'POST ~/roles', 'PATCH ~/roles/{roleId}', 'DELETE ~/roles/{roleId}',
    'GET ~/webhooks', 'POST ~/webhooks', 'GET ~/webhooks/{webhookId}', 'PATCH ~/webhooks/{webhookId}',
    'DELETE ~/webhooks/{webhookId}', 'POST ~/webhooks/{webhookId}/secret', 'POST ~/webhooks/{webhookId}/test',
    'POST ~/webhooks/{webhookId}/replay', 'GET ~/webhooks/{webhookId}/deliveries',
    'GET ~/webhooks/{webhookId}/deliveries/{deliveryId}',
    'POST ~/webhooks/{webhookId}/deliveries/{deliveryId}/replay',
  ],
  'site administrator': [
    'POST /workspaces', 'GET /users', 'PATCH /users/{userId}', 'DELETE /users/{userId}',
    'POST /users/{userId}/reset-link',
  ],
}

export const spellOut = (route: string): string =>
  route.replace('@', '~/documents/{documentId}').replace('~', '/workspaces/{ws}')

export const API_TABLE = new Map(
  Object.entries(TABLE).flatMap(([who, routes]) => routes.map((route) => [spellOut(route), who as Who] as const)),
)
