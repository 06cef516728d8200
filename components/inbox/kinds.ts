import { AlarmClock, CalendarClock, CalendarOff, CalendarX, Link2Off, type LucideIcon } from 'lucide-react'
import { STATES } from '@/components/ui/state-badge'
import type { Tone } from '@/components/ui/tone'
import type { NoticeKind } from '@/lib/events/notices/kinds'

interface Look {
  icon: LucideIcon
  tone: Tone
  /** The kind's name in Settings, where `when` explains it. */
  label: string
  when: string
}

export const NOTICE_LOOKS: Record<NoticeKind, Look> = {
  suspended: {
    ...STATES.needs_reconfirm,
    label: 'Suspended',
    when: 'Someone else’s change stops a schedule of yours until it is confirmed.',
  },
  approval_required: {
    ...STATES.needs_approval,
    label: 'Second approver required',
    when: 'A schedule of yours is stopped because its collection now wants a second person.',
  },
  earlier_held: {
    icon: Link2Off,
    tone: 'warning',
    label: 'Earlier change held',
    when: 'A schedule of yours was written over an earlier change to its page, which now waits for a person.',
  },
  cancelled: {
    icon: CalendarOff,
    tone: 'neutral',
    label: 'Cancelled',
    when: 'Someone else cancels a schedule of yours.',
  },
  requested: {
    ...STATES.needs_approval,
    label: 'Approval requested',
    when: 'Someone asks for an approval that you may give.',
  },
  day_before: {
    icon: CalendarClock,
    tone: 'warning',
    label: 'A day before',
    when: 'A schedule of yours is still suspended or unapproved 24 hours before its time.',
  },
  hour_before: {
    icon: AlarmClock,
    tone: 'warning',
    label: 'An hour before',
    when: 'A schedule of yours is still suspended or unapproved an hour before its time.',
  },
  missed: {
    icon: CalendarX,
    tone: 'danger',
    label: 'Missed',
    when: 'The time of a schedule of yours passes while it is still waiting.',
  },
  overdue: { ...STATES.overdue, label: 'Overdue', when: 'A schedule of yours is armed, and over two minutes late.' },
  failed: { ...STATES.failed, label: 'Deployment failed', when: 'A deployment with a page of yours fails.' },
}
