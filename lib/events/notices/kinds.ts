import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'

/** The kinds of notice, in the order that Settings lists them. */
export const NOTICE_KINDS = [
  'suspended',
  'approval_required',
  'earlier_held',
  'cancelled',
  'requested',
  'day_before',
  'hour_before',
  'missed',
  'overdue',
  'failed',
] as const

export type NoticeKind = (typeof NOTICE_KINDS)[number]

/** What a notice is about: documents' schedules of one kind, or one named release. */
export const SUBJECT_KINDS = [...SCHEDULE_KINDS, 'release'] as const

export type SubjectKind = (typeof SUBJECT_KINDS)[number]
