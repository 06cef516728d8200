/** The kinds of notice, in the order that Settings lists them. */
export const NOTICE_KINDS = [
  'suspended',
  'approval_required',
  'cancelled',
  'requested',
  'day_before',
  'hour_before',
  'missed',
  'overdue',
  'failed',
] as const

export type NoticeKind = (typeof NOTICE_KINDS)[number]
