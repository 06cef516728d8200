import { AlarmClock, CalendarClock, CalendarOff, CalendarX, type LucideIcon } from 'lucide-react'
import { STATES } from '@/components/ui/state-badge'
import type { Tone } from '@/components/ui/tone'
import type { NoticeKind } from '@/lib/events/notices/kinds'

interface Look {
  icon: LucideIcon
  tone: Tone
  /** Its name and meaning in Settings. */
  label: string
  when: string
}

export const KINDS: Record<NoticeKind, Look> = {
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
  hour_before: { icon: AlarmClock, tone: 'warning', label: 'An hour before', when: 'The same, with an hour to go.' },
  missed: { icon: CalendarX, tone: 'danger', label: 'Missed', when: 'Its time passes while it is still waiting.' },
  overdue: { ...STATES.overdue, label: 'Overdue', when: 'A schedule of yours is armed, and over two minutes late.' },
  failed: { ...STATES.failed, label: 'Deployment failed', when: 'A deployment with a page of yours fails.' },
}
