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
  'member.role_changed',
  'member.removed',
  'invitation.created',
  'invitation.revoked',
  'invitation.accepted',
  'role.created',
  'role.updated',
  'role.deleted',
  'user.renamed',
  'user.password_changed',
  'user.reset_link_created',
  'user.password_reset',
  'user.site_admin_granted',
  'user.site_admin_revoked',
  'user.deleted',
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
