import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { COLUMN_ROLES, DATE_ORDERS, type DateOrder } from '@/lib/transfer/import/options'
import type { TableLayout } from '@/lib/transfer/import/result'
import { columnChange, columnsOf, type ChosenOptions } from './choices'
import { ORDER_NAMES, ROLE_NAMES } from './wording'

interface CalendarOptionsProps {
  table: TableLayout
  set: ChosenOptions
  /** Why the chosen columns cannot be used. */
  problem?: string
  onChange: (change: ChosenOptions) => void
}

export function CalendarOptions({ table, set, problem, onChange }: CalendarOptionsProps): ReactNode {
  const { sheets, headers, examples, headerRow } = table
  const columns = columnsOf(set, table)
  const dateOrder = set.dateOrder ?? table.dateOrder

  return (
    <>
      {sheets.length > 1 && (
        <Field label="Sheet" className="col-span-full">
          <Select value={set.sheet ?? table.sheet ?? ''} onChange={(event) => onChange({ sheet: event.target.value })}>
            <Options of={sheets.map((sheet) => [sheet, sheet])} />
          </Select>
        </Field>
      )}
      {dateOrder && (
        <Field label="Day and month" className="col-span-full">
          <Select value={dateOrder} onChange={(event) => onChange({ dateOrder: event.target.value as DateOrder })}>
            <Options of={DATE_ORDERS.map((order) => [order, ORDER_NAMES[order]])} />
          </Select>
        </Field>
      )}
      <div role="group" aria-label="Columns" className="col-span-full grid grid-cols-2 gap-3 border-t pt-4">
        <h3 className="col-span-full font-semibold">
          Columns <span className="ml-1 text-xs font-normal text-faint">Headers from row {headerRow}</span>
        </h3>
        {problem && (
          <Notice tone="warning" className="col-span-full">
            {problem}
          </Notice>
        )}
        {COLUMN_ROLES.map((role) => {
          const header = columns[role] ?? ''
          const example = examples[headers.indexOf(header)]
          return (
            <Field
              key={role}
              label={ROLE_NAMES[role]}
              hint={
                example && (
                  <bdi className="block truncate" title={example}>
                    {example}
                  </bdi>
                )
              }
              className="gap-1"
            >
              <Select
                value={header}
                onChange={(event) => onChange(columnChange(set, table, role, event.target.value || null))}
                className={header ? undefined : '[&>select]:text-faint'}
              >
                <option value="">None</option>
                <Options
                  of={headers.map((each, index) => [
                    each,
                    each === header || !examples[index] ? each : `${each} (${examples[index].slice(0, 40)})`,
                  ])}
                />
              </Select>
            </Field>
          )
        })}
      </div>
    </>
  )
}
