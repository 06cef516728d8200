/**
 * The closed list of what the audit log records. A comment names the further data of the events below it, and
 * docs/reference/events.md is generated from these.
 */
export const AUDIT_ACTIONS = [
  /** `versionId`, `number`, and `restoredFrom` or `correctedFrom` where one applies. A change of set has only `set`. */
  'document.created',
  'document.updated',
  /** `versionId`, `from`, `to`. */
  'document.status_changed',
  /** `versionId`, `previousVersionId`, `previousPath`, `deploymentId`, `plannedAt`. */
  'document.published',
  /** `versionId`, `deploymentId`, `plannedAt`. */
  'document.unpublished',
  /** None. */
  'document.deleted',
  /** `id`, `url`, `type`, `size`. */
  'image.uploaded',
  /** `linkId`, `label`, and `versionId` and `number` or else `releaseId` and `name`. */
  'share_link.created',
  'share_link.revoked',
  /**
   * `kind`, `state`, `publishAt`, `versionId`, `timeZone`, `previousPublishAt` if it had one, and `redate` if the
   * page takes a new date.
   */
  'schedule.created',
  'schedule.rescheduled',
  'schedule.confirmed',
  /** `kind`, `publishAt`, `versionId`, `cause`, `reason`, `scheduledBy`, `lastAuthorizedBy`. */
  'schedule.suspended',
  'schedule.cancelled',
  /** `releaseId`, `name`. An update also has `previousName` if that changed or, for a split, `remainderId` and the number of pages `moved`. */
  'release.created',
  'release.updated',
  'release.deleted',
  /** `releaseId`, `name`, `action`, `versionId`, and `withoutMerge` if the version was accepted over a changed base. */
  'release.item_added',
  'release.item_removed',
  /**
   * `releaseId`, `name`, `state`, `publishAt`, `timeZone`, `previousPublishAt` if it had one, `withoutMerge` with the
   * number of pages that were confirmed over a changed base, and `accepted` for a second person's approval.
   */
  'release.scheduled',
  'release.confirmed',
  /** `releaseId`, `name`, `publishAt`, `cause`, `reason`, and the number of `pages`. The document is the first of them. */
  'release.suspended',
  /** `releaseId`, `name`, and the `publishAt` and `timeZone` that it had. */
  'release.cancelled',
  /** `releaseId`, `name`, `publishAt`, `deploymentId`, `liveAt`, `commit`, `collections`, `pageCount`, `pages`. */
  'release.live',
  /** `deploymentId`, `badge`, `plannedAt`, `liveAt`, `lateMs`, `commit`, `collections`, `pageCount`, `pages`. */
  'deployment.live',
  /** `deploymentId`, `collections`, `plannedAt`, `attempts`, `error`. */
  'deployment.failed',
  /** `deploymentId`, `collections`. */
  'deployment.retried',
  /** `deliverableId`, `title`, `day`, `ownerId`. */
  'deliverable.created',
  'deliverable.updated',
  'deliverable.deleted',
  /** None. */
  'feed.created',
  'feed.revoked',
  /** The fields that were set. */
  'workspace.created',
  'workspace.updated',
  /** The pause's `cause`, which is `requested` or `restored`. Resuming also gives `pausedAt`. */
  'workspace.paused',
  'workspace.resumed',
  /** `path`, `name`, `publishFrom`. */
  'collection.created',
  'collection.updated',
  'collection.deleted',
  /** `name`, `email`, and `role` or else `from` and `to`. */
  'member.added',
  'member.role_changed',
  'member.removed',
  /** `email`, `role`. */
  'invitation.created',
  'invitation.revoked',
  'invitation.accepted',
  /** `name`, and `abilities` or else `added` and `removed`. */
  'role.created',
  'role.updated',
  'role.deleted',
  /** `name`, `email`. */
  'user.renamed',
  'user.password_changed',
  'user.reset_link_created',
  'user.password_reset',
  'user.sso_linked',
  'user.site_admin_granted',
  'user.site_admin_revoked',
  'user.deleted',
  /** `tokenId`, `name`. */
  'token.created',
  'token.revoked',
  /** `trustId`, `name`. */
  'ci_trust.created',
  'ci_trust.revoked',
  /**
   * `webhookId`, `name`. A webhook is not told of its own changes, and `webhook.tested` goes only to the webhook that
   * is tested, whatever events that asked for.
   */
  'webhook.created',
  'webhook.updated',
  'webhook.enabled',
  'webhook.disabled',
  'webhook.secret_rotated',
  'webhook.tested',
  'webhook.replayed',
  'webhook.deleted',
] as const

export type AuditAction = (typeof AUDIT_ACTIONS)[number]

/** The actions that tell of a slot which has not gone out, and so are shown only to those who may publish. */
export const SLOT_ACTIONS: AuditAction[] = [
  ...AUDIT_ACTIONS.filter((action) => action.startsWith('schedule.')),
  'release.scheduled',
  'release.confirmed',
  'release.suspended',
  'release.cancelled',
  'deployment.failed',
  'deployment.retried',
]
