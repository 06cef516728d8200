/** The review statuses, least reviewed first. A collection and a CI trust each name the least that may be published. */
export const REVIEW_STATUSES = ['draft', 'in_review', 'approved'] as const

export type ReviewStatus = (typeof REVIEW_STATUSES)[number]
