import type { AuditAction } from './actions'
import type { AuditView } from './list-audit'
import {
  authorizationNote,
  collectionRules,
  confirmationPhrase,
  deploymentLink,
  documentUpdatePhrase,
  pendingChange,
  plannedDayNote,
  reasonNote,
  releaseUpdatePhrase,
  roleChanges,
  schedulingPhrase,
  sharedPhrase,
  shareLabelNote,
  statusIn,
  webhookChanges,
  withoutMergeNote,
  workspaceChanges,
} from './phrases'
import { factsOf, say, type AuditFacts, type SentencePart } from './sentence-parts'

interface Sentence {
  /** The main sentence, which starts with the actor and has no full stop. */
  parts: SentencePart[]
  /** The reason, the error or what was before, for a second line. */
  note: SentencePart[]
}

interface Wording {
  /** The action's name in the filter. */
  label: string
  did: (facts: AuditFacts) => SentencePart[]
  note?: (facts: AuditFacts) => SentencePart[] | false
}

/** The wording of every action. An action that is missing here does not compile. */
const WORDING: Record<AuditAction, Wording> = {
  'document.created': { label: 'Document created', did: (f) => say`created ${f.document}` },
  'document.updated': { label: 'Document edited', did: documentUpdatePhrase },
  'document.status_changed': {
    label: 'Status changed',
    did: (f) => say`moved ${f.document} from ${statusIn(f, 'from')} to ${statusIn(f, 'to')}`,
  },
  'document.published': {
    label: 'Document published',
    did: (f) => say`published ${f.document} in ${deploymentLink(f)}`,
    note: authorizationNote,
  },
  'document.unpublished': {
    label: 'Document unpublished',
    did: (f) => say`unpublished ${f.document} in ${deploymentLink(f)}`,
    note: authorizationNote,
  },
  'document.deleted': { label: 'Document deleted', did: (f) => say`deleted ${f.document}` },
  'image.uploaded': { label: 'Image uploaded', did: () => say`uploaded an image` },
  'share_link.created': {
    label: 'Share link made',
    did: (f) => say`shared ${sharedPhrase(f)} by a link until ${f.time('expiresAt')}`,
    note: shareLabelNote,
  },
  'share_link.revoked': {
    label: 'Share link revoked',
    did: (f) => say`revoked a link to ${sharedPhrase(f)}`,
    note: shareLabelNote,
  },

  'schedule.created': {
    label: 'Scheduled',
    did: (f) => schedulingPhrase(f, 'scheduled', 'for'),
    note: withoutMergeNote,
  },
  'schedule.rescheduled': {
    label: 'Rescheduled',
    did: (f) => schedulingPhrase(f, 'rescheduled', 'to'),
    note: (f) =>
      say`It was set for ${f.time('previousPublishAt')}.${f.has('withoutMerge') && ' '}${withoutMergeNote(f)}`,
  },
  'schedule.confirmed': {
    label: 'Schedule confirmed or approved',
    did: confirmationPhrase,
    note: (f) =>
      f.has('requestedBy')
        ? say`${f.name('requestedBy.name')} asked for it.`
        : f.has('kept')
          ? say`The version that was scheduled is kept, and newer ones stay drafts.${f.has('withoutMerge') && ' '}${withoutMergeNote(f)}`
          : withoutMergeNote(f),
  },
  'schedule.suspended': {
    label: 'Schedule suspended',
    did: (f) => say`suspended ${pendingChange(f)}`,
    note: reasonNote,
  },
  'schedule.cancelled': {
    label: 'Schedule cancelled',
    did: (f) => say`cancelled ${pendingChange(f)}`,
    note: reasonNote,
  },

  'release.created': { label: 'Release created', did: (f) => say`created the release ${f.release()}` },
  'release.updated': { label: 'Release changed', did: releaseUpdatePhrase },
  'release.deleted': { label: 'Release deleted', did: (f) => say`deleted the release ${f.release()}` },
  'release.item_added': {
    label: 'Added to a release',
    did: (f) =>
      say`put ${f.text('action') === 'unpublish' && 'the takedown of '}${f.document} in the release ${f.release()}`,
    note: withoutMergeNote,
  },
  'release.item_removed': {
    label: 'Taken out of a release',
    did: (f) => say`took ${f.document} out of the release ${f.release()}`,
  },
  'release.scheduled': {
    label: 'Release scheduled',
    did: (f) => say`scheduled the release ${f.release()} for ${f.time('publishAt')}`,
    note: (f) => f.has('previousPublishAt') && say`It was set for ${f.time('previousPublishAt')}.`,
  },
  'release.confirmed': {
    label: 'Release confirmed or approved',
    did: (f) =>
      say`${f.has('accepted') ? 'approved' : 'confirmed'} the release ${f.release()} for ${f.time('publishAt')}`,
    note: (f) =>
      f.has('withoutMerge') && say`An earlier change was left out of ${f.text('withoutMerge')} of its pages.`,
  },
  'release.suspended': {
    label: 'Release suspended',
    did: (f) => say`suspended the release ${f.release()} at ${f.document}`,
    note: reasonNote,
  },
  'release.cancelled': { label: 'Release cancelled', did: (f) => say`cancelled the release ${f.release()}` },
  'release.live': {
    label: 'Release live',
    did: (f) => say`published the release ${f.release()} in ${deploymentLink(f)}`,
  },

  'deployment.live': { label: 'Deployment live', did: (f) => say`completed ${deploymentLink(f)}` },
  'deployment.failed': {
    label: 'Deployment failed',
    did: (f) => say`could not complete ${f.deployment('the deployment')} planned for ${f.time('plannedAt')}`,
    note: (f) => say`${f.text('error')}`,
  },
  'deployment.retried': { label: 'Deployment retried', did: (f) => say`retried ${f.deployment('a deployment')}` },

  'deliverable.created': {
    label: 'Plan added',
    did: (f) => say`added the plan ${f.name('title')}`,
    note: plannedDayNote,
  },
  'deliverable.updated': {
    label: 'Plan changed',
    did: (f) => say`changed the plan ${f.name('title')}`,
    note: plannedDayNote,
  },
  'deliverable.deleted': { label: 'Plan deleted', did: (f) => say`deleted the plan ${f.name('title')}` },
  'feed.created': { label: 'Calendar feed created', did: () => say`created a calendar feed` },
  'feed.revoked': { label: 'Calendar feed revoked', did: () => say`revoked a calendar feed` },

  'workspace.created': { label: 'Workspace created', did: (f) => say`created the workspace ${f.name('name')}` },
  'workspace.updated': { label: 'Workspace changed', did: () => say`changed the workspace`, note: workspaceChanges },
  'workspace.paused': {
    label: 'Publishing paused',
    did: () => say`paused scheduled publishing`,
    note: (f) => f.text('cause') === 'restored' && say`The workspace was restored from a backup.`,
  },
  'workspace.resumed': {
    label: 'Publishing resumed',
    did: () => say`resumed scheduled publishing`,
    note: (f) =>
      say`It had been paused since ${f.time('pausedAt')}${f.text('cause') === 'restored' && ', when it was restored from a backup'}.`,
  },
  'collection.created': {
    label: 'Collection created',
    did: (f) => say`created the collection ${f.name('name')}`,
    note: (f) => collectionRules(f),
  },
  'collection.updated': {
    label: 'Collection changed',
    did: (f) =>
      f.has('previousName')
        ? say`renamed the collection ${f.name('previousName')} to ${f.name('name')}`
        : say`changed the review rule of ${f.name('name')}`,
    note: (f) =>
      collectionRules(f, { review: f.has('previousPublishFrom'), approver: f.has('previousRequireSecondApprover') }),
  },
  'collection.deleted': { label: 'Collection deleted', did: (f) => say`deleted the collection ${f.name('name')}` },

  'member.added': { label: 'Member added', did: (f) => say`joined as ${f.name('role')}` },
  'member.role_changed': {
    label: 'Member’s role changed',
    did: (f) => say`changed the role of ${f.name('name')} from ${f.name('from')} to ${f.name('to')}`,
  },
  'member.removed': { label: 'Member removed', did: (f) => say`removed ${f.name('name')} from the workspace` },
  'invitation.created': { label: 'Invitation made', did: (f) => say`invited ${f.name('email')} as ${f.name('role')}` },
  'invitation.revoked': { label: 'Invitation revoked', did: (f) => say`revoked the invitation for ${f.name('email')}` },
  'invitation.accepted': {
    label: 'Invitation accepted',
    did: (f) => say`accepted an invitation from ${f.name('invitedBy')}`,
  },
  'role.created': { label: 'Role created', did: (f) => say`created the role ${f.name('name')}` },
  'role.updated': { label: 'Role changed', did: (f) => say`changed the role ${f.name('name')}`, note: roleChanges },
  'role.deleted': { label: 'Role deleted', did: (f) => say`deleted the role ${f.name('name')}` },

  'user.renamed': {
    label: 'Name changed',
    did: (f) => say`renamed the account ${f.name('formerName')} to ${f.name('name')}`,
  },
  'user.password_changed': { label: 'Password changed', did: () => say`changed their password` },
  'user.reset_link_created': {
    label: 'Reset link made',
    did: (f) => say`made a password reset link for ${f.name('name')}`,
  },
  'user.password_reset': { label: 'Password reset', did: () => say`set a new password with a reset link` },
  'user.sso_linked': { label: 'Single sign-on linked', did: () => say`linked their account to single sign-on` },
  'user.site_admin_granted': {
    label: 'Site administrator added',
    did: (f) => say`made ${f.name('name')} a site administrator`,
  },
  'user.site_admin_revoked': {
    label: 'Site administrator removed',
    did: (f) => say`removed ${f.name('name')} from the site administrators`,
  },
  'user.deleted': { label: 'Account deleted', did: (f) => say`deleted the account of ${f.name('name')}` },
  'token.created': { label: 'Token created', did: (f) => say`created the API token ${f.name('name')}` },
  'token.revoked': { label: 'Token revoked', did: (f) => say`revoked the API token ${f.name('name')}` },
  'ci_trust.created': {
    label: 'CI trust created',
    did: (f) => say`created the CI trust ${f.name('name')}`,
    note: (f) => say`It may schedule pages in ${f.text('collections')}.`,
  },
  'ci_trust.revoked': { label: 'CI trust revoked', did: (f) => say`revoked the CI trust ${f.name('name')}` },

  'webhook.created': {
    label: 'Webhook created',
    did: (f) => say`created the webhook ${f.name('name')}`,
    note: (f) => say`It sends to ${f.name('origin')}.`,
  },
  'webhook.updated': {
    label: 'Webhook changed',
    did: (f) => say`changed the webhook ${f.name('name')}`,
    note: webhookChanges,
  },
  'webhook.enabled': { label: 'Webhook turned on', did: (f) => say`turned on the webhook ${f.name('name')}` },
  'webhook.disabled': {
    label: 'Webhook turned off',
    did: (f) => say`turned off the webhook ${f.name('name')}`,
    note: reasonNote,
  },
  'webhook.secret_rotated': {
    label: 'Webhook secret replaced',
    did: (f) => say`replaced the secret of the webhook ${f.name('name')}`,
  },
  'webhook.tested': { label: 'Webhook tested', did: (f) => say`sent a test to the webhook ${f.name('name')}` },
  'webhook.replayed': {
    label: 'Webhook replayed',
    did: (f) =>
      say`replayed ${f.text('count') === '1' ? 'an event' : `${f.text('count')} events`} to the webhook ${f.name('name')}`,
  },
  'webhook.deleted': { label: 'Webhook deleted', did: (f) => say`deleted the webhook ${f.name('name')}` },
}

