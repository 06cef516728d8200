import type { ComponentProps, ReactNode } from 'react'
import { Table } from '@/components/ui/table'

/** A table in a frame, since a section does not reach the window's edges. */
export function SettingsTable(props: ComponentProps<typeof Table>): ReactNode {
  return (
    <div className="overflow-hidden rounded-xl border [&_tbody>tr:last-child]:border-0">
      <Table {...props} />
    </div>
  )
}
