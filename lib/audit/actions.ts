/** The closed list of what the audit log records. */
export const AUDIT_ACTIONS = [
  'document.created',
  'document.updated',
  'document.status_changed',
  'document.published',
  'document.unpublished',
  'document.deleted',
  'image.uploaded',
  'schedule.created',
  'schedule.rescheduled',
  'schedule.confirmed',
  'schedule.suspended',
  'schedule.cancelled',
  'deployment.live',
  'deployment.failed',
  'deployment.retried',
  'workspace.created',
  'collection.created',
  'collection.updated',
  'member.added',
  'token.created',
  'token.revoked',
] as const

export type AuditAction = (typeof AUDIT_ACTIONS)[number]

/** The actions that tell of a slot which has not gone out, and so are shown only to those who may publish. */
export const SLOT_ACTIONS: AuditAction[] = [
  ...AUDIT_ACTIONS.filter((action) => action.startsWith('schedule.')),
  'deployment.failed',
  'deployment.retried',
]
