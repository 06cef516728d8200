import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { TONES, type Tone } from './tone'

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert }

interface NoticeProps {
  tone?: Tone
  icon?: LucideIcon
  title?: string
  actions?: ReactNode
  className?: string
  children?: ReactNode
}

/** A message that stays for as long as it is true. To report a success, use a toast. */
export function Notice({ tone = 'neutral', icon, title, actions, className, children }: NoticeProps): ReactNode {
  const Icon = icon ?? ICONS[tone]
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={cn(
        'flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-current/15 px-3 py-2.5',
        TONES[tone],
        className,
      )}
    >
      <div className="flex min-w-0 grow basis-64 gap-2.5">
        <Icon className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 wrap-anywhere">
          {title && <p className="font-semibold">{title}</p>}
          <div className="text-ink">{children}</div>
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  )
}

/** The classes of a `Notice` that runs from edge to edge. */
export const BAND_STYLE = 'shrink-0 rounded-none border-x-0 border-t-0 px-4 md:px-6'

export const QUIET_BAND_STYLE = `${BAND_STYLE} border-line bg-transparent py-2`
