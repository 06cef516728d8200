import type { Collection } from '@/lib/identity/access/context'

/** `publishFrom` in editors' words, loosest first. */
export const REVIEW_RULES = {
  draft: { label: 'No review needed', covers: 'Whoever may publish can send out a draft.' },
  in_review: { label: 'Sent for review', covers: 'A page must be in review, or approved, before it goes out.' },
  approved: { label: 'Approval needed', covers: 'A page must be approved before it goes out.' },
  never: { label: 'Never published', covers: 'For internal notes. Pages that are live already stay live.' },
}

export type ReviewRule = keyof typeof REVIEW_RULES

export function ruleOf({ publishFrom }: Pick<Collection, 'publishFrom'>): ReviewRule {
  return publishFrom ?? 'never'
}

export function publishFromOf(rule: ReviewRule): Collection['publishFrom'] {
  return rule === 'never' ? null : rule
}
