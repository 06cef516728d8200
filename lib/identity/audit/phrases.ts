import { formatDay } from '@/lib/platform/time/format'
import { zoneLabel } from '@/lib/platform/time/zones'
import { say, type AuditFacts, type SentencePart } from './sentence-parts'

const STATUS_WORDS: Record<string, string> = { in_review: 'in review', published: 'live' }

const RULE_WORDS: Record<string, string> = {
  draft: 'Any page in it may go out.',
  in_review: 'Its pages must be in review or approved to go out.',
  approved: 'Its pages must be approved to go out.',
}

export const statusIn = (f: AuditFacts, key: string): string => STATUS_WORDS[f.text(key)] ?? f.text(key)
export const reasonNote = (f: AuditFacts): SentencePart[] => say`${f.text('reason')}`
export const deploymentLink = (f: AuditFacts): SentencePart =>
  f.deployment(f.has('revertsId') ? 'an undo' : 'a deployment')
export const authorizationNote = (f: AuditFacts): SentencePart[] | false =>
  f.has('lastAuthorizedBy') && say`Authorized by ${f.name('lastAuthorizedBy.name')} for ${f.time('plannedAt')}.`
export const plannedDayNote = (f: AuditFacts): SentencePart[] | false =>
  f.has('day') && say`Planned for ${formatDay(f.text('day'), 'UTC')}.`
export const sharedPhrase = (f: AuditFacts): SentencePart[] =>
  f.has('releaseId') ? say`the release ${f.name('name')}` : say`version ${f.text('number')} of ${f.document}`

export const shareLabelNote = (f: AuditFacts): SentencePart[] | false =>
  f.text('label') !== '' && say`Made for ${f.name('label')}.`
export const withoutMergeNote = (f: AuditFacts): SentencePart[] | false =>
  f.has('withoutMerge') && say`The change to what comes before it was left out.`

export function releaseUpdatePhrase(f: AuditFacts): SentencePart[] {
  if (f.has('previousName')) return say`renamed the release ${f.name('previousName')} to ${f.release()}`
  if (f.has('moved'))
    return say`moved ${f.text('moved') === '1' ? 'a page' : `${f.text('moved')} pages`} out of the release ${f.release()}, to send the rest`
  return say`changed the release ${f.release()}`
}

export function documentUpdatePhrase(f: AuditFacts): SentencePart[] {
  return say`${documentUpdate(f)}${f.has('release') && say` in the release ${f.release('release')}`}`
}

function documentUpdate(f: AuditFacts): SentencePart[] {
  if (f.has('mergedFrom')) return say`brought an earlier change into version ${f.text('number')} of ${f.document}`
  if (f.has('restoredFrom')) return say`restored version ${f.text('restoredFrom')} of ${f.document}`
  if (f.has('correctedFrom')) return say`wrote a correction to version ${f.text('correctedFrom')} of ${f.document}`
  if (f.text('set')) return say`put ${f.document} in the set ${f.name('set')}`
  if (f.has('set')) return say`took ${f.document} out of its set`
  return say`saved version ${f.text('number')} of ${f.document}`
}

/** What a schedule does, without its time. */
function change(f: AuditFacts): SentencePart[] {
  if (f.has('revertsId')) return say`the undo of a change to ${f.document}`
  if (f.text('kind') === 'correct') return say`a correction to ${f.document}`
  return say`the ${f.text('kind') === 'unpublish' ? 'takedown' : 'publication'} of ${f.document}`
}

export function pendingChange(f: AuditFacts): SentencePart[] {
  return say`${change(f)}${!f.has('byHand') && ` on ${f.time('publishAt')}`}`
}

export function schedulingPhrase(f: AuditFacts, verb: string, preposition: string): SentencePart[] {
  return say`${arming(f, verb, preposition)}${f.has('redate') && ', with a new date'}`
}

function arming(f: AuditFacts, verb: string, preposition: string): SentencePart[] {
  if (f.text('state') === 'needs_approval') return say`asked for approval of ${pendingChange(f)}`
  if (f.has('byHand')) return say`${verb === 'scheduled' ? 'queued' : verb} ${change(f)}`
  const what = f.text('kind') === 'unpublish' ? change(f) : f.document
  return say`${verb} ${what} ${preposition} ${f.time('publishAt')}`
}

/** A confirmation, or a second person's approval of the text, the time or both. */
export function confirmationPhrase(f: AuditFacts): SentencePart[] {
  if (f.text('accepted') === 'time') return say`accepted the time of ${pendingChange(f)}`
  if (f.text('accepted') !== 'text') return schedulingPhrase(f, f.has('requestedBy') ? 'approved' : 'confirmed', 'for')
  return say`accepted ${f.has('versionId') ? say`the text of ${f.document}` : change(f)}, but not yet its time`
}

export function collectionRules(
  f: AuditFacts,
  changed = { review: true, approver: f.flag('requireSecondApprover') },
): SentencePart[] {
  const approver = f.flag('requireSecondApprover') ? 'It needs a second approver.' : 'It needs no second approver.'
  const review = RULE_WORDS[f.text('publishFrom')] ?? 'It never publishes.'
  return say`${[changed.review && review, changed.approver && approver].filter(Boolean).join(' ')}`
}

export function workspaceChanges(f: AuditFacts): SentencePart[] {
  const name = f.has('name') && say`Its name is now ${f.name('name')}. `
  const zone = f.has('timeZone') && say`Its time zone is now ${zoneLabel(f.text('timeZone'))}. `
  return say`${name}${zone}${f.has('locales') && say`Its locales are now ${f.text('locales')}.`}`
}

export function roleChanges(f: AuditFacts): SentencePart[] {
  const renamed = f.text('formerName') !== f.text('name') && say`It was called ${f.name('formerName')}. `
  const gained = f.text('added') && `It gained ${f.text('added')}. `
  return say`${renamed}${gained}${f.text('removed') && `It lost ${f.text('removed')}.`}`
}

export function webhookChanges(f: AuditFacts): SentencePart[] {
  const renamed = f.has('formerName') && say`It was called ${f.name('formerName')}. `
  const moved = f.has('origin') && say`It has a new address, at ${f.name('origin')}. `
  return say`${renamed}${moved}${f.has('events') && `It now sends ${f.text('events') || 'every event'}.`}`
}
