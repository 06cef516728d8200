import type { ReactNode } from 'react'
import { Card } from '@/components/ui/page-layout'

export function Facts({
  title,
  action,
  children,
}: {
  title: string
  action?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <Card aria-label={title} className="pb-1 md:pb-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="text-base font-semibold">{title}</h3>
        {action}
      </div>
      <dl className="mt-1 divide-y">{children}</dl>
    </Card>
  )
}

export function Fact({ term, note, children }: { term: string; note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 py-2.5 sm:grid-cols-[11rem_1fr]">
      <dt className="text-muted">{term}</dt>
      <dd>
        <span className="font-medium">{children}</span>
        {note && <span className="block text-xs text-faint">{note}</span>}
      </dd>
    </div>
  )
}
