import type { ComponentProps, ReactNode } from 'react'
import { ActionsMenu } from '@/components/ui/menu'
import { Cell, HeadCell, Table } from '@/components/ui/table'

/** A table in a frame, since a section does not reach the window's edges. */
export function SettingsTable(props: ComponentProps<typeof Table>): ReactNode {
  return (
    <div className="overflow-hidden rounded-xl border [&_tbody>tr:last-child]:border-0">
      <Table {...props} />
    </div>
  )
}

/** The head of a table whose rows are a description and its buttons. */
export function actionsHead(label: string, width: string): ReactNode {
  return (
    <>
      <HeadCell>{label}</HeadCell>
      <HeadCell className={width}>
        <span className="sr-only">Actions</span>
      </HeadCell>
    </>
  )
}

export function MenuHeadCell(): ReactNode {
  return (
    <HeadCell className="w-15 md:w-17">
      <span className="sr-only">Actions</span>
    </HeadCell>
  )
}

export function MenuCell({ about, children }: { about: string; children: ReactNode }): ReactNode {
  return (
    <Cell>
      <ActionsMenu label={`Actions for ${about}`}>{children}</ActionsMenu>
    </Cell>
  )
}
