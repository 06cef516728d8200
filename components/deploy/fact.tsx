import type { ReactNode } from 'react'

export function Fact({ name, note, children }: { name: string; note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 wrap-anywhere">
      <dt className="text-xs text-faint">{name}</dt>
      <dd className="mt-1 flex items-center gap-1.5 font-medium">{children}</dd>
      {note && <dd className="text-xs text-muted">{note}</dd>}
    </div>
  )
}