const ACTOR_KINDS = { user: '', system: '', token: ' (API token)', ci: ' (CI)' }

/** The suffix that marks an actor who is not a person, since a token may be given a person's name. */
export function actorKind({ type }: AuditView['actor']): string {
  return ACTOR_KINDS[type]
}

function pipelineRun(f: AuditFacts): string {
  const run = f.text('ci.run') && `run ${f.text('ci.run')}`
  return ` (CI: ${[f.text('ci.repository'), f.text('ci.ref'), run].filter(Boolean).join(', ')})`
}

/** An action's wording, with a fallback: after a downgrade, the log may hold actions that only the later release knows. */
export function auditWording(action: string): Wording {
  const known: Partial<Record<string, Wording>> = WORDING
  return known[action] ?? { label: action, did: () => say`made a change of the kind ${{ text: action }}` }
}

/** An audit row in words, with its times in a zone. */
export function auditSentence(row: Parameters<typeof factsOf>[0], zone: string): Sentence {
  const { did, note } = auditWording(row.action)
  const facts = factsOf(row, zone)
  const who = say`${{ text: row.actor.name }}${facts.has('ci') ? pipelineRun(facts) : actorKind(row.actor)}`
  return { parts: say`${who} ${did(facts)}`, note: note?.(facts) || [] }
}
