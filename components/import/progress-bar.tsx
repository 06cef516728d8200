import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { Progress } from '@/lib/transfer/import/result'

interface ProgressBarProps {
  label: string
  /** Absent until the amount of work is known. */
  progress?: Progress
  /** Shows a percentage, as for bytes, in place of a count of rows. */
  percent?: boolean
}

export function ProgressBar({ label, progress, percent }: ProgressBarProps): ReactNode {
  const { done = 0, total = 0 } = progress ?? {}
  const share = total > 0 ? Math.floor((done / total) * 100) : undefined
  return (
    <div className="flex w-full min-w-0 flex-col gap-2">
      <div className="flex justify-between gap-4">
        <p role="status" className="truncate font-medium">
          {label}
        </p>
        {share !== undefined && (
          <p className="shrink-0 text-muted tabular-nums">
            {percent ? `${share}%` : `${done.toLocaleString('en')} of ${total.toLocaleString('en')}`}
          </p>
        )}
      </div>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={share}
        className={cn('h-1.5 overflow-hidden rounded-full bg-pressed', !share && 'animate-pulse')}
      >
        <div className="h-full rounded-full bg-accent-solid transition-[width]" style={{ width: `${share ?? 0}%` }} />
      </div>
    </div>
  )
}
